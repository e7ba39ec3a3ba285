"""A page's WAMP traffic, in which a test can make an answer late."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from playwright.async_api import Page, WebSocketRoute

CALL, RESULT = 48, 50


class Wire:
    def __init__(self) -> None:
        self._held: tuple[str, ...] = ()
        self._answered, self._released = asyncio.Event(), asyncio.Event()

    @classmethod
    async def tap(cls, page: Page) -> Self:
        """Takes effect when the page next loads."""
        self = cls()
        await page.route_web_socket("**/ws", self._relay)
        return self

    @asynccontextmanager
    async def holding(self, *words: str) -> AsyncIterator[asyncio.Event]:
        """Keeps back the answers to calls that hold these words. The first one sets the event."""
        self._held = words
        self._answered.clear()
        self._released.clear()
        try:
            yield self._answered
        finally:
            self._held = ()
            self._released.set()

    def _relay(self, browser: WebSocketRoute) -> None:
        server, calls = browser.connect_to_server(), set()

        def upward(frame: str) -> None:
            kind, request, *_ = json.loads(frame)
            if kind == CALL and self._held and all(word in frame for word in self._held):
                calls.add(request)
            server.send(frame)

        async def downward(frame: str) -> None:
            kind, request, *_ = json.loads(frame)
            if kind == RESULT and request in calls:
                self._answered.set()
                await self._released.wait()
            browser.send(frame)

        browser.on_message(upward)
        server.on_message(downward)
