"""The cluster's Compose file, with the balancer's own configuration under HAProxy."""

import asyncio
import subprocess
from collections import Counter
from contextlib import AsyncExitStack, suppress
from ipaddress import ip_network
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web

from bench.chaos.balancer import CONFIG, HAPROXY, name_server
from bench.chaos.machine import free_port, supervising
from hexzones.cli.admin import topology
from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.mongod import find_mongod
from hexzones.cli.launcher.supervisor import Child
from hexzones.service.addresses import client_address
from hexzones.service.errors import StartError
from hexzones.service.settings import SERVICES
from tests.rig.compose import Container, create_root_user
from tests.rig.players import Players, eventually, play_moves, play_out

needs_haproxy = pytest.mark.skipif(not HAPROXY, reason="HAProxy is not installed")

MEMBERS = ("mongo", "mongo-2", "mongo-3")
ROUTERS = ("127.0.0.2", "127.0.0.3")
BALANCER = "172.29.80.2"


def cluster_services(project, **settings):
    settings["COMPOSE_FILE"] = "docker-compose.yml:docker-compose.cluster.yml"
    project.dotenv.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    project.make_secrets()
    return project.services()


def replicas(service):
    return service.get("deploy", {}).get("replicas", 1)


def test_all_but_the_balancer_and_the_gateway_is_doubled_and_only_they_are_published(project):
    services = cluster_services(project, HEXZONES_TRUSTED_PROXIES="192.0.2.1")
    assert set(services) == {"balancer", "router", "replica-set", *MEMBERS, *SERVICES}
    for name, service in services.items():
        assert service["restart"] == ("no" if name == "replica-set" else "unless-stopped")
        assert service["user"] not in ("0", "root") and service["cap_drop"] == ["ALL"]
        assert service["healthcheck"]["test"]
        ports = [(port["host_ip"], port["published"]) for port in service.get("ports", ())]
        published = {"balancer": "8080", "gateway": "3000"}.get(name)
        assert ports == ([("127.0.0.1", published)] if published else [])
    for name in ("router", *SERVICES):
        assert replicas(services[name]) == (1 if name == "gateway" else 2)
        assert services[name]["environment"]["HEXZONES_TRUSTED_PROXIES"] == f"{BALANCER},192.0.2.1"
        assert "replica-set" in services[name]["depends_on"]
    assert services["balancer"]["networks"]["default"]["ipv4_address"] == BALANCER
    volumes = [volume["source"] for name in MEMBERS for volume in services[name]["volumes"]]
    assert volumes == ["data", "data-2", "data-3"]
    has_user = [bool(services[n]["environment"]["MONGO_INITDB_ROOT_USERNAME"]) for n in MEMBERS]
    assert has_user == [True, False, False], "a set is formed only if one member alone has data"


@needs_haproxy
async def test_the_files_own_commands_make_a_cluster_that_outlives_a_router(project, tmp_path):
    port, internal, ports = free_port(), free_port(), {name: free_port() for name in MEMBERS}
    # One replica of the other services saves time, and `make chaos` runs two.
    settings = {"HEXZONES_PORT": port, "HEXZONES_GATEWAY_PORT": free_port(), "HEXZONES_REPLICAS": 1}
    services, folder = cluster_services(project, **settings), DataFolder(tmp_path / "data")
    players = Players(SimpleNamespace(url=f"http://127.0.0.1:{port}"))
    async with name_server(ROUTERS) as names, supervising(folder) as supervisor:
        moves = {
            "ws://router:8081": ",".join(f"ws://{host}:{internal}" for host in ROUTERS),
            "8081": str(internal),
            "127.0.0.11:53": names,
            "docker-entrypoint.sh ": "",
            BALANCER: "127.0.0.1",
            **{f"{n}{c}27017": f"127.0.0.1{c}{ports[n]}" for n in MEMBERS for c in ":/"},
        }

        def container(name, number=0, **own):
            return Container(services[name], tmp_path / f"{name}.{number}", moves | own)

        def start(name, started):
            command, log = started.entrypoint + started.command, started.folder / "log"
            supervisor.add(Child(name, command, started.environment, log))
            return started

        started = []
        for name in MEMBERS:
            member = container(name, **{"27017": str(ports[name])})
            member.command = [str(await find_mongod()), *member.command[1:], "--nounixsocket"]
            if name == "mongo":
                await store_root_user(member, ports[name])
            started.append(start(name, member))
        forming = container("replica-set")
        await forming.run(*forming.command, check=True)
        await topology.form_replica_set(forming.environment["HEXZONES_MONGO"])  # As each `up` does.

        for number, host in enumerate(ROUTERS):
            own = {"0.0.0.0": host, "http://127.0.0.1": f"http://{host}"}
            started.append(start("router", container("router", number, **own)))
        for name in SERVICES:
            started += [start(name, container(name, n)) for n in range(replicas(services[name]))]
        balancer = container("balancer")
        balancer.command[0] = HAPROXY
        started.append(start("balancer", balancer))
        for each in started:
            await supervisor.unless_failure(eventually(each.is_healthy, 180))

        try:
            games = [await players.game() for _ in range(2)]
            for game in games:
                await play_moves(game, "a1", "b2")
            next(child for child in supervisor.children if child.name == "router").process.kill()
            for game in games:
                assert (await play_out(game))["result"]["reason"] == "rules"
            polling = f"{players.server.url}/socket.io/?EIO=4&transport=polling"
            async with aiohttp.request("GET", polling) as relayed:
                assert '"sid"' in await relayed.text()
        finally:
            await players.close()
        assert "router did not start" in str(supervisor.failure.exception()), "it stayed dead"


