"""Repeating work while a part of the server is away."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from hexzones.protocol.errors import Unavailable

T = TypeVar("T")

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.02, 0.5


async def retry(
    work: Callable[[], Awaitable[T]],
    *,
    on: tuple[type[Exception], ...] = (Unavailable,),
    may_wait: Callable[[float], bool] = lambda seconds: True,
) -> T:
    """Repeats `work` after each of these errors, until `may_wait` refuses the next pause."""
    pause = _FIRST_PAUSE_SECONDS
    while True:
        try:
            return await work()
        except on:
            if not may_wait(pause):
                raise
        await asyncio.sleep(pause * random.uniform(0.5, 1))
        pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
