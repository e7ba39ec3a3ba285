"""One WAMP session, small enough that the kit needs neither Autobahn nor a compiler.

Services use `hexzones.service.session`, which has the same interface.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, Protocol, Self

from hexzones.client.wire import BatchingWire, Message, Wire
from hexzones.protocol import uris, wamp
from hexzones.protocol.errors import CallError, Unavailable, from_wire

ANSWER_SECONDS = 10.0

_ROLES = {
    "caller": {},
    "callee": {"features": {"caller_identification": True}},
    "publisher": {},
    "subscriber": {},
}

log = logging.getLogger(__name__)


class Invocation(NamedTuple):
    """A call as its callee gets it. The last three are the caller, as the router discloses it."""

    procedure: str
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    session: int
    authid: str
    role: str


class Identity(NamedTuple):
    """Who to join as. Without a ticket, anonymous."""

    authid: str | None = None
    ticket: str | None = None
    extra: Mapping[str, Any] | None = None


Endpoint = Callable[[Invocation], Awaitable[Any]]
Listener = Callable[[str, Any], None]
"""Takes an event's topic and its one object."""


class AnySession(Protocol):
    """What a `Link` needs of a session."""

    closed: asyncio.Event
    router: str
    """The router's name for itself, which is new at each of its starts."""

    def close(self) -> None: ...

    def call(
        self,
        procedure: str,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        on_behalf_of: Invocation | None = None,
        seconds: float = ANSWER_SECONDS,
    ) -> asyncio.Future[Any]: ...

    def publish(
        self, topic: str, event: Any, eligible: Sequence[str] | None, excluded: Sequence[str] = ()
    ) -> None: ...

    async def subscribe(self, topic: str, match: str, listener: Listener) -> int: ...

    def unsubscribe(self, subscription: int) -> None: ...

    async def register(self, uri: str, match: str, endpoint: Endpoint, *, shared: bool) -> int: ...

    def unregister(self, registration: int) -> None: ...

    async def finish_answers(self, seconds: float) -> None: ...


