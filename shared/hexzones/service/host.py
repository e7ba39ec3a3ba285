"""What a service runs on. A service is a module with `async def start(host)`."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pymongo.errors import ConnectionFailure, OperationFailure, PyMongoError

from hexzones.client.session import AnySession, Identity, Invocation
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, Unavailable
from hexzones.protocol.messages.internal import Health, Metrics, RouterMetrics
from hexzones.protocol.requests import Nothing
from hexzones.service.calls import SERVICES, Caller, Gate, Procedure
from hexzones.service.errors import StartError
from hexzones.service.formats import migrate
from hexzones.service.metrics import links_text
from hexzones.service.pacing import Pacer
from hexzones.service.preparation import prepare
from hexzones.service.process import Process
from hexzones.service.rates import Limiter
from hexzones.service.routers import Routers
from hexzones.service.routers.detours import Detours
from hexzones.service.settings import Settings
from hexzones.service.store import durable, explain, open_database
from hexzones.service.users import Directory

_PATIENCE_SECONDS = 2
_HEALTH_FILE_SECONDS = 5

log = logging.getLogger(__name__)


def service_link(settings: Settings, name: str, instance: str = "", **options: Any) -> Routers:
    """A link to every router in the role `service`. `options` are `Link`'s."""
    extra = {"service": name, "instance": instance}
    identity = Identity(uris.SERVICE, settings.secret.get_secret_value(), extra)
    return Routers(settings.router_url, identity, **options)


async def _open_session(url: str, realm: str, identity: Identity) -> AnySession:
    # Imported late: it binds Autobahn to asyncio for the whole process, and loads slowly.
    from hexzones.service.session import ServiceSession

    return await ServiceSession.open(url, realm, identity)


