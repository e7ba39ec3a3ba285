"""Starts a whole server, and runs it until SIGINT or SIGTERM."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress

from pydantic import SecretStr

from hexzones.cli.launcher import layout, mongod, network, routers
from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.readiness import until_healthy
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.service.errors import StartError
from hexzones.service.settings import Settings

_RECORD_AGAIN_SECONDS = 1

WhenReady = Callable[[Settings], Awaitable[None]]


async def launch(settings: Settings, when_ready: WhenReady | None = None) -> None:
    """`when_ready` gets the services' own settings, and runs before the line that says ready."""
    await until_signal(_serve(settings, when_ready))


def throwaway(settings: Settings, *, any_port: bool = True) -> Settings:
    """For one person's small server. With `any_port`, it gives way if its port is taken."""
    # A `mongo` from the environment would be another server's.
    changes: dict[str, object] = {"mongo": None, "workers": 1, "rate_limits": False, "guests": True}
    changes |= {"routers": 1, "router_ports": ()}
    try:
        network.check_port(settings.host, settings.port, "--port")
    except StartError:
        if any_port:
            changes["port"] = network.free_port()
    return settings.model_copy(update=changes)


async def until_signal(work: Coroutine[object, object, None]) -> None:
    main = asyncio.create_task(work)

    def stop() -> None:
        if not main.cancelling():
            main.cancel()

    for signum in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(signum) != signal.SIG_IGN or signum != signal.SIGHUP:  # nohup
            asyncio.get_running_loop().add_signal_handler(signum, stop)
    with suppress(asyncio.CancelledError):
        await main


async def _serve(settings: Settings, when_ready: WhenReady | None) -> None:
    async with _supervised(settings) as (settings, supervisor):
        if when_ready is not None:
            await when_ready(settings)
        url = network.local_url(settings.host, settings.port)
        others = settings.public_url or network.lan_url(settings.host, settings.port)
        print(f"Hexzones is ready at {url}" + (f" and {others}" if others else ""), flush=True)
        if "auth" in settings.services:
            await _offer_first_admin(settings, supervisor)
        await asyncio.Event().wait()


async def _offer_first_admin(settings: Settings, supervisor: Supervisor) -> None:
    """In a child: what that command imports would double the launcher's memory for good."""
    command = "-P", "-m", "hexzones", "admin", "first", "--quiet", "--data", str(settings.data)
    if not await supervisor.run_once([sys.executable, *command]):
        print("If there is no admin yet, `hexzones admin first` prints a link.", flush=True)


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Settings]:
    """A healthy server, for the length of the block. It yields the services' own settings."""
    async with _supervised(settings) as (settings, _):
        yield settings


@asynccontextmanager
async def _supervised(settings: Settings) -> AsyncIterator[tuple[Settings, Supervisor]]:
    processes = layout.layout(settings)
    folder = DataFolder(settings.data)
    lock = folder.claim()
    _check_ports(settings)
    routers.check(settings)
    _check_spiel_games()
    secret = SecretStr(settings.secret.get_secret_value() or folder.secret())
    if settings.mongo:
        await mongod.check_reachable(settings.mongo, settings.database_seconds)
    program = None if settings.mongo else await mongod.find_mongod(settings.mongod)
    print(f"Starting Hexzones, with its data and logs in {folder.path}", flush=True)
    network.allow_many_connections()
    scratch = scratch_folder()
    url = network.local_url(settings.host, settings.port)

    changed = asyncio.Event()
    supervisor = Supervisor(lock, scratch, changed.set)
    try:
        mongo = settings.mongo
        if program is not None:
            command, mongo = mongod.private_mongod(program, folder.path / "mongo", scratch)
            supervisor.add(Child("mongod", command, os.environ, folder.logs / "mongod.log"))
        settings = _for_services(settings, folder, mongo, secret)
        variables = _as_variables(settings)
        environment = os.environ | variables | {"TMPDIR": str(scratch)}
        for number, names in processes:
            own = routers.variables(settings, number) if names == ("router",) else {}
            supervisor.add(layout.child(number, names, environment | own, folder.logs))
        facts = {"url": url, "environment": variables}
        recording = asyncio.create_task(_keep_record(folder, facts, supervisor.children, changed))
        supervisor.failure.add_done_callback(lambda _: recording.cancel())
        await supervisor.unless_failure(
            until_healthy(url, supervisor.children, routers=settings.routers)
        )
        supervisor.ready = True
        yield settings, supervisor
    finally:
        await supervisor.stop()


async def _keep_record(
    folder: DataFolder, facts: Mapping[str, object], children: list[Child], changed: asyncio.Event
) -> None:
    """Keeps `server.json` true. What a full disk refused is written once there is room."""
    while await changed.wait():
        rows = [(part.name, child.process) for child in children for part in child.parts]
        running = [{"name": name, "pid": process.pid} for name, process in rows if process]
        down = [name for name, process in rows if not process]
        try:
            folder.record_server({**facts, "processes": running, "down": down})
            changed.clear()
        except OSError:
            await asyncio.sleep(_RECORD_AGAIN_SECONDS)


def _check_ports(settings: Settings) -> None:
    network.check_port(settings.host, settings.port, "--port")
    if "gateway" in settings.services:
        if settings.gateway_port == settings.port:
            raise StartError(
                f"Port {settings.port} is the gateways'; move them with --gateway-port."
            )
        network.check_port(settings.host, settings.gateway_port, "--gateway-port")


def _check_spiel_games() -> None:
    """A plug-in that is broken is left out, but a game that the operator named is expected."""
    if os.environ.get("HEXZONES_OPENSPIEL"):
        from hexzones.games.registry import SPIEL_PREFIX, SPIEL_VARIABLE, broken_games

        for kind, fault in broken_games().items():
            if kind.startswith(SPIEL_PREFIX):
                raise StartError(f"Bad {SPIEL_VARIABLE}: {fault.partition(': ')[2]}")


def _for_services(
    settings: Settings, folder: DataFolder, mongo: str | None, secret: SecretStr
) -> Settings:
    ports = routers.internal_ports(settings)
    urls = (network.local_url(settings.internal_host, p).replace("http", "ws", 1) for p in ports)
    return settings.model_copy(
        update={
            "data": folder.path,
            "mongo": mongo,
            "secret": secret,
            "internal_port": ports[0],
            "router_url": ",".join(urls),
        }
    )


def _as_variables(settings: Settings) -> dict[str, str]:
    def text(value: object) -> str:
        if isinstance(value, SecretStr):
            return value.get_secret_value()
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)

    return {f"HEXZONES_{name.upper()}": text(v) for name, v in settings if v is not None}
