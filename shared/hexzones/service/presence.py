"""This process's copy of who is online. The router keeps the original."""

from collections.abc import Callable
from typing import Self

from hexzones.client import Link
from hexzones.protocol import uris
from hexzones.protocol.messages.internal import Online, PresenceChange
from hexzones.protocol.users import computer_level


class Presence:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._online: set[str] = set()
        self._during_fetch: list[PresenceChange] | None = None
        self.settled = False
        """False while users may still be on their way back to a router that has just started."""
        self.on_change: list[Callable[[str | None], None]] = []
        """Called with the user who came or went, or with None when anyone may have."""

    @classmethod
    async def open(cls, link: Link) -> Self:
        self = cls(link)
        await link.subscribe(uris.PRESENCE, self._take)
        link.on_join.append(self._fetch)
        link.on_lost.append(self._forget)
        return self

    @property
    def users(self) -> list[str]:
        """The people who are known to be online."""
        return list(self._online)

    def is_online(self, user_id: str) -> bool:
        return user_id in self._online or computer_level(user_id) is not None

    def is_offline(self, user_id: str) -> bool:
        """Not just the opposite of `is_online`: until `settled`, nobody is known to be away."""
        return self.settled and not self.is_online(user_id)

    async def _fetch(self) -> None:
        events: list[PresenceChange] = []
        self._during_fetch = events
        try:
            known: Online = await self._link.call_once("internal.router.online")
        finally:
            self._during_fetch = None
        self._online, self.settled = set(known["users"]), known["settled"]
        for event in events:
            self._take(event)
        self._tell(None)

    def _forget(self) -> None:
        self._online, self.settled = set(), False

    def _take(self, event: PresenceChange) -> None:
        if self._during_fetch is not None:
            self._during_fetch.append(event)
            return
        if "settled" in event:
            self.settled = True
            self._tell(None)
            return
        if event["online"]:
            self._online.add(event["user"])
        else:
            self._online.discard(event["user"])
        self._tell(event["user"])

    def _tell(self, user_id: str | None) -> None:
        for listener in self.on_change:
            listener(user_id)
