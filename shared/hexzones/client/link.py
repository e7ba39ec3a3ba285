"""The router connection, kept up for as long as it is wanted."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self, TypeVar, overload

from hexzones.client.retry import retry
from hexzones.client.session import AnySession, Endpoint, Identity, Listener, Session
from hexzones.client.typed_calls import TypedCalls
from hexzones.client.urls import websocket_url as websocket_url
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Unauthorized, Unavailable
from hexzones.protocol.uri_type import Uri

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Topic:
    listeners: list[Listener] = field(default_factory=list)
    subscribed: asyncio.Task[int] | None = None


@dataclass(frozen=True)
class Subscription:
    cancel: Callable[[], None]


class Link(TypedCalls):
    """Reconnects for ever, and restores its subscriptions and registrations each time.

    On each connection it subscribes, then awaits `on_join`'s callbacks, then registers.
    """

    _LONGEST_PAUSE_SECONDS = 1.0

    def __init__(
        self,
        url: str,
        identity: Identity | None = None,
        *,
        realm: str = uris.REALM,
        patience: float = 60,
        open_session: Callable[[str, str, Identity], Awaitable[AnySession]] = Session.open,
    ) -> None:
        self._open_session = open_session
        self.url, self.realm = websocket_url(url), realm
        self.identity = identity or Identity()
        self.patience = patience
        """For how many seconds `call` repeats a call that got no answer."""
        self.on_join: list[Callable[[], Awaitable[None]]] = []
        self.on_serving: list[Callable[[], None]] = []
        """Called on each connection, once all is registered."""
        self.on_lost: list[Callable[[], None]] = []
        self.failure: CallError | None = None
        """Why there is no connection. After `Unauthorized` there will be none again."""
        self._session: AnySession | None = None
        self._topics: dict[tuple[str, str], _Topic] = {}
        self._endpoints: list[tuple[str, str, Endpoint]] = []
        self._registrations: list[int] = []
        self._settled = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self._session is not None and not self._session.closed.is_set()

    @property
    def session(self) -> AnySession:
        """The current session. What is registered on it directly ends with it."""
        if self._session is not None and self.connected:
            return self._session
        if isinstance(self.failure, Unauthorized):
            raise Unauthorized(str(self.failure))
        raise Unavailable(str(self.failure or "There is no connection to the server."))

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._stay_connected())

    async def connect(self, seconds: float | None = None) -> Self:
        """Starts, and waits for the first connection: by default as long as `patience`."""
        self.start()
        try:
            async with asyncio.timeout(self.patience if seconds is None else seconds):
                await self._settled.wait()
        except TimeoutError:
            await self.close()
            raise self.failure or Unavailable(f"{self.url} does not answer.") from None
        if isinstance(self.failure, Unauthorized):
            raise self.failure
        return self

    async def ended(self) -> None:
        """Waits until the link is closed, or its ticket is refused."""
        if self._task is not None:
            await asyncio.wait([self._task])

    async def close(self) -> None:
        if self._task is not None:
            self._task.cancel()
        await self.ended()

    async def __aenter__(self) -> Self:
        return await self.connect()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, procedure: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return await self.insist(procedure, args, kwargs, self.patience)

    @overload
    async def call_once(self, procedure: Uri[T], /, *args: Any, **kwargs: Any) -> T: ...
    @overload
    async def call_once(self, procedure: str, /, *args: Any, **kwargs: Any) -> Any: ...
    async def call_once(self, procedure: Uri[Any] | str, /, *args: Any, **kwargs: Any) -> Any:
        return await self._attempt(uris.full(procedure), args, kwargs)

    async def insist(
        self, procedure: str, args: Sequence[Any], kwargs: Mapping[str, Any], patience: float
    ) -> Any:
        attempt = partial(self._attempt, uris.full(procedure), args, kwargs)
        return await self._patiently(attempt, patience)

    def _attempt(self, uri: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Awaitable[Any]:
        return self.session.call(uri, args, kwargs)

    def _patiently(self, work: Callable[[], Awaitable[T]], patience: float) -> Awaitable[T]:
        clock = asyncio.get_running_loop().time
        deadline = clock() + patience

        def may_wait(seconds: float) -> bool:
            is_open = self._task is not None and not self._task.done()
            return is_open and clock() + seconds <= deadline

        return retry(work, may_wait=may_wait)

    def publish(
        self, topic: Uri[T] | str, event: T, *, to: Sequence[str] | None, but: Sequence[str] = ()
    ) -> None:
        """Sends to the services and the authids in `to`, or with None to every subscriber.

        It never goes to the authids in `but`. Events are hints: without a connection this does
        nothing.
        """
        if self._session is not None:
            eligible = None if to is None else [uris.SERVICE, *to]
            self._session.publish(uris.full(topic), event, eligible, but)

    @overload
    async def subscribe(self, topic: Uri[T], handler: Callable[[T], object]) -> Subscription: ...
    @overload
    async def subscribe(self, topic: str, handler: Callable[[Any], object]) -> Subscription: ...
    async def subscribe(
        self, topic: Uri[Any] | str, handler: Callable[[Any], object]
    ) -> Subscription:
        def listener(_: str, event: Any) -> None:
            handler(event)

        return await self.listen(str(topic), "exact", listener)

    async def listen(self, pattern: str, match: str, listener: Listener) -> Subscription:
        """Subscribes by `exact`, `prefix` or `wildcard` match; the listener gets the topic too."""
        key = uris.full(pattern), match
        topic = self._topic(key)
        topic.listeners.append(listener)
        subscription = Subscription(partial(self._forget, key, listener))
        try:
            await self._subscribe(key, topic)
        except BaseException:
            subscription.cancel()
            raise
        return subscription

    def register(self, uri: str, endpoint: Endpoint, *, match: str = "exact") -> None:
        """Shares a procedure with the other replicas, from the next connection on."""
        self._endpoints.append((uris.full(uri), match, endpoint))

    def withdraw(self) -> None:
        """Gives up what `register` registered, so that new calls go to the other replicas."""
        self._endpoints.clear()
        if self._session is not None:
            for registration in self._registrations:
                self._session.unregister(registration)

    def _topic(self, key: tuple[str, str]) -> _Topic:
        return self._topics.setdefault(key, _Topic())

    async def _subscribe(self, key: tuple[str, str], topic: _Topic) -> None:
        session = self._session
        if session is None:
            return
        if topic.subscribed is None:
            deliver = partial(self._deliver, topic)
            topic.subscribed = asyncio.create_task(session.subscribe(*key, deliver))
        try:
            await asyncio.shield(topic.subscribed)
        except Unavailable:
            session.close()  # The next connection subscribes again.

    def _forget(self, key: tuple[str, str], listener: Listener) -> None:
        topic = self._topics.get(key)
        if topic is None or listener not in topic.listeners:
            return
        topic.listeners.remove(listener)
        if topic.subscribed is not None and not topic.subscribed.done():
            topic.subscribed.add_done_callback(lambda _: self._release(key, topic))
        else:
            self._release(key, topic)

    def _release(self, key: tuple[str, str], topic: _Topic) -> None:
        if topic.listeners or self._topics.get(key) is not topic:
            return
        del self._topics[key]
        task = topic.subscribed
        if self._session and task and task.done() and not (task.cancelled() or task.exception()):
            self._session.unsubscribe(task.result())

    @staticmethod
    def _deliver(topic: _Topic, uri: str, event: Any) -> None:
        for listener in tuple(topic.listeners):
            try:
                listener(uri, event)
            except Exception:
                log.exception("A listener to %s failed", uri)

    async def _stay_connected(self) -> None:
        pause = 0.05
        while True:
            try:
                await self._hold(await self._open_session(self.url, self.realm, self.identity))
                pause = 0.05
            except CallError as error:
                self.failure = error
                if isinstance(error, Unauthorized):
                    self._settled.set()
                    return
            except Exception:
                log.exception("Setting up the connection failed")
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(pause * 2, self._LONGEST_PAUSE_SECONDS)

    async def _hold(self, session: AnySession) -> None:
        self._session, self.failure, self._registrations = session, None, []
        try:
            await asyncio.gather(*(self._subscribe(*entry) for entry in self._topics.items()))
            for joined in tuple(self.on_join):
                await joined()
            for entry in tuple(self._endpoints):
                self._registrations.append(await session.register(*entry, shared=True))
            self._settled.set()
            for serving in self.on_serving:
                serving()
            await session.closed.wait()
        finally:
            session.close()
            self._session = None
            for topic in self._topics.values():
                topic.subscribed = None
            for lost in tuple(self.on_lost):
                lost()
