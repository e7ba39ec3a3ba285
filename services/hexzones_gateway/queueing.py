"""Work on one game, cookie or user, in the order that it came."""

import asyncio
from weakref import WeakValueDictionary


class Queues:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def turn(self, key: str) -> asyncio.Lock:
        """For `async with`: first come, first served."""
        return self._locks.setdefault(key, asyncio.Lock())
