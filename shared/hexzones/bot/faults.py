"""What counts as a bot's fault, and the report that its author gets."""

import reprlib
import traceback
from typing import Any, Literal

from hexzones.bot.position import Bot, Position
from hexzones.games import Game, MoveError, installed_games
from hexzones.records.diagram import mark

FaultKind = Literal["crash", "illegal", "timeout", "flood"]

_MOVES_SHOWN = 40


class BadBot(Exception):
    """There is no bot to run. The text says why.

    `kind` is "build" if it was not found or did not compile, and else how it failed to start.
    """

    def __init__(self, *text: object, kind: FaultKind | Literal["build"] = "build") -> None:
        super().__init__(*text)
        self.kind = kind


class Fault(Exception):
    """The bot gave no legal move. The text is a report for its author."""

    kind: FaultKind = "crash"

    def __init__(
        self, position: Position, cause: str, details: str = "", kind: FaultKind | None = None
    ) -> None:
        self.cause, self.details, self.kind = cause, details, kind or self.kind
        legal = position.legal
        more = f" and {len(legal) - _MOVES_SHOWN} more" if len(legal) > _MOVES_SHOWN else ""
        parts = (
            cause,
            details.rstrip(),
            str(position),
            f"It was to move as {mark(position.turn or 0)}. "
            f"Legal moves: {', '.join(legal[:_MOVES_SHOWN])}{more}.\n"
            f"To try this position again: move({_as_code(position)})",
        )
        super().__init__("\n\n".join(filter(None, parts)))


class Interrupted(Fault):
    """The bot was still thinking when its move was no longer wanted."""

    kind = "timeout"


OUT_OF_TIME = "The bot ran out of time."


def ask(bot: Bot, position: Position) -> str | Fault:
    """Calls the function, for a legal move in canonical form."""
    try:
        move: Any = bot(position)
    except BaseException as error:
        return Fault(position, f"The bot raised {type(error).__name__}.", own_traceback(error))
    return judge(position, move)


def judge(position: Position, move: object) -> str | Fault:
    if not isinstance(move, str):
        cause = f"The bot returned {reprlib.repr(move)}, but a move is text"
        return Fault(position, f"{cause}, such as {position.legal[0]!r}.", kind="illegal")
    try:
        move = position.rules.parse_move(move)
        position.rules.check(position.raw, move)
    except MoveError as error:
        cause = f"The bot played {reprlib.repr(move)}, which is illegal. {error}"
        return Fault(position, cause, kind="illegal")
    return str(move)


def own_traceback(error: BaseException) -> str:
    """The traceback without the frame of ours that caught it."""
    inside = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, inside))


def whereabouts(stack: traceback.StackSummary) -> str:
    """The part of a stack that lies within `ask`."""
    ours = [depth for depth, entry in enumerate(stack) if entry.filename == __file__]
    own = stack[ours[-1] + 1 :] if ours else []
    return "It was here:\n" + "".join(traceback.format_list(own)) if own else ""


def kind_of(rules: Game[Any, Any]) -> str:
    return next(kind for kind, game in installed_games().items() if game is type(rules))


def _as_code(position: Position) -> str:
    rules = position.rules
    options = rules.options.model_dump(exclude_defaults=True)
    given = "".join(f", {name}={value!r}" for name, value in options.items())
    return f"Position.load({kind_of(rules)!r}, {rules.dump(position.raw)!r}{given})"
