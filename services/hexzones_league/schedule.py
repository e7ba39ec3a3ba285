"""Who plays whom, and from which seat. Pure."""

from functools import lru_cache
from typing import NamedTuple


class Fixture(NamedTuple):
    round: int
    """From 1. Each pair meets once in a round."""
    seats: tuple[int, int]
    """The two entrants, by their place in the league's list."""


def game_count(entrants: int, rounds: int) -> int:
    return entrants * (entrants - 1) // 2 * rounds


@lru_cache(maxsize=32)
def round_robin(entrants: int, rounds: int) -> tuple[Fixture, ...]:
    """A pair swaps seats each round. Within one, everybody moves first in half of their games."""
    pairs = [(a, b) if (a + b) % 2 else (b, a) for a, b in _circle(entrants)]
    return tuple(
        Fixture(number, (a, b) if number % 2 else (b, a))
        for number in range(1, rounds + 1)
        for a, b in pairs
    )


def _circle(entrants: int) -> list[tuple[int, int]]:
    """Every pair, lower first, in batches that can be played at the same time."""
    ring, pairs = list(range(entrants + entrants % 2)), []
    for _ in ring[1:]:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        pairs += [(min(pair), max(pair)) for pair in facing if entrants not in pair]
        ring.insert(1, ring.pop())
    return pairs
