"""What a bot is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic
from typing import Any

from hexzones.games import Cell, Game, IllegalMove, Match, new_game
from hexzones.records.diagram import diagram

_DICE = Random()


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """A position with its rules. It never changes, and can be a key of a dict.

    >>> Position.start("othello").after("f5").legal
    ['f4', 'd6', 'f6']
    """

    rules: Game[Any, Any]
    """The very rules that the server plays by."""
    raw: Any
    """The position as `rules` takes it, for a search that wants all the speed there is."""
    deadline: float = inf
    """The `time.monotonic()` at which the bot's clock runs out."""
    is_guess: bool = False
    """In a game with secrets: whether they are filled in. If not, `raw` is the mover's view."""

    @classmethod
    def start(cls, kind: str, **options: Any) -> "Position":
        rules = new_game(kind, options)
        match = Match.start(rules, str(_DICE.random()))
        return cls(rules, match.view(match.turn))

    @classmethod
    def load(cls, kind: str, dumped: Any, **options: Any) -> "Position":
        """The position that a report of a fault names."""
        rules = new_game(kind, options)
        return cls(rules, rules.load(dumped))

    @property
    def turn(self) -> int | None:
        """The seat to move, from 0, or None once the game is over. It need not alternate."""
        return self.rules.turn(self.raw)

    @property
    def mover(self) -> int:
        """As `turn`, for a game that goes on. In the position that a bot is given, its own seat."""
        if (turn := self.turn) is None:
            raise IllegalMove("The game is over.")
        return turn

    @property
    def legal(self) -> list[str]:
        return list(self.rules.legal(self.raw))

    @property
    def scores(self) -> Sequence[float]:
        return self.rules.scores(self.raw)

    @property
    def cells(self) -> Mapping[str, Cell]:
        """The cells that are not empty, by name. Each has an `owner`."""
        return self.rules.cells(self.raw)

    @property
    def info(self) -> Mapping[str, Any]:
        return self.rules.info(self.raw)

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def winner(self) -> int | None:
        """None in a draw, and while the game goes on."""
        outcome = self.rules.outcome(self.raw)
        return None if outcome is None else outcome.winner

    @property
    def seconds_left(self) -> float:
        """On the bot's clock at this moment, in every position that follows from its own."""
        return max(0.0, self.deadline - monotonic())

    def guess(self) -> "Position":
        """This position, with all that its mover does not know drawn at random."""
        if self.is_guess or not self.rules.has_secrets:
            return self
        whole = self.rules.sample(self.raw, self.turn, _DICE)
        return Position(self.rules, whole, self.deadline, is_guess=True)

    def after(self, move: str) -> "Position":
        """The position after a move, or a `MoveError`. Dice are rolled afresh each time.

        A move in a view is played in a fresh `guess`, which all that follows from it keeps.
        """
        if self.is_over:
            raise IllegalMove("The game is over.")
        rules, whole = self.rules, self.guess()
        return Position(rules, rules.play(whole.raw, move, _DICE), self.deadline, whole.is_guess)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.raw)

    def __str__(self) -> str:
        return "\n".join(diagram(self.rules, self.raw))

    def _identity(self) -> tuple[Any, ...]:
        return type(self.rules), self.raw, self.rules.options


Bot = Callable[[Position], str]
