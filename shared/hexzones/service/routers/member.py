"""The connection to one of several routers."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from hexzones.client.link import Link, Subscription
from hexzones.client.session import AnySession, Identity, Listener


class Member(Link):
    _LONGEST_PAUSE_SECONDS = 0.3

    def __init__(
        self, url: str, whole: Link, admit: Callable[["Member", AnySession], Awaitable[None]]
    ) -> None:
        """`admit` is awaited before a new session is used for anything."""
        super().__init__(url, whole.identity, realm=whole.realm, open_session=self._open)
        self._whole, self._admit = whole, admit
        self.on_serving.append(self._serving)
        self.is_serving = False
        self.tried = asyncio.Event()
        """Set once it has served, or failed to."""
        self.latest: AnySession | None = None
        """Its session, or the one that it had last."""
        self.is_detour = False
        self.is_twin = False
        """Whether it stands by, as another member's URL has turned out to be the same router's."""

    @property
    def has_ended(self) -> bool:
        return self._task is not None and self._task.done()

    def add_listener(self, pattern: str, match: str, listener: Listener) -> Subscription:
        """As `listen`, but the router is not asked until `subscribed`, or the next connection."""
        self._topic((pattern, match)).listeners.append(listener)
        return Subscription(partial(self._forget, (pattern, match), listener))

    async def subscribed(self, pattern: str, match: str) -> None:
        if topic := self._topics.get((pattern, match)):
            await self._subscribe((pattern, match), topic)

    async def hold(self, session: AnySession) -> None:
        """Uses a session that was opened elsewhere, until it ends."""
        await self._hold(session)

    async def _hold(self, session: AnySession) -> None:
        try:
            await self._admit(self, session)
        except BaseException:
            session.close()
            self.tried.set()
            raise
        self.latest, self.is_serving = session, False
        await super()._hold(session)

    async def _open(self, url: str, realm: str, identity: Identity) -> AnySession:
        try:
            return await self._whole._open_session(url, realm, identity)
        except BaseException:
            self.tried.set()
            raise

    def _serving(self) -> None:
        self.is_serving = True
        self.tried.set()
