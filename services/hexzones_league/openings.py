"""Random first moves, so that deterministic bots do not repeat one game. Pure."""

from random import Random
from typing import Any

from hexzones.games import Game, Match


def opening(game: Game[Any, Any], seed: str, length: int) -> list[str]:
    """The same moves for the same seed. It stops short rather than end the game."""
    rng, match, moves = Random(f"opening {seed}"), Match.start(game, seed), []
    for _ in range(length):
        choices = sorted(game.candidates(match.position))
        rng.shuffle(choices)
        following = next((m for m in map(match.play, choices) if m.turn is not None), None)
        if following is None:
            break
        match = following
        moves.append(str(match.last_move))
    return moves
