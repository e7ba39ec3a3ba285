"""One WAMP session, on Autobahn's transport, messages and serializers.

It stands in for Autobahn's `ApplicationSession`, which passes a call's arguments on as Python
keywords: there an argument named `options` cannot be sent, and one named `fun` ends the callee's
connection. That class also cancels a handler when its caller leaves, which would part a stored
move from its announcement.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, Self

from autobahn.asyncio.websocket import WampWebSocketClientFactory
from autobahn.exception import Disconnected
from autobahn.wamp import message, role
from autobahn.wamp.exception import SerializationError, TransportLost
from autobahn.wamp.serializer import MsgPackSerializer

from hexzones.protocol import limits
from hexzones.protocol.errors import CallError, Invalid, Unavailable, from_wire

ANSWER_SECONDS = 10.0
PING_SECONDS = 3
PING_TIMEOUT_SECONDS = 5

_ROLES = {
    "caller": role.RoleCallerFeatures(),
    "callee": role.RoleCalleeFeatures(caller_identification=True),
    "publisher": role.RolePublisherFeatures(),
    "subscriber": role.RoleSubscriberFeatures(),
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


class Session:
    _authid = _session_id = None  # The transport reads these for its trace log.

    def __init__(self, realm: str, identity: Identity) -> None:
        self._loop = asyncio.get_running_loop()
        self._realm, self._identity = realm, identity
        self._transport: Any = None
        self._requests = count(1)
        self._pending: dict[int, tuple[asyncio.Future[Any], asyncio.TimerHandle, Any]] = {}
        self._listeners: dict[int, tuple[str, Listener]] = {}
        self._endpoints: dict[int, tuple[str, Endpoint]] = {}
        self._answering: set[asyncio.Task[None]] = set()
        self._message_limit: int | None = None
        self.closed = asyncio.Event()
        self._joined = self._expect(0, ANSWER_SECONDS)

    @classmethod
    async def open(cls, url: str, realm: str, identity: Identity) -> Self:
        """Connects and joins, or raises the `CallError` that says why not."""
        self = cls(realm, identity)
        factory = WampWebSocketClientFactory(
            lambda: self, url=url, serializers=[MsgPackSerializer()], loop=self._loop
        )
        factory.setProtocolOptions(
            autoPingInterval=PING_SECONDS, autoPingTimeout=PING_TIMEOUT_SECONDS
        )
        socket = None
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                socket, protocol = await self._loop.create_connection(
                    factory, factory.host, factory.port, ssl=factory.isSecure or None
                )
            protocol.is_closed.add_done_callback(lambda _: self.onClose(False))
            await self._joined
        except BaseException as error:
            self._joined.cancel()
            self.close()
            if socket is not None:
                socket.abort()
            if isinstance(error, OSError):
                raise Unavailable(f"Cannot reach {url}: {error or 'no answer'}.") from None
            raise
        return self

    def close(self) -> None:
        if self._transport is not None and self._transport.transport is not None:
            self._transport.transport.abort()
        self.onClose(False)

    def call(
        self,
        procedure: str,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        on_behalf_of: Invocation | None = None,
        seconds: float = ANSWER_SECONDS,
    ) -> Awaitable[Any]:
        origin = on_behalf_of
        call = message.Call(
            next(self._requests),
            procedure,
            args=list(args),
            kwargs=dict(kwargs or {}),
            forward_for=origin
            and [{"session": origin.session, "authid": origin.authid, "authrole": origin.role}],
        )
        if self._message_limit is not None:
            self._check_size(call, self._message_limit)
        return self._ask(call, seconds=seconds)

    def publish(self, topic: str, event: Any, eligible: Sequence[str] | None) -> None:
        """Sends an event to the authids in `eligible`, or with None to every subscriber."""
        if eligible is not None and not eligible:
            raise ValueError("The router takes an empty audience to mean everybody.")
        self._send(
            message.Publish(
                next(self._requests),
                topic,
                args=[event],
                exclude_me=False,
                eligible_authid=eligible and list(eligible),
            )
        )

    async def subscribe(self, topic: str, match: str, listener: Listener) -> int:
        request = message.Subscribe(next(self._requests), topic, match=match)
        return int(await self._ask(request, (topic, listener)))

    def unsubscribe(self, subscription: int) -> None:
        if self._listeners.pop(subscription, None):
            self._send(message.Unsubscribe(next(self._requests), subscription))

    async def register(self, uri: str, match: str, endpoint: Endpoint, *, shared: bool) -> int:
        """Raises `Taken` if the URI is not shared and has a callee."""
        invoke = "roundrobin" if shared else "single"
        request = message.Register(next(self._requests), uri, match=match, invoke=invoke)
        try:
            return int(await self._ask(request, (uri, endpoint)))
        except Unavailable:
            self.close()  # The registration may yet come, and nobody would ever give it up.
            raise

    def unregister(self, registration: int) -> None:
        if self._endpoints.pop(registration, None):
            self._send(message.Unregister(next(self._requests), registration))

    async def finish_answers(self, seconds: float) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=seconds)

    def onOpen(self, transport: Any) -> None:
        self._transport = transport
        authid, ticket, extra = self._identity
        methods = ["anonymous" if ticket is None else "ticket"]
        self._send(message.Hello(self._realm, _ROLES, methods, authid, authextra=extra))

    def onClose(self, wasClean: bool) -> None:
        self._transport = None
        self.closed.set()
        for request in list(self._pending):
            self._settle(request, Unavailable("The connection to the server was lost."))

    def onMessage(self, msg: Any) -> None:
        match msg:
            case message.Invocation():
                task = self._loop.create_task(self._answer(msg))
                self._answering.add(task)
                task.add_done_callback(self._answering.discard)
            case message.Event():
                self._deliver(msg)
            case message.Result():
                self._settle(msg.request, msg.args[0] if msg.args else None)
            case message.Error():
                text, field = msg.args and msg.args[0], (msg.kwargs or {}).get("field")
                self._settle(msg.request, from_wire(msg.error, text, field))
            # Filed at once: an event or a call may follow in the same read.
            case message.Subscribed() if msg.request in self._pending:
                self._listeners[msg.subscription] = self._pending[msg.request][2]
                self._settle(msg.request, msg.subscription)
            case message.Registered() if msg.request in self._pending:
                self._endpoints[msg.registration] = self._pending[msg.request][2]
                self._settle(msg.request, msg.registration)
            case message.Challenge():
                self._send(message.Authenticate(self._identity.ticket))
            case message.Welcome():
                self._message_limit = None if msg.authrole == "service" else limits.MESSAGE_BYTES
                self._settle(0, None)
            case message.Abort():
                self._settle(0, from_wire(msg.reason, msg.message))
            case message.Goodbye():
                self.close()

    def _deliver(self, event: Any) -> None:
        if entry := self._listeners.get(event.subscription):
            topic, listener = entry
            listener(event.topic or topic, event.args[0] if event.args else None)

    async def _answer(self, call: Any) -> None:
        try:
            if call.registration not in self._endpoints:
                raise Unavailable("The service is moving; try again.")
            uri, endpoint = self._endpoints[call.registration]
            caller = call.caller, call.caller_authid, call.caller_authrole
            result = await endpoint(
                Invocation(call.procedure or uri, call.args or (), call.kwargs or {}, *caller)
            )
            self._send(message.Yield(call.request, args=[result]))
        except CallError as error:
            self._refuse(call.request, error)
        except Exception:
            log.exception("A call was left without an answer")
            self._refuse(call.request, Unavailable("The server failed; its log says why."))

    def _refuse(self, request: int, error: CallError) -> None:
        field = {"field": error.field} if error.field else None
        kind = message.Invocation.MESSAGE_TYPE
        self._send(message.Error(kind, request, error.uri, [str(error)], field))

    def _check_size(self, call: Any, limit: int) -> None:
        """The router would hang up, and the call would be repeated in vain."""
        if self._transport is None:
            return
        try:
            size = len(self._transport._serializer.serialize(call)[0])
        except (TypeError, ValueError, OverflowError) as error:
            raise Invalid(f"The arguments cannot be sent: {error}.") from None
        if size > limit:
            raise Invalid(f"A message is at most {limit // 1024} KiB.")

    def _ask(
        self, request: Any, handler: Any = None, seconds: float = ANSWER_SECONDS
    ) -> asyncio.Future[Any]:
        if self._transport is None:
            raise Unavailable("There is no connection to the server.")
        try:
            self._send(request)
        except SerializationError as error:
            raise Invalid(f"The arguments cannot be sent: {error}.") from None
        return self._expect(request.request, seconds, handler)

    def _expect(self, request: int, seconds: float, handler: Any = None) -> asyncio.Future[Any]:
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

    def _send(self, msg: Any) -> None:
        try:
            if self._transport is not None:
                self._transport.send(msg)
        except (Disconnected, TransportLost):
            self._loop.call_soon(self.close)
