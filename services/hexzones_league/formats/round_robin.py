"""Everybody plays everybody, `rounds` times."""

from collections.abc import Sequence
from functools import lru_cache

from hexzones_league.formats.base import Draw, Format, TieBreak
from hexzones_league.formats.fixtures import Fixture


def _weighted(league: Format, weight_of: Sequence[Sequence[float]]) -> list[float]:
    """Each entrant's points from each game, times `weight_of[entrant][opponent]`."""
    values = [0.0] * league.entrants
    for _, (a, b), outcome in league.fixtures:
        if outcome:
            values[a] += outcome.points[0] * weight_of[a][b]
            values[b] += outcome.points[1] * weight_of[b][a]
    return values


HEAD_TO_HEAD = TieBreak(
    "headToHead",
    "Head to head",
    "H2H",
    "The points from the games against entrants with as many points.",
    lambda league: _weighted(league, [[a == b for b in league.points] for a in league.points]),
)
SONNEBORN_BERGER = TieBreak(
    "sonnebornBerger",
    "Sonneborn-Berger",
    "SB",
    "The points of each opponent beaten, and half of those of each one drawn with.",
    lambda league: _weighted(league, [league.points] * league.entrants),
)


class RoundRobin(Format):
    tie_breaks = HEAD_TO_HEAD, SONNEBORN_BERGER

    def pair(self, free: Sequence[int]) -> Draw:
        """Every game at once, whoever is free: they can be played in any order."""
        return Draw(() if self.fixtures else schedule(self.entrants, self.rounds))

    @property
    def finished(self) -> bool:
        return bool(self.fixtures) and self.all_over


def game_count(entrants: int, rounds: int) -> int:
    return entrants * (entrants - 1) // 2 * rounds


@lru_cache(maxsize=32)
def schedule(entrants: int, rounds: int) -> tuple[Fixture, ...]:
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
