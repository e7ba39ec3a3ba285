"""Ways for tests to reach a position."""

from pathlib import Path
from random import Random

import pytest

from hexzones.games import Match, new_game

DATA = Path(__file__).parents[3] / "shared" / "data"


def played(kind, moves=(), seed="test", **options):
    match = Match.start(new_game(kind, options), seed)
    for move in moves.split() if isinstance(moves, str) else moves:
        match = match.play(move)
    return match


def random_game(kind, seed, **options):
    """Every match from the start to the end."""
    rng, matches = Random(seed), [played(kind, seed=str(seed), **options)]
    while (match := matches[-1]).turn is not None:
        matches.append(match.play(rng.choice(match.game.offered(match.position))))
    return matches


def seen(match, part):
    return getattr(match.game, part)(match.position)


def ground_truth(name):
    """The lines of a data file that is kept beside the repository."""
    if not (DATA / name).exists():
        pytest.skip(f"../shared/data/{name} is not here")
    return (DATA / name).read_text().splitlines()
