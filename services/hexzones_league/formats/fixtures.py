"""What a league remembers of each game, and of each round that an entrant had none in."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self


class Outcome(NamedTuple):
    kind: Literal["played", "forfeit", "bye", "rest", "missed"]
    """A `forfeit` is a game that was decided unplayed. The last three have one seat: a bye that the
    pairing gave, a round sat out by choice, and one missed by being late, away or withdrawn."""
    points: tuple[float, ...]
    """By seat."""

    @classmethod
    def ranked(cls, ranks: Sequence[int], *, played: bool = True) -> Self:
        """A seat scores a point for each seat behind it, and half for each that is level."""
        points = (
            sum(other > rank for other in ranks) + (ranks.count(rank) - 1) / 2 for rank in ranks
        )
        return cls("played" if played else "forfeit", tuple(points))

    @classmethod
    def won_by(cls, winner: int | None, seats: int = 2, *, played: bool = True) -> Self:
        """A draw if `winner` is None."""
        return cls.ranked([1 if seat == winner else 2 for seat in range(seats)], played=played)

    @property
    def ranks(self) -> list[int]:
        return [1 + sum(other > own for other in self.points) for own in self.points]

    @property
    def winner(self) -> int | None:
        """The seat that came first alone."""
        return self.ranks.index(1) if self.ranks.count(1) == 1 else None


DOUBLE_FORFEIT = Outcome("forfeit", (0, 0))
BYE = Outcome("bye", (1,))
REST = Outcome("rest", (0,))
MISSED = Outcome("missed", (0,))


class Fixture(NamedTuple):
    round: int
    """From 1."""
    seats: tuple[int, ...]
    """Entrants, by their number in the league. The first seat moves first."""
    outcome: Outcome | None = None
    """None until the game is over."""

    def points_of(self, entrant: int) -> float:
        return self.outcome.points[self.seats.index(entrant)] if self.outcome else 0

    def opponent_of(self, entrant: int) -> int | None:
        """In a game of two. None for a round without a game."""
        return next((other for other in self.seats if other != entrant), None)


class Tally(NamedTuple):
    """What an entrant's fixtures add up to. A bye adds its point, and is no win."""

    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def plus(self, outcome: Outcome, seat: int, times: int = 1) -> "Tally":
        """A win is first place alone, and a draw is a share of it."""
        own, best = outcome.points[seat], max(outcome.points)
        points, wins, draws, losses = self
        points += own * times
        if len(outcome.points) == 1:
            return Tally(points, wins, draws, losses)
        if own < best or best == 0:
            return Tally(points, wins, draws, losses + times)
        if outcome.points.count(best) > 1:
            return Tally(points, wins, draws + times, losses)
        return Tally(points, wins + times, draws, losses)
