"""A service's WAMP session: Autobahn's `ApplicationSession`, behind the interface of `Link`.

Autobahn would pass a call's arguments on as Python keywords, so that one named `options` could not
be sent, and one named `fun` would end the callee's connection. Here they travel through Autobahn
as two positional values, the list and the dictionary, which `_Transport` packs and unpacks.
"""

import asyncio
import logging
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any, Self

# Two formats that we do not speak. One prints a traceback as it loads, and the other loads NumPy.
for _unused in ("bjdata", "autobahn.flatbuffers"):
    sys.modules.setdefault(_unused, None)  # type: ignore[arg-type]

from autobahn.asyncio.wamp import ApplicationSession
from autobahn.wamp import message, role, types
from autobahn.wamp.exception import ApplicationError, InvalidUriError, ProtocolError
from autobahn.wamp.serializer import Serializer

from hexzones.client.session import ANSWER_SECONDS, Endpoint, Identity, Invocation, Listener
from hexzones.client.wire import BatchingWire, Message
from hexzones.protocol import wamp
from hexzones.protocol.errors import CallError, Invalid, Unavailable, from_wire

_ROLES = {
    "caller": role.RoleCallerFeatures(),
    "callee": role.RoleCalleeFeatures(caller_identification=True),
    "publisher": role.RolePublisherFeatures(),
    "subscriber": role.RoleSubscriberFeatures(),
}
"""Without `call_canceling`: a handler that was cancelled could store a move and not announce it."""

log = logging.getLogger(__name__)


class _Transport:
    """Autobahn's messages on our WebSocket, which costs a worker less than Autobahn's own."""

    transport_details = None
    _serializer = SimpleNamespace(SERIALIZER_ID="msgpack.batched")

    def __init__(self, session: ApplicationSession, on_close: Callable[[], None]) -> None:
        self._session, self._on_close = session, on_close
        self.wire = BatchingWire(self._receive, on_close)

    def send(self, sent: Any) -> None:
        raw = sent.marshal()
        if raw[0] == wamp.CALL:
            raw[4:] = raw[4]
        try:
            self.wire.send(raw)
        except Invalid as error:
            if raw[0] != wamp.YIELD:
                raise
            self.wire.send([wamp.ERROR, wamp.INVOCATION, raw[1], {}, error.uri, [str(error)]])

    def _receive(self, raw: Message) -> None:
        if raw[0] == message.Interrupt.MESSAGE_TYPE:
            return
        if raw[0] == wamp.INVOCATION:
            raw[4:] = [raw[4:]]
        try:
            self._session.onMessage(Serializer.MESSAGE_TYPE_MAP[raw[0]].parse(raw))
        except ProtocolError as error:
            if raw[0] != wamp.EVENT:  # An event may cross the end of its subscription.
                log.warning("The router sent what Autobahn refuses: %s", error)
                self._on_close()


class _Application(ApplicationSession):  # type: ignore[misc]
    def __init__(self, realm: str, identity: Identity, on_close: Callable[[], None]) -> None:
        super().__init__(types.ComponentConfig(realm))
        self._session_roles = _ROLES
        self._identity, self._on_close = identity, on_close
        self.joined: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def onConnect(self) -> None:
        authid, _, extra = self._identity
        self.join(self.config.realm, ["ticket"], authid, authextra=extra)

    def onChallenge(self, challenge: Any) -> str | None:
        return self._identity.ticket

    def onJoin(self, details: Any) -> None:
        self.joined.set_result(None)

    def onLeave(self, details: Any) -> None:
        if self.joined.done():
            self._on_close()
        else:
            self.joined.set_exception(ApplicationError(details.reason, details.message))

    def onUserError(self, failure: Any, what: str) -> None:
        if not isinstance(failure.value, ApplicationError | asyncio.CancelledError):
            log.error(what, exc_info=failure.value)


