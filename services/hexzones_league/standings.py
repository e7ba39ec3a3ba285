"""The table: points, then head-to-head, then Sonneborn-Berger. Pure."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

Scored = tuple[tuple[int, int], tuple[float, float]]
"""A finished game: its entrants and their points, by seat."""


class Standing(NamedTuple):
    entrant: int
    rank: int
    """From 1. Entrants whom no tie-break parts share one."""
    wins: int
    draws: int
    losses: int
    points: float
    head_to_head: float
    """Points from the games against entrants with as many points."""
    sonneborn_berger: float
    """The points of each opponent beaten, and half of those of each one drawn with."""


def medals(rows: Sequence[Standing], withdrawn: Container[int]) -> dict[int, int]:
    """The first three places, by entrant, among those who have stayed and scored."""
    ranks = {row.entrant: row.rank for row in rows if row.points and row.entrant not in withdrawn}
    best_first = sorted(ranks.values())
    places = {entrant: best_first.index(rank) + 1 for entrant, rank in ranks.items()}
    return {entrant: place for entrant, place in places.items() if place <= 3}


def standings(entrants: int, games: Iterable[Scored]) -> list[Standing]:
    """Best first."""
    everyone = range(entrants)
    against = [[0.0] * entrants for _ in everyone]
    tallies: list[Counter[float]] = [Counter() for _ in everyone]
    for ((a, b), (of_a, of_b)), times in Counter(games).items():
        for entrant, opponent, scored in ((a, b, of_a), (b, a, of_b)):
            against[entrant][opponent] += scored * times
            tallies[entrant][scored] += times
    points = [sum(row) for row in against]
    keys = [
        (
            points[entrant],
            sum(against[entrant][o] for o in everyone if points[o] == points[entrant]),
            sum(against[entrant][o] * points[o] for o in everyone),
        )
        for entrant in everyone
    ]
    best_first = sorted(keys, reverse=True)
    rows = [
        Standing(entrant, best_first.index(key) + 1, tally[1], tally[0.5], tally[0], *key)
        for entrant, key, tally in zip(everyone, keys, tallies, strict=True)
    ]
    return sorted(rows, key=lambda row: row.rank)
