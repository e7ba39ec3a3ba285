"""Asks a bot for a move on a thread of its own, and tells its author what went wrong."""

import asyncio
import ctypes
import reprlib
import sys
import threading
import traceback
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from hexzones.bot.position import Bot, Position
from hexzones.games import MoveError, installed_games
from hexzones.records.diagram import mark

_MOVES_SHOWN = 40


class Fault(Exception):
    """The bot gave no legal move. The text is a report for its author."""

    def __init__(self, position: Position, cause: str, details: str = "") -> None:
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


async def think(bot: Bot, position: Position, until: Awaitable[object]) -> str:
    """The bot's move in canonical form, or a `Fault`. If `until` comes first, stops the bot."""
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[str | Fault] = loop.create_future()

    def work() -> None:
        outcome = _ask(bot, position)
        with suppress(RuntimeError):  # The loop is closed.
            loop.call_soon_threadsafe(answer.set_result, outcome)

    thread = threading.Thread(target=work, name="bot", daemon=True)
    unwanted: asyncio.Future[Any] = asyncio.ensure_future(until)
    thread.start()
    try:
        await asyncio.wait([answer, unwanted], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            unwanted.result()
            raise Interrupted(position, "The bot ran out of time.", _whereabouts(thread))
    finally:
        unwanted.cancel()
        if not answer.done():
            _stop(thread)
    if isinstance(outcome := answer.result(), Fault):
        raise outcome
    return outcome


def _ask(bot: Bot, position: Position) -> str | Fault:
    try:
        move: Any = bot(position)
    except BaseException as error:
        inside = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, inside))
        return Fault(position, f"The bot raised {type(error).__name__}.", trace)
    if not isinstance(move, str):
        cause = f"The bot returned {reprlib.repr(move)}, but a move is text"
        return Fault(position, f"{cause}, such as {position.legal[0]!r}.")
    try:
        move = position.rules.parse_move(move)
        position.rules.check(position.raw, move)
    except MoveError as error:
        return Fault(position, f"The bot played {reprlib.repr(move)}, which is illegal. {error}")
    return str(move)


def _whereabouts(thread: threading.Thread) -> str:
    frame = sys._current_frames().get(thread.ident or 0)
    stack = traceback.extract_stack(frame) if frame else []
    own = [entry for entry in stack if entry.filename not in (__file__, threading.__file__)]
    return "It was here:\n" + "".join(traceback.format_list(own)) if own else ""


def _stop(thread: threading.Thread) -> None:
    """Raises SystemExit in the thread, or an endless loop would slow every game that follows."""
    if thread.ident is not None and thread.is_alive():
        ident, error = ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)


def _as_code(position: Position) -> str:
    rules = position.rules
    kind = next(kind for kind, game in installed_games().items() if game is type(rules))
    options = rules.options.model_dump(exclude_defaults=True)
    given = "".join(f", {name}={value!r}" for name, value in options.items())
    return f"Position.load({kind!r}, {rules.dump(position.raw)!r}{given})"