class Session:
    def __init__(self, identity: Identity) -> None:
        self._loop = asyncio.get_running_loop()
        self._ticket = identity.ticket
        wire = BatchingWire if identity.authid == uris.SERVICE else Wire
        self._wire = wire(self._receive, self.close)
        self._requests = count(1)
        self._pending: dict[int, tuple[asyncio.Future[Any], asyncio.TimerHandle, Any]] = {}
        self._listeners: dict[int, tuple[str, Listener]] = {}
        self._endpoints: dict[int, tuple[str, Endpoint]] = {}
        self._answering: dict[int, asyncio.Task[None]] = {}
        self.closed = asyncio.Event()
        self.router = ""

    @classmethod
    async def open(cls, url: str, realm: str, identity: Identity) -> Self:
        """Connects and joins, or raises the `CallError` that says why not."""
        self = cls(identity)
        authid, ticket, extra = identity
        methods = ["anonymous" if ticket is None else "ticket"]
        hello = {"roles": _ROLES, "authmethods": methods, "authid": authid, "authextra": extra}
        try:
            await self._wire.open(url, ANSWER_SECONDS)
            given = {key: value for key, value in hello.items() if value is not None}
            await self._ask(0, [wamp.HELLO, realm, given])
        except BaseException:
            self.close()
            raise
        return self

    def close(self) -> None:
        self._wire.close()
        self.closed.set()
        for request in list(self._pending):
            self._settle(request, Unavailable("The connection to the server was lost."))

    def call(
        self,
        procedure: str,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        on_behalf_of: Invocation | None = None,
        seconds: float = ANSWER_SECONDS,
    ) -> asyncio.Future[Any]:
        request, options = next(self._requests), {}
        if origin := on_behalf_of:
            caller = {"session": origin.session, "authid": origin.authid, "authrole": origin.role}
            options["forward_for"] = [caller]
        call = [wamp.CALL, request, options, procedure, list(args), dict(kwargs or ())]
        return self._ask(request, call, seconds=seconds)

    def publish(
        self, topic: str, event: Any, eligible: Sequence[str] | None, excluded: Sequence[str] = ()
    ) -> None:
        """Sends an event to the authids in `eligible`, or with None to every subscriber."""
        options: dict[str, Any] = {"exclude_me": False}
        if eligible is not None:
            if not eligible:
                raise ValueError("The router takes an empty audience to mean everybody.")
            options["eligible_authid"] = list(eligible)
        if excluded:
            options["exclude_authid"] = list(excluded)
        self._wire.send([wamp.PUBLISH, next(self._requests), options, topic, [event]])

    async def subscribe(self, topic: str, match: str, listener: Listener) -> int:
        request = next(self._requests)
        subscribe = [wamp.SUBSCRIBE, request, {"match": match}, topic]
        return int(await self._ask(request, subscribe, (topic, listener)))

    def unsubscribe(self, subscription: int) -> None:
        if self._listeners.pop(subscription, None):
            self._wire.send([wamp.UNSUBSCRIBE, next(self._requests), subscription])

    async def register(self, uri: str, match: str, endpoint: Endpoint, *, shared: bool) -> int:
        """Raises `Taken` if the URI is not shared and has a callee."""
        request = next(self._requests)
        options = {"match": match, "invoke": "roundrobin" if shared else "single"}
        try:
            register = [wamp.REGISTER, request, options, uri]
            return int(await self._ask(request, register, (uri, endpoint)))
        except Unavailable:
            self.close()  # The registration may yet come, and nobody would ever give it up.
            raise

    def unregister(self, registration: int) -> None:
        if self._endpoints.pop(registration, None):
            self._wire.send([wamp.UNREGISTER, next(self._requests), registration])

    async def finish_answers(self, seconds: float) -> None:
        if self._answering:
            await asyncio.wait(self._answering.values(), timeout=seconds)

    def _receive(self, message: Message) -> None:
        code = message[0]
        if code == wamp.INVOCATION:
            self._answering[message[1]] = self._loop.create_task(self._answer(*message[1:]))
        elif code == wamp.EVENT:
            self._deliver(*message[1:])
        elif code == wamp.RESULT:
            self._settle(message[1], message[3][0] if len(message) > 3 and message[3] else None)
        else:
            self._receive_rare(message)

    def _receive_rare(self, message: Message) -> None:
        match message:
            case [wamp.ERROR, _, request, _, uri, *payload]:
                self._settle(request, _refusal(uri, *payload))
            # Filed at once: an event or a call may follow in the same read.
            case [wamp.SUBSCRIBED, request, subscription] if request in self._pending:
                self._listeners[subscription] = self._pending[request][2]
                self._settle(request, subscription)
            case [wamp.REGISTERED, request, registration] if request in self._pending:
                self._endpoints[registration] = self._pending[request][2]
                self._settle(request, registration)
            case [wamp.CHALLENGE, *_]:
                self._wire.send([wamp.AUTHENTICATE, self._ticket, {}])
            case [wamp.WELCOME, _, details]:
                self.router = (details.get("authextra") or {}).get(wamp.ROUTER_NAME, "")
                self._settle(0, None)
            case [wamp.ABORT, details, reason]:
                self._settle(0, from_wire(reason, details.get("message")))
            case [wamp.GOODBYE, *_]:
                self.close()

    def _deliver(
        self, subscription: int, _: int, details: Any, args: Any = None, kwargs: Any = None
    ) -> None:
        if entry := self._listeners.get(subscription):
            topic, listener = entry
            listener(details.get("topic", topic), args[0] if args else None)

    async def _answer(
        self, request: int, registration: int, details: Any, args: Any = None, kwargs: Any = None
    ) -> None:
        try:
            if registration not in self._endpoints:
                raise Unavailable("The service is moving; try again.")
            uri, endpoint = self._endpoints[registration]
            call = Invocation(
                details.get("procedure", uri),
                args or (),
                kwargs or {},
                details["caller"],
                details.get("caller_authid"),
                details.get("caller_authrole"),
            )
            self._wire.send([wamp.YIELD, request, {}, [await endpoint(call)]])
        except CallError as error:
            self._refuse(request, error)
        except Exception:
            log.exception("A call was left without an answer")
            self._refuse(request, Unavailable("The server failed; its log says why."))
        finally:
            del self._answering[request]

    def _refuse(self, request: int, error: CallError) -> None:
        field = [{"field": error.field}] if error.field else []
        self._wire.send([wamp.ERROR, wamp.INVOCATION, request, {}, error.uri, [str(error)], *field])

    def _ask(
        self, request: int, message: Message, handler: Any = None, seconds: float = ANSWER_SECONDS
    ) -> asyncio.Future[Any]:
        if self.closed.is_set():
            raise Unavailable("There is no connection to the server.")
        self._wire.send(message)
        future = self._loop.create_future()
        timer = self._loop.call_later(seconds, self._give_up, request)
        self._pending[request] = future, timer, handler
        return future

    def _give_up(self, request: int) -> None:
        self._settle(request, Unavailable("The server did not answer in time."))

    def _settle(self, request: int, outcome: Any) -> None:
        if request not in self._pending:
            return
        future, timer, _ = self._pending.pop(request)
        timer.cancel()
        if future.done():
            return
        if isinstance(outcome, CallError):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)


def _refusal(uri: str, args: Any = None, kwargs: Any = None) -> CallError:
    return from_wire(uri, args and args[0], (kwargs or {}).get("field"))
