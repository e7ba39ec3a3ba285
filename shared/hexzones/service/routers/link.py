"""One `Link` made of a connection to each router."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from hexzones.client.link import Link, Subscription
from hexzones.client.session import AnySession, Endpoint, Identity, Listener
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Unauthorized, Unavailable, Unserved
from hexzones.service.routers.addresses import Addresses
from hexzones.service.routers.backlog import Backlog, Publication
from hexzones.service.routers.copies import Copies
from hexzones.service.routers.member import Member

_LOOK_AGAIN_SECONDS = 2
_OTHERS_SECONDS = 2

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Interest:
    pattern: str
    match: str
    listener: Listener
    copies: Copies = field(default_factory=Copies)
    subscriptions: dict[Member, Subscription] = field(default_factory=dict)


class Routers(Link):
    """Registers, subscribes and publishes on every router, and calls through each in turn.

    `on_join` is awaited for each router that is joined, and `on_lost` called when none is left.
    """

    def __init__(self, urls: str, identity: Identity, **options: Any) -> None:
        self._addresses = Addresses(urls)
        super().__init__(self._addresses.given[0], identity, **options)
        self.on_router_join: list[Callable[[AnySession], Awaitable[None]]] = []
        """Awaited before `on_join`."""
        self.on_router_lost: list[Callable[[AnySession], None]] = []
        self.are_several = False
        """Stays true once it is: a router that is away may be back, and its clients never left."""
        self._dialled: dict[str, Member] = {}
        self._members: list[Member] = []
        """Those that are dialled, and detours."""
        self._sessions: dict[AnySession, Member] = {}
        self._interests: set[_Interest] = set()
        self._backlog = Backlog()
        self._confirming: dict[AnySession, asyncio.Task[None]] = {}
        self._has_published = False
        self._turn = 0

    @property
    def sessions(self) -> list[AnySession]:
        """One for each router that is reached, in an order that is the same for every service."""
        return [session for session in self._sessions if not session.closed.is_set()]

    @property
    def direct(self) -> dict[AnySession, str]:
        """The sessions that are no detours, each with its router's URL."""
        members = self._sessions
        return {s: members[s].url for s in self.sessions if not members[s].is_detour}

    @property
    def expected(self) -> int:
        """How many routers there would be sessions with, if all were well."""
        return sum(not member.is_twin for member in self._dialled.values())

    @property
    def serving(self) -> int:
        """On how many routers all is registered."""
        return sum(self._sessions[session].is_serving for session in self.sessions)

    @property
    def connected(self) -> bool:
        return bool(self.sessions)

    @property
    def session(self) -> AnySession:
        return self._reached()[0]

    async def connect(self, seconds: float | None = None) -> Self:
        """Waits for the first router, and then briefly for those that have not failed yet."""
        await super().connect(seconds)
        with suppress(TimeoutError):
            async with asyncio.timeout(_OTHERS_SECONDS):
                for member in tuple(self._dialled.values()):
                    await member.tried.wait()
        return self

    def publish(
        self, topic: Any, event: Any, *, to: Sequence[str] | None, but: Sequence[str] = ()
    ) -> None:
        uri, eligible = uris.full(topic), None if to is None else [uris.SERVICE, *to]
        for session in self._sessions:
            session.publish(uri, event, eligible, but)
        if self.are_several:
            self._backlog.keep(Publication(uri, event, eligible, but))
        else:
            self._has_published = True

    async def listen(self, pattern: str, match: str, listener: Listener) -> Subscription:
        interest = _Interest(uris.full(pattern), match, listener)
        self._interests.add(interest)
        subscription = Subscription(partial(self._cancel, interest))
        for member in self._members:
            self._pass_on(interest, member)
        try:
            for member in tuple(self._members):
                await member.subscribed(interest.pattern, match)
        except BaseException:
            subscription.cancel()
            raise
        return subscription

    def register(self, uri: str, endpoint: Endpoint, *, match: str = "exact") -> None:
        super().register(uri, endpoint, match=match)
        for member in self._members:
            member.register(uri, endpoint, match=match)

    def withdraw(self) -> None:
        super().withdraw()
        for member in self._members:
            member.withdraw()

    async def finish_answers(self, seconds: float) -> None:
        await asyncio.gather(*(session.finish_answers(seconds) for session in self.sessions))

    async def answers(self, procedure: str, *args: Any) -> AsyncGenerator[Any, None]:
        """Each router's own answer, as they arrive. One that is lost meanwhile is left out."""
        calls = {session.call(uris.full(procedure), args): session for session in self._reached()}
        waiting, is_answered = set(calls), False
        for call in calls:
            call.add_done_callback(lambda done: done.exception())  # The caller may stop early.
        while waiting:
            done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            for call in done:
                if not (call.exception() and calls[call].closed.is_set()):
                    is_answered = True
                    yield call.result()
        if not is_answered:
            raise Unavailable("The connection to the server was lost.")

    async def call_each(self, procedure: str, *args: Any) -> list[Any]:
        """For the procedures that a router answers itself. As `call_once`, it does not wait."""
        return [answer async for answer in self.answers(procedure, *args)]

    async def tell_each(self, procedure: str, *args: Any) -> None:
        """As `call_each`, with the patience of `call`. A router that is away hears nothing."""
        await self._patiently(partial(self.call_each, procedure, *args), self.patience)

    async def hold_detour(self, url: str) -> None:
        """Joins a router through another service, until that ends or a direct link is back."""
        session = await self._open_session(url, self.realm, self.identity)
        member = self._add(url)
        member.is_detour = True
        try:
            await member.hold(session)
        finally:
            self._remove(member)

    async def catch_up(self) -> None:
        """Has everybody do what they do when events may have been missed."""
        for joined in tuple(self.on_join):
            await joined()

    async def _attempt(self, uri: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        sessions = self._reached()
        self._turn = first = (self._turn + 1) % len(sessions)
        sessions = sessions[first:] + sessions[:first]
        if self.are_several:
            sessions.sort(key=self._backlog.is_prompt, reverse=True)
        *others, last = sessions
        for session in others:
            try:
                return await session.call(uri, args, kwargs)
            except Unavailable as error:
                if not (isinstance(error, Unserved) or session.closed.is_set()):
                    raise
        return await last.call(uri, args, kwargs)

    def _reached(self) -> list[AnySession]:
        if sessions := self.sessions:
            return sessions
        self._note_failure()
        return [super().session]  # It raises, with the cause.

    def _note_failure(self) -> None:
        """A refusal counts only if every router has refused."""
        failures = [member.failure for member in self._dialled.values()]
        if failures:
            self.failure = min(failures, key=lambda failure: isinstance(failure, Unauthorized))

    def _cancel(self, interest: _Interest) -> None:
        self._interests.discard(interest)
        while interest.subscriptions:
            interest.subscriptions.popitem()[1].cancel()

    def _pass_on(self, interest: _Interest, member: Member) -> None:
        def hear(topic: str, event: Any) -> None:
            router = member.latest.router if member.latest else ""
            if not self.are_several or interest.copies.is_first(router, topic, event):
                interest.listener(topic, event)

        interest.subscriptions[member] = member.add_listener(interest.pattern, interest.match, hear)

    async def _stay_connected(self) -> None:
        try:
            while True:
                await self._dial(await self._addresses.look_up())
                endings = [asyncio.create_task(member.ended()) for member in self._dialled.values()]
                try:
                    await asyncio.wait(endings, timeout=_LOOK_AGAIN_SECONDS)
                finally:
                    for ending in endings:
                        ending.cancel()
                if all(member.has_ended for member in self._dialled.values()):
                    return
        finally:
            self._note_failure()
            self._settled.set()
            await asyncio.gather(*(member.close() for member in self._dialled.values()))
            for session in self.sessions:
                session.close()

    async def _dial(self, urls: list[str]) -> None:
        """A router that is no longer named is kept for as long as its connection lasts."""
        for url, member in list(self._dialled.items()):
            if member.has_ended:
                log.warning("The router at %s refused HEXZONES_SECRET", url)
            if member.has_ended or (url not in urls and not member.connected):
                self._remove(self._dialled.pop(url))
                await member.close()
        for url in urls:
            if url not in self._dialled:
                self._dialled[url] = self._add(url)
                self._dialled[url].start()
        if len(self._dialled) > 1 and not self.are_several:
            self.are_several = True
            if self._has_published:
                self._backlog.start_late()
            for session in self._sessions:
                self._keep_confirming(session)

    def _add(self, url: str) -> Member:
        member = Member(url, self, self._admit)
        member.on_join.append(partial(self._joined, member))
        member.on_serving.append(self._settled.set)
        member.on_lost.append(partial(self._lost, member))
        for interest in self._interests:
            self._pass_on(interest, member)
        for uri, match, endpoint in self._endpoints:
            member.register(uri, endpoint, match=match)
        self._members.append(member)
        return member

    def _remove(self, member: Member) -> None:
        self._members.remove(member)
        for interest in self._interests:
            del interest.subscriptions[member]

    async def _admit(self, member: Member, session: AnySession) -> None:
        """A router is joined only once, and directly if that can be done."""
        await self._displace_twin(member, session)
        if self.are_several:
            await self._backlog.resend(session)
            await self._displace_twin(member, session)
            self._keep_confirming(session)
        members = self._sessions | {session: member}
        self._sessions = dict(sorted(members.items(), key=lambda entry: entry[0].router))
        self.failure = None

    async def _displace_twin(self, member: Member, session: AnySession) -> None:
        twin = next((other for other in self.sessions if other.router == session.router), None)
        if twin is None:
            return None
        if self._sessions[twin].is_detour and not member.is_detour:
            return twin.close()
        session.close()
        if not member.is_detour:
            member.is_twin = True
            await twin.closed.wait()
            member.is_twin = False
        raise Unavailable("Another connection has this router.")

    def _keep_confirming(self, session: AnySession) -> None:
        async def confirm() -> None:
            with suppress(CallError):
                await self._backlog.keep_confirming(session)
            session.close()

        self._confirming[session] = asyncio.create_task(confirm())

    async def _joined(self, member: Member) -> None:
        session = member.session
        for joined in tuple(self.on_router_join):
            await joined(session)
        await self.catch_up()

    def _lost(self, member: Member) -> None:
        session = member.latest
        assert session is not None
        self._sessions = {s: other for s, other in self._sessions.items() if s is not session}
        if confirming := self._confirming.pop(session, None):
            confirming.cancel()
        for router_lost in tuple(self.on_router_lost):
            router_lost(session)
        for lost in () if self._sessions else tuple(self.on_lost):
            lost()