async def store_root_user(member, port):
    """As the image's entry point does on an empty volume: with no set, and no key."""
    alone = [member.command[0], *member.command[member.command.index("--quiet") :]]
    mongod = await asyncio.create_subprocess_exec(*alone, stdout=subprocess.DEVNULL)
    try:
        await create_root_user(member, port)
    finally:
        mongod.terminate()
        await mongod.wait()


class StandIn:
    """Answers as a router would, with its name and the hops that it was told of."""

    def __init__(self, host, *, is_healthy):
        self.host, self.is_healthy = host, is_healthy

    async def start(self, port):
        self.runner = web.ServerRunner(web.Server(self._answer))
        await self.runner.setup()
        await web.TCPSite(self.runner, self.host, port).start()

    async def _answer(self, request):
        status = 503 if request.path == "/healthz" and not self.is_healthy else 200
        hops = ",".join(request.headers.getall("X-Forwarded-For", ()))
        return web.json_response([self.host, hops], status=status)


@needs_haproxy
async def test_the_balancer_prefers_routers_with_services_finds_new_ones_and_tells_who_asks(
    tmp_path,
):
    port, named = free_port(), [ROUTERS[0]]
    first, second = StandIn(ROUTERS[0], is_healthy=False), StandIn(ROUTERS[1], is_healthy=True)

    async def ask(**headers):
        connector = aiohttp.TCPConnector(local_addr=("127.0.0.9", 0))
        async with aiohttp.ClientSession(connector=connector, headers=headers) as http:
            with suppress(aiohttp.ClientError):
                async with http.get(f"http://127.0.0.1:{port}/") as response:
                    return await response.json()
        return None, None

    async def until_served_by(*routers):
        async def holds():
            return {(await ask())[0] for _ in range(6)} == {router.host for router in routers}

        await eventually(holds)

    async with AsyncExitStack() as stack:
        for router in (first, second):
            await router.start(port)
            stack.push_async_callback(router.runner.cleanup)
        variables = {"HEXZONES_HOST": "127.0.0.1", "HEXZONES_PORT": str(port)}
        variables["NAMESERVER"] = await stack.enter_async_context(name_server(named))
        supervisor = await stack.enter_async_context(supervising(DataFolder(tmp_path)))
        command = [HAPROXY, "-db", "-f", str(CONFIG)]
        supervisor.add(Child("balancer", command, variables, tmp_path / "log"))

        await until_served_by(first)
        for claim in ({}, {"X-Forwarded-For": "192.0.2.7"}):
            _, hops = await ask(**claim)
            assert client_address("127.0.0.1", hops, [ip_network("127.0.0.1")]) == "127.0.0.9"
        with_a_proxy = [ip_network("127.0.0.1"), ip_network("127.0.0.9")]
        assert client_address("127.0.0.1", hops, with_a_proxy) == "192.0.2.7"

        named.append(second.host)
        await until_served_by(second)
        first.is_healthy = True
        await until_served_by(first, second)
        for site in tuple(second.runner.sites):
            await site.stop()
        assert Counter([(await ask())[0] for _ in range(6)]) == {first.host: 6}, "before any check"


async def test_a_lone_mongod_is_neither_sharded_nor_made_a_set(server):
    database = server.database()
    async with database.client:
        with pytest.raises(StartError, match="the URL of a mongos"):
            await topology.shard_all(database)
    with pytest.raises(StartError, match="Name the set"):
        await topology.form_replica_set(server.settings.mongo)
