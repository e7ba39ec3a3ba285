"""Random first moves, so that deterministic bots do not repeat one game. Pure."""

from random import Random
from typing import Any, NamedTuple

from hexzones.games import Game, Match
from hexzones.games.trial import draws_in_play, draws_its_start


class Opening(NamedTuple):
    seed: str
    """The game's."""
    moves: list[str]


def opening(game: Game[Any, Any], length: int, *, pair_seed: str, own_seed: str) -> Opening:
    """The same for the same `pair_seed`, unless dice differ. It stops short of ending the game.

    A finished game shows its seed, so two games share one only where it holds no dice. Games
    with secrets share nothing, since even the same random moves would give away a sealed one.
    """
    if game.has_secrets:
        pair_seed = own_seed
    seed = pair_seed if draws_its_start(game) and not draws_in_play(game) else own_seed
    rng, match, moves = Random(f"opening {pair_seed}"), Match.start(game, seed), []
    for _ in range(length):
        choices = sorted(game.candidates(match.position))
        rng.shuffle(choices)
        following = next((m for m in map(match.play, choices) if m.turn is not None), None)
        if following is None:
            break
        match = following
        moves.append(str(match.last_move))
    return Opening(seed, moves)
