"""Game clocks, in milliseconds. Time is passed in."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

_HOUR = 3_600_000


class Clock(NamedTuple):
    left: tuple[int, ...]
    first_move: int | None = None
    """While a seat has its first, uncharged move to make: the time left for that."""

    def remaining(self, seat: int) -> int:
        """How long the seat to move may still take."""
        return self.left[seat] if self.first_move is None else self.first_move

    def run(self, seat: int, elapsed: int) -> "Clock":
        return self.run_all((seat,), elapsed)

    def run_all(self, seats: Iterable[int], elapsed: int) -> "Clock":
        """Seats that move at once each use their own time, but share the wait for a first move."""
        if self.first_move is not None:
            return Clock(self.left, max(0, self.first_move - elapsed))
        left = list(self.left)
        for seat in seats:
            left[seat] = max(0, left[seat] - elapsed)
        return Clock(tuple(left))

    def with_left(self, seat: int, left: int) -> "Clock":
        return Clock((*self.left[:seat], left, *self.left[seat + 1 :]), self.first_move)


class TimeControl(NamedTuple):
    initial: int
    increment: int = 0
    per_move: bool = False

    @classmethod
    def from_seconds(cls, clock: Mapping[str, Any]) -> Self:
        """From the wire's `{initial, increment}` or `{perMove}`."""
        if "perMove" in clock:
            return cls(round(clock["perMove"] * 1000), per_move=True)
        return cls(round(clock["initial"] * 1000), round(clock["increment"] * 1000))

    @property
    def slow(self) -> bool:
        """Whether it allows an hour or more for a move, so that its players come and go."""
        return max(self.initial, self.increment) >= _HOUR

    def start(self, seats: int) -> Clock:
        return Clock((self.initial,) * seats)

    def end_turn(self, clock: Clock, seat: int) -> Clock:
        left = self.initial if self.per_move else clock.left[seat] + self.increment
        return clock.with_left(seat, left)