class ServiceSession:
    def __init__(self, realm: str, identity: Identity) -> None:
        self._loop = asyncio.get_running_loop()
        self._autobahn = _Application(realm, identity, self.close)
        self._transport = _Transport(self._autobahn, self.close)
        self._pending: dict[asyncio.Future[Any], asyncio.TimerHandle] = {}
        self._subscriptions: dict[int, Callable[[], Any]] = {}
        self._registrations: dict[int, Callable[[], Any]] = {}
        """How to end each of them, by its id."""
        self._answering: set[asyncio.Task[Any]] = set()
        self.closed = asyncio.Event()
        self.router = ""

    @classmethod
    async def open(cls, url: str, realm: str, identity: Identity) -> Self:
        self = cls(realm, identity)
        try:
            await self._transport.wire.open(url, ANSWER_SECONDS)
            self._autobahn.onOpen(self._transport)
            await self._ask(lambda: self._autobahn.joined)
            self.router = self._autobahn.authextra[wamp.ROUTER_NAME]
        except BaseException:
            self.close()
            raise
        return self

    def close(self) -> None:
        """Handlers that are running go on, and their answers go nowhere."""
        self._transport.wire.close()
        self.closed.set()
        for answer in list(self._pending):
            self._settle(answer, Unavailable("The connection to the server was lost."))

    def call(
        self,
        procedure: str,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        on_behalf_of: Invocation | None = None,
        seconds: float = ANSWER_SECONDS,
    ) -> asyncio.Future[Any]:
        options = None
        if origin := on_behalf_of:
            caller = {"session": origin.session, "authid": origin.authid, "authrole": origin.role}
            options = types.CallOptions(forward_for=[caller])
        arguments = list(args), dict(kwargs or ())
        return self._ask(
            partial(self._autobahn.call, procedure, *arguments, options=options), seconds
        )

    def publish(
        self, topic: str, event: Any, eligible: Sequence[str] | None, excluded: Sequence[str] = ()
    ) -> None:
        if eligible is not None and not eligible:
            raise ValueError("The router takes an empty audience to mean everybody.")
        options: dict[str, Any] = {"exclude_me": False}
        if eligible:
            options["eligible_authid"] = list(eligible)
        if excluded:
            options["exclude_authid"] = list(excluded)
        # An event gets no answer, so Autobahn would keep nothing of it, and only check it.
        request = self._autobahn._request_id_gen.next()
        self._transport.wire.send([wamp.PUBLISH, request, options, topic, [event]])

    async def subscribe(self, topic: str, match: str, listener: Listener) -> int:
        def deliver(event: Any = None, *, details: Any) -> None:
            listener(details.topic, event)

        options = types.SubscribeOptions(match=match, details=True)
        subscription = await self._ask(partial(self._autobahn.subscribe, deliver, topic, options))
        self._subscriptions[subscription.id] = subscription.unsubscribe
        return int(subscription.id)

    def unsubscribe(self, subscription: int) -> None:
        _end(self._subscriptions.pop(subscription, None))

    async def register(self, uri: str, match: str, endpoint: Endpoint, *, shared: bool) -> int:
        serving: list[Endpoint] = [endpoint]

        async def answer(args: Any = (), kwargs: Any = None, *, details: Any) -> Any:
            caller = details.caller, details.caller_authid, details.caller_authrole
            call = Invocation(details.procedure, args or (), kwargs or {}, *caller)
            return await self._answer(serving[0] if serving else _moving, call)

        def unregister() -> Any:
            serving.clear()
            return registration.unregister()

        invoke = "roundrobin" if shared else "single"
        options = types.RegisterOptions(match=match, invoke=invoke, details=True)
        try:
            registration = await self._ask(partial(self._autobahn.register, answer, uri, options))
        except Unavailable:
            self.close()  # The registration may yet come, and nobody would ever give it up.
            raise
        self._registrations[registration.id] = unregister
        return int(registration.id)

    def unregister(self, registration: int) -> None:
        _end(self._registrations.pop(registration, None))

    async def finish_answers(self, seconds: float) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=seconds)

    async def _answer(self, endpoint: Endpoint, call: Invocation) -> Any:
        task = asyncio.current_task()
        assert task is not None
        self._answering.add(task)
        try:
            return await endpoint(call)
        except CallError as error:
            refusal = error
        except Exception:
            log.exception("A call was left without an answer")
            refusal = Unavailable("The server failed; its log says why.")
        finally:
            self._answering.remove(task)
        field = {"field": refusal.field} if refusal.field else {}
        raise ApplicationError(refusal.uri, str(refusal), **field)

    def _ask(
        self, request: Callable[[], asyncio.Future[Any]], seconds: float = ANSWER_SECONDS
    ) -> asyncio.Future[Any]:
        """Autobahn's answer, with a deadline and with our errors."""
        if self.closed.is_set():
            raise Unavailable("There is no connection to the server.")
        try:
            asked = request()
        except InvalidUriError:
            raise Invalid("An id cannot be empty, or hold a space or a '#'.") from None
        answer = self._loop.create_future()
        late = Unavailable("The server did not answer in time.")
        self._pending[answer] = self._loop.call_later(seconds, self._settle, answer, late)
        asked.add_done_callback(lambda _: self._settle(answer, _outcome(asked)))
        return answer

    def _settle(self, answer: asyncio.Future[Any], outcome: Any) -> None:
        if timer := self._pending.pop(answer, None):
            timer.cancel()
        if answer.done():
            return
        if isinstance(outcome, CallError):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)


def _end(undo: Callable[[], asyncio.Future[Any]] | None) -> None:
    if undo is not None:
        undo().add_done_callback(lambda ended: ended.exception())  # It may be gone already.


async def _moving(call: Invocation) -> None:
    raise Unavailable("The service is moving; try again.")


def _outcome(asked: asyncio.Future[Any]) -> Any:
    error: Any = asked.exception()
    if error is None:
        return asked.result()
    return from_wire(error.error, error.args and error.args[0], error.kwargs.get("field"))
