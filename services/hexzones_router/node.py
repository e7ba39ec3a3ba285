"""Does the work of Crossbar's controller, which would be a second process: starts the router."""

import logging
import sys
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, NoReturn

import txaio
from autobahn.wamp.types import ComponentConfig
from crossbar.personality import Personality
from crossbar.worker.router import RouterController
from twisted.internet import reactor
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import formatEvent, globalLogBeginner

from hexzones.service.errors import StartError
from hexzones.service.logs import JsonFormatter
from hexzones_router import inside

_LEVELS = {"warn": "WARNING", "error": "ERROR", "critical": "CRITICAL"}
"""Below these, Crossbar logs each session's details."""
_FORMATTER = JsonFormatter("router")


class _Router(RouterController):  # type: ignore[misc]
    def __init__(self) -> None:
        extra = SimpleNamespace(
            node=inside.NAME,
            worker="router",
            cbdir=".",
            expose_controller=False,
            expose_shared=False,
        )
        super().__init__(ComponentConfig("crossbar", extra), reactor, Personality)
        self.onConnect()

    def join(self, *_: Any, **__: Any) -> None:
        """There is no controller to join."""

    def publish(self, *_: Any, **__: Any) -> None:
        """Nor one to tell what has started."""


def run(config: dict[str, Any]) -> NoReturn:
    """Until SIGINT or SIGTERM."""
    txaio.set_global_log_level("warn")
    globalLogBeginner.beginLoggingTo([_write], redirectStandardIO=False)
    Personality.check_config(Personality, config)
    (worker,) = config["workers"]
    failures: list[BaseException] = []

    def give_up(failure: Any) -> None:
        failures.append(failure.value)
        reactor.stop()

    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(_start(worker)).addErrback(give_up))
    reactor.run()
    if failures:
        raise StartError(f"The router failed to start: {failures[0]}")
    sys.exit(0)


async def _start(worker: Mapping[str, Any]) -> None:
    """The ports open last, once the guards are in place."""
    router = _Router()
    for realm in worker["realms"]:
        await maybeDeferred(router.start_router_realm, realm["name"], realm)
        for role in realm["roles"]:
            await maybeDeferred(router.start_router_realm_role, realm["name"], role["name"], role)
    for component in worker["components"]:
        name = f"{component['classname']} in {component['realm']}"
        await maybeDeferred(router.start_router_component, name, component)
    for transport in worker["transports"]:
        await maybeDeferred(router.start_router_transport, transport["id"], transport)
        for path, service in sorted(transport.get("paths", {}).items()):
            if path != "/":
                await maybeDeferred(
                    router.start_web_transport_service, transport["id"], path, service
                )


def _write(event: Mapping[str, Any]) -> None:
    """Only an event's text is kept: its other fields can hold whole messages, tickets included."""
    if (level := _LEVELS.get(event["log_level"].name)) is None:
        return
    text, failure = formatEvent(dict(event)).strip(), event.get("log_failure")
    if text or failure:
        fields = {"levelname": level, "msg": text}
        if failure is not None:
            fields["traceback"] = failure.getTraceback()
        print(_FORMATTER.format(logging.makeLogRecord(fields)), file=sys.stderr, flush=True)
