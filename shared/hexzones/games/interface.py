"""What a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator
from pydantic.alias_generators import to_camel

from hexzones.games.appearance import Appearance

Cell = Mapping[str, Any]
"""What stands on a cell: `owner` is a seat, and the rest is the game's own."""

Layout = Mapping[str, Any]
"""`{shape, cells: [{name, x, y}]}`, with centres in cell widths. A game may add to it."""

HIDDEN = "?"
"""Stands for a move that its viewer may not see."""


class MoveError(ValueError):
    """A move that cannot be played. Its text is shown to the player."""


class UnreadableMove(MoveError):
    """The text is no move of this game in any position."""


class IllegalMove(MoveError):
    """The rules forbid the move in this position."""


class Options(BaseModel):
    """Base of a game's options. Each needs a default; their JSON Schema makes the lobby's form."""

    model_config = ConfigDict(
        frozen=True, strict=True, extra="forbid", alias_generator=to_camel, validate_by_name=True
    )

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_not_one(cls, given: Any, info: ValidationInfo) -> Any:
        # Even in strict mode, `Literal[1]` takes `True`.
        if isinstance(given, bool) and type(cls.model_fields[str(info.field_name)].default) in (
            int,
            str,
        ):
            raise ValueError("Input should not be true or false")
        return given


@dataclass(frozen=True, slots=True)
class Outcome:
    """Each seat's place, from 1. Seats that tie share one."""

    ranks: tuple[int, ...]

    @property
    def winner(self) -> int | None:
        """The seat that is first alone, or None in a draw."""
        return self.ranks.index(1) if self.ranks.count(1) == 1 else None

    @classmethod
    def from_scores(cls, scores: Sequence[Any]) -> Self:
        """Ranks anything that can be compared, highest first."""
        return cls(tuple(1 + sum(other > score for other in scores) for score in scores))


P = TypeVar("P")
O = TypeVar("O", bound=Options)  # noqa: E741


class Played(NamedTuple, Generic[P]):
    """A move, with the whole position that it was made in."""

    before: P
    seat: int
    move: str