class Host:
    def __init__(self, name: str, settings: Settings, process: Process | None = None) -> None:
        if not settings.mongo:
            raise StartError("Set HEXZONES_MONGO to the URL of the database.")
        self.name, self.settings = name, settings
        self._process = process or Process([name])
        self.instance = secrets.token_hex(6)
        self._links: list[Routers] = []
        self.link = self.new_link(patience=_PATIENCE_SECONDS)
        self.database = open_database(settings.mongo, settings.database_seconds)
        self.users = Directory(self.link)
        self.gate = Gate(self.link, self.users)
        self.limiter = Limiter(enabled=settings.rate_limits)
        self.on_stop: list[Callable[[], Awaitable[None]]] = []
        """Awaited at SIGTERM, once no new calls arrive and while the link is still up."""
        self._tasks: set[asyncio.Task[bool]] = set()

    def new_link(self, **options: Any) -> Routers:
        """A link of this service's. `options` are `Link`'s."""
        link = service_link(
            self.settings, self.name, self.instance, open_session=_open_session, **options
        )
        self._links.append(link)
        return link

    def serve(self, procedures: Mapping[str, Procedure]) -> None:
        for uri, procedure in procedures.items():
            paced = replace(procedure, handler=partial(Pacer().run, procedure.handler))
            self.link.register(uri, partial(self.gate.answer, paced))

    def serve_under(self, prefix: str, actions: Mapping[str, Procedure]) -> None:
        """Serves `<prefix><id>.<action>`; a handler gets the id as its first argument."""

        async def answer(call: Invocation) -> object:
            target, procedure = split_action(call, prefix, actions)
            return await self.gate.answer(procedure, call, target)

        self.link.register(prefix, answer, match="prefix")

    async def build_indexes(self, work: Awaitable[object]) -> None:
        """Awaits calls of `create_index`, which on a large database outlast the usual deadline."""
        await prepare(self.database, "Building indexes", work, self.settings.health_file)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Runs `work` in the background, and logs its failure."""
        task = asyncio.create_task(self.attempt(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def attempt(self, work: Awaitable[object]) -> bool:
        """Whether `work` succeeded. Its failure is logged."""
        try:
            await work
        except (Unavailable, PyMongoError) as error:
            log.warning("Put off: %s", error if isinstance(error, Unavailable) else type(error))
        except Exception:
            log.exception("A background task failed")
        else:
            return True
        return False

    def every(
        self, seconds: float, chore: Callable[[], Coroutine[Any, Any, object]]
    ) -> Callable[[], None]:
        """Does a chore on each connection, then at intervals, and soon again if it fails.

        Returns a function that has it done now.
        """
        due = asyncio.Event()

        async def repeat() -> None:
            await due.wait()
            while True:
                due.clear()
                done = not self.link.connected or await self.attempt(chore())
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds if done else min(seconds, 0.5)):
                        await due.wait()

        async def joined() -> None:
            due.set()

        self.link.on_join.append(joined)
        self.spawn(repeat())
        return due.set

    async def run(self, start: Callable[["Host"], Awaitable[None]]) -> None:
        """Runs the service, alone in its process, until SIGINT or SIGTERM."""
        await self._process.run({self.name: partial(self.live, start)})

    async def live(self, start: Callable[["Host"], Awaitable[None]]) -> None:
        """Runs the service until this is cancelled, and then stops it."""
        try:
            await self._run(start)
        finally:
            # Before Python 3.11.3, timeouts misfire in a task that has been cancelled.
            await asyncio.create_task(self._stop())

    async def _run(self, start: Callable[["Host"], Awaitable[None]]) -> None:
        await self.open_data()
        await self.link.subscribe(uris.USER_CHANGED, self.users.forget)
        try:
            await start(self)
        except PyMongoError as error:
            raise StartError(f"The database failed: {explain(error)}.") from None
        self.serve(
            {
                f"internal.metrics.{self.instance}": Procedure(Nothing, self._metrics, SERVICES),
                f"internal.health.{self.name}": Procedure(Nothing, self._health, SERVICES),
                "internal.routers.metrics": Procedure(Nothing, self._routers_metrics, SERVICES),
            }
        )
        if path := self.settings.health_file:
            self.every(_HEALTH_FILE_SECONDS, partial(self._touch_if_healthy, path))
        await self._watch_routers()
        self._process.started(self.name)
        self.link.start()
        await self.link.ended()
        raise StartError("The router refused this service: HEXZONES_SECRET must be the router's.")

    async def open_data(self) -> None:
        """Waits for the database and migrates it. Take collections from `database` only after."""
        while True:
            try:
                self.database = await durable(self.database)
                work, health_file = migrate(self.database), self.settings.health_file
                return await prepare(self.database, "Migrating the data", work, health_file)
            except PyMongoError as error:
                if isinstance(error, OperationFailure) and error.code in (13, 18):
                    raise StartError("MongoDB refused the user in HEXZONES_MONGO.") from None
                log.warning("Waiting for the database: %s", explain(error))
                await asyncio.sleep(0.2 if isinstance(error, ConnectionFailure) else 1)

    async def _stop(self) -> None:
        self.link.withdraw()
        await self.link.finish_answers(_PATIENCE_SECONDS)
        for stop in self.on_stop:
            await self.attempt(stop())
        await self.link.close()
        for task in self._tasks:
            task.cancel()

    async def _watch_routers(self) -> None:
        async def joined(session: AnySession) -> None:
            log.info("Joined the router", extra={"router": session.router})

        def left(session: AnySession) -> None:
            log.info("Left the router", extra={"router": session.router})

        self.link.on_router_join.append(joined)
        self.link.on_router_lost.append(left)
        await self.link.subscribe(uris.EVENTS_MISSED, lambda _: self.spawn(self.link.catch_up()))
        detours = Detours(self.link, self.instance)
        await detours.offer()
        for link in self._links:
            self.spawn(detours.keep_whole(link))

    async def _health(self, caller: Caller, request: Nothing) -> Health:
        await self.database.command("ping")
        return {"routers": self.link.serving}

    async def _routers_metrics(self, caller: Caller, request: Nothing) -> list[RouterMetrics]:
        """For a router, which has no other way to its neighbours."""
        return await self.link.call_each("internal.router.metrics")

    async def _touch_if_healthy(self, path: Path) -> None:
        """For a container's health check: most services have no port to ask."""
        await self.database.command("ping")
        self._process.healthy(self.name, path)

    async def _metrics(self, caller: Caller, request: Nothing) -> Metrics:
        report, direct = self._process.metrics.report(self.name), len(self.link.direct)
        report["text"] += links_text(direct, detours=len(self.link.sessions) - direct)
        return report


def split_action(
    call: Invocation, prefix: str, actions: Mapping[str, Procedure]
) -> tuple[str, Procedure]:
    """The id and the procedure of a call to `<prefix><id>.<action>`."""
    target, _, action = call.procedure[len(uris.PREFIX) + len(prefix) :].partition(".")
    if action not in actions:
        public = ", ".join(name for name in actions if actions[name].roles != SERVICES)
        raise Invalid(f"There is no procedure {action[:40]!r} here; choose from {public}.")
    return target, actions[action]
