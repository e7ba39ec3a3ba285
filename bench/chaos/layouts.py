"""Starts a deployment: `hexzones serve` on some MongoDB, or what the cluster's Compose file has."""

import asyncio
import os
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

from bench.chaos.balancer import CONFIG, HAPROXY, name_server
from bench.chaos.deployment import Deployment
from bench.chaos.faults import PROCESSES, Layout
from bench.chaos.links import Link
from bench.chaos.machine import Disk, free_port, supervising
from bench.chaos.replica_set import ReplicaSet, data_folders
from bench.chaos.shards import start_shards
from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.layout import child
from hexzones.cli.launcher.supervisor import Child
from hexzones.service.errors import StartError
from hexzones.service.settings import SERVICES

_KEPT = ("HEXZONES_MONGOD", "HEXZONES_CONDA_CHANNEL")
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k in _KEPT or "HEXZONES_" not in k} | {
    "HEXZONES_RATE_LIMITS": "false",
    "HEXZONES_DRAFT": str(Path(__file__).parents[2] / "examples/goofspiel.py"),
}
_ROUTERS = ("127.0.0.2", "127.0.0.3")
_UNLESS_HELD = ("sh", "-c", 'while [ -e "$0" ]; do sleep 0.1; done; exec "$@"')


@asynccontextmanager
async def deploy(path: Path, layout: Layout, *, small_disks: bool) -> AsyncIterator[Deployment]:
    """Nothing outlives the run, however it ends. Data and logs stay in `path`."""
    folder, served = DataFolder(path), DataFolder(path / "server")
    replicated = layout in (Layout.CLUSTER, Layout.REPLICA_SET)
    async with AsyncExitStack() as stack:
        places = (data_folders(folder) if replicated else [served.path]) if small_disks else []
        disks = [stack.enter_context(closing(Disk(place))) for place in places]
        supervisor = await stack.enter_async_context(supervising(folder))
        deployment = Deployment(layout, folder, supervisor)
        deployment.disks = disks
        if replicated:
            deployment.replica_set = await ReplicaSet.start(supervisor, folder)
            deployment.mongo = deployment.replica_set.url
        elif layout == Layout.SHARDED:
            deployment.mongo = (await start_shards(supervisor, folder)).url
        if layout == Layout.CLUSTER:
            await _start_cluster(deployment, stack)
        else:
            _serve(deployment, served)
        await supervisor.unless_failure(_until_healthy(deployment))
        supervisor.ready = True
        if layout == Layout.DEFAULT:
            deployment.mongo = served.running_server()["environment"]["HEXZONES_MONGO"]
        yield deployment


def _serve(deployment: Deployment, served: DataFolder) -> None:
    command = [
        *(sys.executable, "-m", "hexzones", "serve", "--data", str(served.path)),
        *("--port", str(deployment.port), "--gateway-port", str(free_port())),
        *(("--mongo", deployment.mongo) if deployment.mongo else ()),
    ]
    environment = _ENVIRONMENT | {"HEXZONES_INTERNAL_PORT": str(free_port())}
    deployment.served = served
    deployment.supervisor.add(
        Child("serve", command, environment, deployment.folder.logs / "serve.log")
    )


async def _start_cluster(deployment: Deployment, stack: AsyncExitStack) -> None:
    if HAPROXY is None:
        raise StartError("The cluster's balancer is HAProxy, which is not installed.")
    internal_port, logs = free_port(), deployment.folder.logs
    shared = _ENVIRONMENT | {
        "HEXZONES_SECRET": secrets.token_hex(16),
        "HEXZONES_MONGO": deployment.mongo,
        "HEXZONES_HOST": "127.0.0.1",
        "HEXZONES_PORT": str(deployment.port),
        "HEXZONES_INTERNAL_PORT": str(internal_port),
        "HEXZONES_GATEWAY_PORT": str(free_port()),
        "NAMESERVER": await stack.enter_async_context(name_server(_ROUTERS)),
    }

    def start(name: str, number: int, **variables: str) -> None:
        process = child(number, (name,), shared | variables, logs)
        process.command = [*_UNLESS_HELD, str(deployment.hold), *process.command]
        deployment.supervisor.add(process)

    for number, host in enumerate(_ROUTERS, 1):
        start("router", number, HEXZONES_HOST=host, HEXZONES_INTERNAL_HOST=host)
    deployment.routers = [f"http://{host}:{deployment.port}" for host in _ROUTERS]
    for name in SERVICES:
        for number in range(1, PROCESSES[Layout.CLUSTER][name] + 1):
            links = [Link(host, internal_port) for host in _ROUTERS]
            ports = sorted(free_port() for _ in links)
            for link, port in zip(links, ports, strict=True):
                stack.callback((await link.listen(port)).close)
            deployment.links.setdefault(name, []).append(links)
            start(name, number, HEXZONES_ROUTER_URL=",".join(f"ws://127.0.0.1:{p}" for p in ports))
    balancer = [HAPROXY, "-db", "-f", str(CONFIG)]
    deployment.supervisor.add(Child("balancer", balancer, shared, logs / "balancer.log"))


async def _until_healthy(deployment: Deployment) -> None:
    """`serve` gives up on a process that dies before it has said so itself."""
    await deployment.until_whole()
    log = deployment.folder.logs / "serve.log"
    while deployment.served and "is ready" not in log.read_text():
        await asyncio.sleep(0.1)
