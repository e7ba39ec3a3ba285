"""Lets a burst of calls to one procedure in by turns.

Started all at once, they would slow the event loop down until each had used up the database's
deadline on waiting for the others, and most would fail although the database is well.
"""

import asyncio
from collections.abc import Awaitable, Callable

from hexzones.protocol.errors import Unavailable

AT_ONCE = 32
TURN_SECONDS = 0.25
"""A call that takes longer goes on, and the next starts beside it, so slow ones hold up nobody."""
WAIT_SECONDS = 5.0
"""With the database's 3 s, no longer than a caller waits for an answer."""
MOST_WAITING = 5000

_TOO_BUSY = "The server is too busy; try again."


class Pacer:
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._waiting = 0

    async def run(self, handler: Callable[..., Awaitable[object]], *args: object) -> object:
        """Starts `handler` in its turn, or never."""
        await self._wait_for_turn()
        is_over = False

        def end_turn() -> None:
            nonlocal is_over
            if not is_over:
                is_over = True
                self._turns.release()

        timer = asyncio.get_running_loop().call_later(TURN_SECONDS, end_turn)
        try:
            return await handler(*args)
        finally:
            timer.cancel()
            end_turn()

    async def _wait_for_turn(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Unavailable(_TOO_BUSY)
        self._waiting += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise Unavailable(_TOO_BUSY) from None
        finally:
            self._waiting -= 1
