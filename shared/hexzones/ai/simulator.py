"""Tries moves for a search: counts the work, and rolls dice of its own."""

from random import Random
from time import monotonic
from typing import Any

from hexzones.games import Game, Outcome


class Exhausted(Exception):
    """The search has used up its steps or its time."""


class _Dice(Random):
    rolled = False
    wanted_seed: int | None = None
    """Taken up only when a step rolls, since seeding costs more than most steps."""

    def getrandbits(self, k: int, /) -> int:
        self._roll()
        return super().getrandbits(k)

    def random(self) -> float:
        self._roll()
        return super().random()

    def _roll(self) -> None:
        if not self.rolled and self.wanted_seed is not None:
            self.seed(self.wanted_seed)
        self.rolled = True


class Simulator:
    """A position holds no seed, so these dice are the only ones that a search can see."""

    def __init__(self, game: Game[Any, Any], rng: Random, *, steps: int, seconds: float) -> None:
        self.game = game
        self.steps_left = steps
        self._deadline = monotonic() + seconds
        self._halfway = (steps / 2, monotonic() + seconds / 2)
        self._seed = rng.getrandbits(64)
        self._dice = _Dice(self._seed)

    @property
    def rolled(self) -> bool:
        """Whether chance had a part in the last step."""
        return self._dice.rolled

    @property
    def half_spent(self) -> bool:
        steps, moment = self._halfway
        return self.steps_left <= steps or monotonic() >= moment

    def step(self, position: Any, move: str, luck: int | None = None) -> Any:
        """The position after a move, or `Exhausted`. Steps of equal `luck` get the same dice."""
        if self.steps_left <= 0 or monotonic() >= self._deadline:
            raise Exhausted
        self.steps_left -= 1
        self._dice.rolled = False
        self._dice.wanted_seed = None if luck is None else self._seed + luck
        return self.game.apply(position, move, self._dice)


def payoff(outcome: Outcome, seat: int) -> float:
    """From -1 to 1: the share of the others that a seat beat, less the share that beat it."""
    own = outcome.ranks[seat]
    return sum((rank > own) - (rank < own) for rank in outcome.ranks) / (len(outcome.ranks) - 1)
