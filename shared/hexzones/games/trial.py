"""Where a game uses chance. Rules do not declare that, so a trial game tells."""

from random import Random
from typing import Any

from hexzones.games.interface import Game


def draws_its_start(game: Game[Any, Any]) -> bool:
    """As for a random map, or a deal."""
    dice = Random(0)
    game.start(dice)
    return dice.getstate() != Random(0).getstate()


def draws_in_play(game: Game[Any, Any], moves: int = 1000) -> bool:
    """As for dice."""
    dice, rng = Random(0), Random(0)
    position = game.start(dice)
    after_start = dice.getstate()
    for _ in range(moves):
        if game.turn(position) is None:
            break
        position = game.apply(position, rng.choice(game.candidates(position)), dice)
        if dice.getstate() != after_start:
            return True
    return False
