"""The moves that stand in a game with take-backs, and the way back along them. Pure."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hexzones.games import Match

TimeLeft = tuple[int, ...] | None


class Earlier(NamedTuple):
    """The game as it was when a move that stands became due."""

    match: Match
    left: TimeLeft
    seat: int
    """Who made the move."""
    previous: "Earlier | None"


class Line(NamedTuple):
    left: TimeLeft
    """The clocks when the present move became due."""
    last: Earlier | None = None
    agreed: tuple[int, ...] = ()
    """The seat that asks for a take-back, then those that agree."""
    taken: int = 0
    """How many take-backs there have been."""

    def backwards(self) -> Iterator[Earlier]:
        earlier = self.last
        while earlier is not None:
            yield earlier
            earlier = earlier.previous

    def has_move_of(self, seat: int) -> bool:
        return any(earlier.seat == seat for earlier in self.backwards())

    def distance(self, seat: int) -> int:
        """How many moves go if a seat takes back its last choice.

        A forced move is no choice: it would only have to be made again.
        """
        own = [(at, each) for at, each in enumerate(self.backwards(), 1) if each.seat == seat]
        chosen = (at for at, each in own if len(each.match.game.legal(each.match.position)) > 1)
        return next(chosen, own[0][0])

    def before(self, moves: int) -> Earlier:
        return next(islice(self.backwards(), moves - 1, None))

    def on(self, before: Match, after: Match, seat: int | None, left: TimeLeft) -> "Line":
        """After a seat's move, or with None a leaving. Nothing brings back a seat that is out."""
        out = after.game.out
        if seat is None or out(before.position) != out(after.position):
            return Line(left, taken=self.taken)
        return Line(left, Earlier(before, self.left, seat, self.last), taken=self.taken)

    def back(self, moves: int) -> "Line":
        earlier = self.before(moves)
        return Line(earlier.left, earlier.previous, taken=self.taken + 1)
