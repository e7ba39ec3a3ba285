"""Stores a message for each browser that wants a nudge, and posts it from there.

A message is claimed before it is posted, so it never goes twice. Each push service has a queue and
senders of its own, so a slow one holds up only its own messages.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import prometheus_client
from pydantic import Field
from pymongo.errors import PyMongoError

from hexzones.protocol import times
from hexzones.protocol.errors import Unavailable
from hexzones.protocol.fields import Request
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Nudge
from hexzones.service import nudges
from hexzones.service.calls import Caller
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_dispatcher.push.documents import Message, Subscription
from hexzones_dispatcher.push.hosts import service_of
from hexzones_dispatcher.push.settings import PushSettings
from hexzones_dispatcher.push.store import Store, digest
from hexzones_dispatcher.push.subscriptions import Subscriptions
from hexzones_dispatcher.push.vapid import ServerKey

if TYPE_CHECKING:
    from hexzones_dispatcher.push.posting import Poster

SENDERS = 8
"""For each push service, in each replica."""
_MOST_WAITING = 10_000
_RETRY_SECONDS = (2, 30, 300)
_LONGEST_KEPT_SECONDS = 28 * 24 * 3600
"""The most that push services keep a message for."""
_REMEMBERED = timedelta(days=31)
_STOP_SECONDS = 2
_LONGEST_BODY = 500
_NO_CONTACT = "mailto:operator@example.org"

MESSAGES = prometheus_client.Counter("hexzones_pushes", "Web Push messages", ["outcome"])

log = logging.getLogger(__name__)


class Tell(Request):
    nudges: Annotated[list[Nudge], Field(max_length=nudges.AT_ONCE)]


class Outbox:
    def __init__(
        self,
        host: Host,
        store: Store,
        settings: PushSettings,
        presence: Presence,
        key: ServerKey,
        subscriptions: Subscriptions,
    ) -> None:
        self._host, self._store, self._settings = host, store, settings
        self._presence, self._key, self._subscriptions = presence, key, subscriptions
        self._poster: Poster | None = None
        self._senders: Counter[str] = Counter()
        self._wakes: Counter[str] = Counter()
        self._is_stopping = False
        self.sweep_now = host.every(host.settings.sweep_seconds, self._sweep)
        presence.on_change.append(self._presence_changed)
        host.on_stop.append(self._stop)

    async def tell(self, caller: Caller, request: Tell) -> Empty:
        await self.add(request.nudges)
        return {}

    async def add(self, told: Sequence[Nudge]) -> None:
        if not (told and self._settings.push):
            return
        by_service: dict[str, list[Message]] = {}
        for to in await self._store.subscriptions_of([nudge["user"] for nudge in told]):
            if service := service_of(to["endpoint"], self._settings.push_hosts):
                wanted = (
                    n for n in told if n["user"] == to["user"] and {*n["kinds"]} & {*to["kinds"]}
                )
                by_service.setdefault(service, []).extend(_message(n, to, service) for n in wanted)
        for service, messages in by_service.items():
            room = max(0, _MOST_WAITING - await self._store.waiting(service))
            MESSAGES.labels("overflow").inc(len(messages[room:]))
            await self._store.add_messages(messages[:room])
            self._wake(service)

    def _presence_changed(self, user: str | None) -> None:
        if user is None:
            self.sweep_now()

    async def _sweep(self) -> None:
        for service in await self._store.services_with_messages():
            self._wake(service)

    def _wake(self, service: str) -> None:
        self._wakes[service] += 1
        if self._senders[service] < SENDERS:
            self._senders[service] += 1
            self._host.spawn(self._send_all(service))

    async def _send_all(self, service: str) -> None:
        try:
            while self._presence.settled and not self._is_stopping:
                wakes = self._wakes[service]
                if message := await self._store.claim(service):
                    self._wake(service)
                    await self._send(message)
                elif wakes == self._wakes[service]:
                    break
        finally:
            self._senders[service] -= 1

    async def _send(self, message: Message) -> None:
        user, seconds = message["user"], round((message["staleAt"] - times.now()).total_seconds())
        try:
            poster = await self._open_poster()
            current = await self._subscriptions.current(user)
        except (Unavailable, PyMongoError):
            await self._try_later(message)
            raise
        to = next((each for each in current if each["_id"] == message["subscription"]), None)
        is_allowed = to and service_of(to["endpoint"], self._settings.push_hosts)
        is_wanted = self._settings.push and seconds > 0 and not self._presence.is_online(user)
        if not (to and is_allowed and is_wanted):
            MESSAGES.labels("outdated").inc()
            return
        outcome, cause = await poster.post(to, message["content"], seconds)
        MESSAGES.labels(outcome).inc()
        if outcome == "gone":
            await self._store.delete_subscriptions(user, [to["_id"]])
        elif outcome != "sent":
            log.warning("A notification to %s failed: %s", message["service"], cause)
            if outcome == "busy":
                await self._try_later(message)

    async def _try_later(self, message: Message) -> None:
        if message["tries"] < len(_RETRY_SECONDS):
            wait = _RETRY_SECONDS[message["tries"]]
            await self._store.put_back(message, times.now() + timedelta(seconds=wait))
            asyncio.get_running_loop().call_later(wait + 0.1, self.sweep_now)

    async def _open_poster(self) -> "Poster":
        if self._poster is None:
            posting = await asyncio.to_thread(import_module, "hexzones_dispatcher.push.posting")
            key, site = await self._key.get(), self._host.settings.public_url or ""
            contact = site if site.startswith("https://") else _NO_CONTACT
            self._poster = self._poster or posting.Poster(
                key, self._settings.push_contact or contact
            )
        return self._poster

    async def _stop(self) -> None:
        """What is not claimed yet stays for the next replica."""
        self._is_stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                while self._senders.total():
                    await asyncio.sleep(0.05)
        if self._poster:
            await self._poster.close()


def _message(nudge: Nudge, to: Subscription, service: str) -> Message:
    now = times.now()
    useful = _LONGEST_KEPT_SECONDS if nudge["seconds"] is None else nudge["seconds"]
    return {
        "_id": digest(nudge["user"], nudge["cause"], to["_id"]),
        "v": FORMAT,
        "user": nudge["user"],
        "subscription": to["_id"],
        "service": service,
        "tries": 0,
        "dueAt": now,
        "staleAt": now + timedelta(seconds=min(useful, _LONGEST_KEPT_SECONDS)),
        "expiresAt": now + max(timedelta(seconds=useful + 24 * 3600), _REMEMBERED),
        "content": {
            "kind": next(kind for kind in nudge["kinds"] if kind in to["kinds"]),
            "title": nudge["title"],
            "body": nudge["body"][:_LONGEST_BODY],
            "path": nudge["path"],
            "at": times.iso(now),
        },
    }
