"""This process's copy of who is online. Each router keeps the original for its own clients."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from hexzones.client.session import AnySession
from hexzones.protocol import uris
from hexzones.protocol.messages.internal import Online, PresenceChange
from hexzones.protocol.users import computer_level
from hexzones.service.routers import Routers


@dataclass
class _Roll:
    """Who is online at one router."""

    users: set[str] = field(default_factory=set)
    settled: bool = False
    grace: float = 0
    early: list[PresenceChange] | None = field(default_factory=list)
    """What was heard before the list had arrived."""


class Presence:
    def __init__(self, link: Routers) -> None:
        self._link = link
        self._rolls: dict[AnySession, _Roll] = {}
        """That of a lost router stays for the grace, while its users move to the others."""
        self._awaiting_routers: asyncio.TimerHandle | None = None
        self.settled = False
        """False while users may still be on their way back to a router that has just started."""
        self.on_change: list[Callable[[str | None], None]] = []
        """Called with the user who came or went, or with None when anyone may have."""

    @classmethod
    async def open(cls, link: Routers) -> Self:
        self = cls(link)
        link.on_router_join.append(self._fetch)
        link.on_router_lost.append(self._router_lost)
        link.on_lost.append(self._forget)
        return self

    @property
    def users(self) -> list[str]:
        """The people who are known to be online."""
        return list(set[str]().union(*(roll.users for roll in self._rolls.values())))

    def is_online(self, user_id: str) -> bool:
        for roll in self._rolls.values():
            if user_id in roll.users:
                return True
        return computer_level(user_id) is not None

    def is_offline(self, user_id: str) -> bool:
        """Not just the opposite of `is_online`: until `settled`, nobody is known to be away."""
        return self.settled and not self.is_online(user_id)

    async def _fetch(self, session: AnySession) -> None:
        roll = _Roll()
        await session.subscribe(uris.full(uris.PRESENCE), "exact", partial(self._take, roll))
        known: Online = await session.call(uris.full("internal.router.online"))
        roll.users, roll.settled = set(known["users"]), known["settled"]
        roll.grace = known.get("grace", 0)
        if not self._rolls:  # The other routers get as long to answer as a user gets to return.
            self._awaiting_routers = asyncio.get_running_loop().call_later(
                roll.grace, self._await_no_longer
            )
        self._rolls[session] = roll
        early, roll.early = roll.early or [], None
        for event in early:
            self._take(roll, "", event)
        self._review()

    def _take(self, roll: _Roll, _: str, event: PresenceChange) -> None:
        if roll.early is not None:
            roll.early.append(event)
        elif "settled" in event:
            roll.settled = True
            self._review()
        else:
            user, was_online = event["user"], self.is_online(event["user"])
            (roll.users.add if event["online"] else roll.users.discard)(user)
            if self.is_online(user) != was_online:
                self._tell(user)

    def _router_lost(self, session: AnySession) -> None:
        def expire() -> None:
            if self._rolls.pop(session, None):
                self._review()

        if roll := self._rolls.get(session):
            asyncio.get_running_loop().call_later(roll.grace, expire)

    def _forget(self) -> None:
        self._rolls.clear()
        self._stop_awaiting()
        self.settled = False

    def _await_no_longer(self) -> None:
        self._stop_awaiting()
        self._review()

    def _stop_awaiting(self) -> None:
        if self._awaiting_routers:
            self._awaiting_routers.cancel()
            self._awaiting_routers = None

    def _review(self) -> None:
        if len(self._rolls) >= self._link.expected:
            self._stop_awaiting()
        is_complete = self._awaiting_routers is None
        self.settled = is_complete and any(roll.settled for roll in self._rolls.values())
        self._tell(None)

    def _tell(self, user_id: str | None) -> None:
        for listener in self.on_change:
            listener(user_id)
