"""What every format answers: who plays next, whether it is finished, and the standings."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from hexzones_league.formats.fixtures import MISSED, Fixture, Tally


class TieBreak(NamedTuple):
    """A format lists several, and each parts those whom the ones before it left level."""

    name: str
    """For programs, such as `buchholzCut1`."""
    title: str
    short: str
    """For the head of a column."""
    about: str
    """One sentence for the page."""
    values: Callable[["Format"], Sequence[float]]
    """By entrant. More is better."""


class Draw(NamedTuple):
    """Games to play, and byes, which come with their outcome."""

    fixtures: Sequence[Fixture] = ()
    notes: Sequence[str] = ()
    """Sentences for the page, such as "Round 4 repeats a pairing." """


class Standing(NamedTuple):
    entrant: int
    rank: int
    """From 1. Entrants whom no tie-break parts share one."""
    tally: Tally
    tie_breaks: tuple[float, ...]


@dataclass(frozen=True)
class Format(ABC):
    """A league at one moment. Readiness, absences, forfeits and pauses are the service's job."""

    entrants: int
    """How many there are. They are numbered from 0 by seed, with latecomers last."""
    rounds: int
    fixtures: Sequence[Fixture] = ()
    """In any order of rounds, but a pair's games are in the order of play."""

    tie_breaks: ClassVar[Sequence[TieBreak]] = ()

    @abstractmethod
    def pair(self, free: Sequence[int]) -> Draw:
        """The fixtures to add now. `free` is who may be paired, in order of seed.

        A Swiss is asked for round `self.round + 1` once every game is over, with any number of
        entrants, even none, and must give each of them one fixture. That may take seconds, so the
        service asks in a child process: the format and its answer must survive pickling.
        """

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether every game is over, and no other will follow."""

    def standings(self) -> list[Standing]:
        """Best first, and then by seed."""
        columns = [tie_break.values(self) for tie_break in self.tie_breaks]
        values = [tuple(column[e] for column in columns) for e in range(self.entrants)]
        keys = [(self.merit(e), *values[e]) for e in range(self.entrants)]
        best_first = sorted(range(self.entrants), key=keys.__getitem__, reverse=True)
        ranks: dict[tuple[float, ...], int] = {}
        return [
            Standing(e, ranks.setdefault(keys[e], place), self.tallies[e], values[e])
            for place, e in enumerate(best_first, 1)
        ]

    def merit(self, entrant: int) -> float:
        """What the table is ordered by before any tie-break."""
        return self.points[entrant]

    @cached_property
    def round(self) -> int:
        """The latest that has a fixture, or 0."""
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def all_over(self) -> bool:
        return all(fixture.outcome for fixture in self.fixtures)

    @cached_property
    def tallies(self) -> list[Tally]:
        """By entrant."""
        tallies = [Tally()] * self.entrants
        scored = Counter(
            (entrant, outcome, seat)
            for _, seats, outcome in self.fixtures
            if outcome
            for seat, entrant in enumerate(seats)
        )
        for (entrant, outcome, seat), times in scored.items():
            tallies[entrant] = tallies[entrant].plus(outcome, seat, times)
        return tallies

    @cached_property
    def points(self) -> list[float]:
        """By entrant."""
        return [tally.points for tally in self.tallies]

    @cached_property
    def cards(self) -> list[list[Fixture]]:
        """For a Swiss: each entrant's fixture in each round so far. With none, they missed it."""
        rounds = range(1, self.round + 1)
        cards = [[Fixture(r, (e,), MISSED) for r in rounds] for e in range(self.entrants)]
        for fixture in self.fixtures:
            for entrant in fixture.seats:
                cards[entrant][fixture.round - 1] = fixture
        return cards


def medals(
    rows: Sequence[Standing], withdrawn: Container[int], through: Container[int | None] = ()
) -> dict[int, int]:
    """The first three places, by entrant, among those who have stayed and scored.

    To go `through` a round of a knockout counts as scoring, even by a bye.
    """
    scored = (row for row in rows if row.tally.points or row.entrant in through)
    ranks = {row.entrant: row.rank for row in scored if row.entrant not in withdrawn}
    best = sorted(ranks.values())[:3]
    return {entrant: best.index(rank) + 1 for entrant, rank in ranks.items() if rank in best}
