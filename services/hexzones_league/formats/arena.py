"""As many games as time allows, between whoever is free."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from hexzones_league.formats.base import Draw, Format, TieBreak
from hexzones_league.formats.fixtures import Fixture, Tally

_REMEMBERED_GAMES = 4
_NEIGHBOURS = 8
"""For each seat, how far up and down the table an opponent is looked for."""
_RECENT_POINTS = 2
"""A recent opponent is chosen as if they were this much further away in the table."""

WINS = TieBreak(
    "wins",
    "Wins",
    "Wins",
    "The games in which the entrant came first alone.",
    lambda league: [tally.wins for tally in league.tallies],
)
POINTS_PER_GAME = TieBreak(
    "pointsPerGame",
    "Points per game",
    "Avg",
    "The points, divided by the games played.",
    lambda league: [round(t.points / max(1, t.games), 3) for t in league.tallies],
)


@dataclass(frozen=True)
class Past:
    """All that is kept of an entrant's finished games, so that nothing grows with their number."""

    tally: Tally = field(default_factory=Tally)
    recent: tuple[tuple[int, ...], ...] = ()
    """The opponents of each of the last games, newest first."""
    lateness: int = 0
    """Rises with each late seat, and falls with each early one."""

    def after(self, game: Fixture, seat: int) -> Self:
        assert game.outcome is not None
        opponents = game.seats[:seat] + game.seats[seat + 1 :]
        return replace(
            self,
            tally=self.tally.plus(game.outcome, seat),
            recent=(opponents, *self.recent)[:_REMEMBERED_GAMES],
            lateness=self.lateness + 2 * seat + 1 - len(game.seats),
        )

    def without(self, game: Fixture, seat: int) -> Self:
        assert game.outcome is not None
        return replace(self, tally=self.tally.plus(game.outcome, seat, -1))


@dataclass(frozen=True)
class Arena(Format):
    """Its `fixtures` are only those that are not in `pasts`."""

    seats: int = 2
    pasts: Sequence[Past] = ()
    """By entrant."""
    time_is_up: bool = False
    impatient: Container[int] = ()
    """Those who have waited long enough to be given their last game's opponents again."""

    tie_breaks = WINS, POINTS_PER_GAME

    def pair(self, free: Sequence[int]) -> Draw:
        """`free` begins with who has waited longest. They choose first, then the table's top."""
        table = sorted(free, key=lambda entrant: -self.points[entrant])
        fixtures = []
        for entrant in [*free[:1], *table]:
            if entrant not in table or len(table) < self.seats:
                continue
            group = self._group_for(entrant, table)
            if self._is_repeat(group) and not all(each in self.impatient for each in group):
                continue
            table = [other for other in table if other not in group]
            fixtures.append(Fixture(1, tuple(sorted(group, key=self._claim_to_move_first))))
        return Draw(fixtures)

    @property
    def finished(self) -> bool:
        return self.time_is_up and self.all_over

    @cached_property
    def tallies(self) -> list[Tally]:
        tallies = [past.tally for past in self.pasts]
        for _, seats, outcome in self.fixtures:
            for seat, entrant in enumerate(seats):
                if outcome:
                    tallies[entrant] = tallies[entrant].plus(outcome, seat)
        return tallies

    def _group_for(self, entrant: int, table: list[int]) -> list[int]:
        place, reach = table.index(entrant), _NEIGHBOURS * self.seats
        near = table[max(0, place - reach) : place] + table[place + 1 : place + 1 + reach]
        group = [entrant]
        while len(group) < self.seats:
            group.append(min(near, key=lambda other: self._distance(group, other)))
            near.remove(group[-1])
        return group

    def _distance(self, group: list[int], other: int) -> tuple[bool, float]:
        meetings = sum(each in game for game in self.pasts[other].recent for each in group)
        gap = abs(self.points[group[0]] - self.points[other])
        return self._is_repeat([*group, other]), gap + _RECENT_POINTS * meetings

    def _is_repeat(self, group: list[int]) -> bool:
        """Whether one of them would have just the opponents of their last game."""
        return any(
            {entrant, *last} == set(group)
            for entrant in group
            for last in self.pasts[entrant].recent[:1]
        )

    def _claim_to_move_first(self, entrant: int) -> tuple[int, float]:
        return -self.pasts[entrant].lateness, self.points[entrant]