class Game(ABC, Generic[P, O]):
    """The rules of one game under one set of options.

    `P` is the position: any immutable value. No method changes it, and chance comes only from the
    `rng` passed in, so the same seed and moves always give the same game.
    """

    title: ClassVar[str]
    rules: ClassVar[str]
    """How to play and score, in a few sentences for players."""
    options_model: ClassVar[type[Options]] = Options
    version: ClassVar[int] = 1
    """Raise it when old moves would replay differently, and branch on `rules_version`."""
    tagline: ClassVar[str] = ""
    """A few words for the lobby."""
    has_secrets: ClassVar[bool] = False
    """A game that sets it implements `observe` and `sample`, and perhaps `observe_move`."""
    lowest_wins: ClassVar[bool] = False
    """Whether a low score is the better one."""

    def __init__(self, options: O, *, rules_version: int | None = None) -> None:
        self.options = options
        self.rules_version = self.version if rules_version is None else rules_version

    @property
    def seats(self) -> int:
        return 2

    @cached_property
    def appearance(self) -> Appearance | None:
        """How the game looks in the browser. Set it in the class, unless options change it."""
        return None

    @property
    @abstractmethod
    def max_plies(self) -> int:
        """No game under these options has more moves."""

    @abstractmethod
    def start(self, rng: Random) -> P: ...

    @abstractmethod
    def turn(self, position: P) -> int | None:
        """The seat to move, or None once the game is over."""

    @abstractmethod
    def legal(self, position: P) -> Sequence[str]:
        """Every legal move, in canonical (lower-case) form. Empty exactly when the game is over."""

    @abstractmethod
    def apply(self, position: P, move: str, rng: Random) -> P:
        """The position after one of `legal`'s moves. It checks nothing: `play` does."""

    @abstractmethod
    def scores(self, position: P) -> Sequence[float]: ...

    @abstractmethod
    def layout(self, position: P) -> Layout:
        """The board's shape. It may depend on the start position, but never changes after."""

    @abstractmethod
    def cells(self, position: P) -> Mapping[str, Cell]:
        """The cells that are not empty, by name."""

    @abstractmethod
    def dump(self, position: P) -> Any:
        """The position as a small JSON value, with no integer beyond 2**53."""

    @abstractmethod
    def load(self, dumped: Any) -> P: ...

    def parse_move(self, text: str) -> str:
        """The canonical form of a move. Override it to raise `UnreadableMove`."""
        return " ".join(text.lower().split())

    def check(self, position: P, move: str) -> None:
        """Raises `IllegalMove` unless the canonical `move` is legal. Override it to say why."""
        if move not in self.legal(position):
            raise IllegalMove(f"{move[:40]!r} is not a legal move in this position.")

    def play(self, position: P, text: str, rng: Random) -> P:
        """The position after a move as someone typed it, or a `MoveError`."""
        move = self.parse_move(text)
        self.check(position, move)
        return self.apply(position, move, rng)

    def outcome(self, position: P) -> Outcome | None:
        """None while the game goes on. By default the best score wins."""
        if self.turn(position) is not None:
            return None
        return Outcome.from_scores(merits(self, position))

    def offered(self, position: P) -> Sequence[str]:
        """The moves that clients are sent as `legal`, where the whole list would be too long."""
        return self.legal(position)

    def candidates(self, position: P) -> Sequence[str]:
        """The legal moves that computer players consider, where some can be ruled out."""
        return self.legal(position)

    def info(self, position: P) -> Mapping[str, Any]:
        """What players see besides the board: hands, dice, a winning line."""
        return {}

    def diff(self, before: P, after: P) -> Mapping[str, Cell | None]:
        """The cells that changed, with None for one that was emptied."""
        old, new = self.cells(before), self.cells(after)
        changed: dict[str, Cell | None] = {name: None for name in old if name not in new}
        changed.update((name, cell) for name, cell in new.items() if old.get(name) != cell)
        return changed

    def keeps_turn(self, before: P, after: P) -> bool:
        """Whether the mover's turn goes on, so that their clock gets no increment yet."""
        return False

    def drop(self, position: P, seat: int, rng: Random) -> P | None:
        """The position once a seat has left a game of three or more. None ends the game."""
        return None

    def out(self, position: P) -> Sequence[int]:
        """The seats that take no further part, in the order that they went out."""
        return ()

    def evaluate(self, position: P, seat: int) -> float | None:
        """How good an unfinished position is for a seat, from -1 to 1. None: search plays out."""
        return None

    def name_move(self, position: P, move: str) -> str:
        """A legal move as players write it, such as "Nf3"."""
        return move

    def ending(self, position: P) -> str | None:
        """Why the rules have ended the game, such as "checkmate"."""
        return None

    def can_win_on_time(self, position: P, seat: int) -> bool:
        """If not, a game of two is drawn when this seat's opponent runs out of time."""
        return True

    def observe(self, position: P, viewer: int | None) -> P:
        """The position with all blanked out that a seat, or with None a watcher, does not know.

        Whatever a viewer is sent is made from this view, so every method that only reads a
        position must work on it, and a mover's view must give them their legal moves.
        """
        return position

    def observe_move(self, played: Played[P], viewer: int | None, now: P) -> str:
        """What a viewer knows by `now` of an earlier move: the move, a part of it, or `HIDDEN`.

        Once every seat and a watcher know the whole move, it stays known.
        """
        return played.move

    def sample(self, view: P, viewer: int | None, rng: Random) -> P:
        """A whole position that the viewer cannot tell from the real one, drawn at random."""
        return view

    def movers(self, position: P) -> Sequence[int]:
        """The seats that may move now, `turn` among them. With several, implement `for_mover`."""
        turn = self.turn(position)
        return () if turn is None else (turn,)

    @cached_property
    def is_simultaneous(self) -> bool:
        """Whether there can be several `movers`. Alone, that name may be a plug-in's helper."""
        rules = type(self)
        has_company = self.has_secrets or rules.for_mover is not Game.for_mover
        return has_company and rules.movers is not Game.movers

    @cached_property
    def has_views(self) -> bool:
        """Whether seats can be shown different things."""
        return self.has_secrets or self.is_simultaneous

    def for_mover(self, position: P, seat: int) -> P:
        """The same position, with the `turn` given to one of its `movers`.

        `legal` and `apply` are then that seat's. Its legal moves must not depend on what the
        other movers do first.
        """
        return position


def merits(game: Game[P, Any], position: P) -> Sequence[float]:
    """The scores, turned so that more is better."""
    scores = game.scores(position)
    return [-score for score in scores] if game.lowest_wins is True else scores
