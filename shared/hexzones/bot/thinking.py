"""Asks a function for a move on a thread of its own."""

import asyncio
import ctypes
import sys
import threading
import traceback
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from hexzones.bot.faults import OUT_OF_TIME, ask, whereabouts
from hexzones.bot.faults import Fault as Fault
from hexzones.bot.faults import Interrupted as Interrupted
from hexzones.bot.position import Bot, Position


async def think(bot: Bot, position: Position, until: Awaitable[object]) -> str:
    """The bot's move in canonical form, or a `Fault`. If `until` comes first, stops the bot."""
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[str | Fault] = loop.create_future()

    def work() -> None:
        outcome = ask(bot, position)
        with suppress(RuntimeError):  # The loop is closed.
            loop.call_soon_threadsafe(answer.set_result, outcome)

    thread = threading.Thread(target=work, name="bot", daemon=True)
    unwanted: asyncio.Future[Any] = asyncio.ensure_future(until)
    thread.start()
    try:
        await asyncio.wait([answer, unwanted], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            unwanted.result()
            raise Interrupted(position, OUT_OF_TIME, _whereabouts(thread))
    finally:
        unwanted.cancel()
        if not answer.done():
            _stop(thread)
    if isinstance(outcome := answer.result(), Fault):
        raise outcome
    return outcome


def _whereabouts(thread: threading.Thread) -> str:
    frame = sys._current_frames().get(thread.ident or 0)
    return whereabouts(traceback.extract_stack(frame)) if frame else ""


def _stop(thread: threading.Thread) -> None:
    """Raises SystemExit in the thread, or an endless loop would slow every game that follows."""
    if thread.ident is not None and thread.is_alive():
        ident, error = ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
