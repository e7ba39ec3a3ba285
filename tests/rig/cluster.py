"""A server with several routers, each on a port of its own, so that a test can choose one."""

import asyncio
import os
import random
import signal
import socket
from contextlib import ExitStack, suppress

import aiohttp

from tests.rig.players import eventually
from tests.rig.reverse_proxy import pass_on
from tests.rig.server import Server, free_port


def free_ports_in_a_row(count):
    """The first of them. They lie between `free_port`'s and those of outgoing connections."""
    while True:
        first = random.SystemRandom().randrange(32000, 32760 - count)
        with suppress(OSError), ExitStack() as probes:
            for port in range(first, first + count):
                probes.enter_context(socket.create_server(("127.0.0.1", port)))
            return first


class Door:
    """One router's public port. `Players`, `Proxy` and `raw_session` take it for a server."""

    def __init__(self, port, server=None):
        self.port, self._server = port, server
        self.url, self.ws_url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/ws"

    def as_service(self):
        return self._server.as_service()

    async def get(self, path):
        """The status and the text, or None and nothing if the router is not there."""
        with suppress(aiohttp.ClientError):
            async with aiohttp.ClientSession() as http, http.get(self.url + path) as response:
                return response.status, await response.text()
        return None, ""


class Cluster(Server):
    """`hexzones serve --routers N`. `routers[0]` is at `url`."""

    def __init__(self, folder, *flags, routers=2, env=None):
        ports = [free_port() for _ in range(routers - 1)]
        own = {"HEXZONES_ROUTER_PORTS": ",".join(map(str, ports))}
        super().__init__(folder, f"--routers={routers}", *flags, env=own | (env or {}))
        self.env["HEXZONES_INTERNAL_PORT"] = str(free_ports_in_a_row(routers))
        self.routers = [Door(port, self) for port in (self.port, *ports)]

    def kill_router(self, index, signum=signal.SIGKILL):
        """`serve` starts it again. Call this only while the cluster is `whole`."""
        pid = self.pids("router")[index]
        os.kill(pid, signum)
        return pid

    async def whole(self, without=None):
        """Waits until the process `without` is replaced, and each service is on every router."""

        async def is_whole():
            rows = self._processes()
            if without in [row["pid"] for row in rows] or len(self.pids("router")) < count:
                return False
            answers = await asyncio.gather(*(door.get("/healthz") for door in self.routers))
            return all(status == 200 and f'"routers": {count}' in text for status, text in answers)

        count = len(self.routers)
        await eventually(is_whole, 120)


class Balancer:
    """Passes each connection to the first of these routers that takes it."""

    def __init__(self, *doors):
        self._doors, self._writers = doors, []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        return Door(self._listener.sockets[0].getsockname()[1], self._doors[0])

    async def __aexit__(self, *_):
        self._listener.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _connect(self, reader, writer):
        self._writers.append(writer)
        for door in self._doors:
            with suppress(OSError):
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", door.port)
                self._writers.append(far_writer)
                await asyncio.gather(pass_on(reader, far_writer), pass_on(far_reader, writer))
                break
        writer.close()
