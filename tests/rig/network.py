"""Routers and services on a network whose links a test can cut."""

import asyncio
import json
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

from prometheus_client.parser import text_string_to_metric_families

from hexzones.service.host import service_link
from hexzones.service.settings import Settings
from tests.rig.cluster import Door
from tests.rig.players import eventually, new_name
from tests.rig.server import HEXZONES, environment, free_port

SECRET = "a secret of sixteen characters"


class Cable:
    """One process's way to one router's internal port."""

    def __init__(self, target):
        self._target, self._writers = target, []
        self._is_cut = self._is_silent = False

    async def open(self, host="127.0.0.1", port=None):
        self.port = port or free_port()
        self._listener = await asyncio.start_server(self._connect, host, self.port)
        return self

    def close(self):
        self._listener.close()
        self.cut()

    def cut(self):
        """Resets its connections, and each new one."""
        self._is_cut = True
        while self._writers:
            self._writers.pop().transport.abort()

    def silence(self):
        """Loses all that is sent, and tells neither end."""
        self._is_silent = True

    def mend(self):
        if self._is_silent:
            self.cut()
        self._is_cut = self._is_silent = False

    async def _connect(self, reader, writer):
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            self._writers += [writer, far_writer]
            if self._is_cut:
                return self.cut()
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))
        return writer.close()

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not self._is_silent:
                    writer.write(data)
        if not self._is_silent:
            writer.close()


class Network:
    """Two routers, and a process for each list of services. `cables[process][router]` link them."""

    def __init__(self, folder, mongo, *processes, **variables):
        self._folder, self._layout, self._running = folder, processes, []
        self._env = environment(
            HEXZONES_MONGO=urlsplit(mongo)._replace(path=f"/{new_name()}").geturl(),
            HEXZONES_SECRET=SECRET,
            HEXZONES_RATE_LIMITS="false",
            HEXZONES_GATEWAY_PORT=free_port(),
            HEXZONES_SERVICES=",".join({name for names in processes for name in names}),
            **{f"HEXZONES_{name.upper()}": value for name, value in variables.items()},
        )
        self.internal_ports = [free_port(), free_port()]
        self.routers = [Door(free_port(), self), Door(free_port(), self)]
        self.cables = []

    async def __aenter__(self):
        try:
            for door, port in zip(self.routers, self.internal_ports, strict=True):
                self._run(["router"], HEXZONES_PORT=door.port, HEXZONES_INTERNAL_PORT=port)
            for names in self._layout:
                self.cables.append([await Cable(port).open() for port in self.internal_ports])
                self._run(names, HEXZONES_ROUTER_URL=_urls(c.port for c in self.cables[-1]))
            await self.mend()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        for process in self._running:
            process.kill()
            process.wait()
        for cable in self._all_cables():
            cable.close()

    def as_service(self, urls=None):
        urls = urls or _urls(self.internal_ports)
        return service_link(Settings(router_url=urls, secret=SECRET), "")

    async def mend(self):
        """Waits until every service has a link of its own to each router."""

        async def is_whole():
            assert all(process.poll() is None for process in self._running), self.logs()
            answers = [await door.get("/healthz") for door in self.routers]
            is_served = all(status == 200 and '"routers": 2' in text for status, text in answers)
            return is_served and await self.links("direct") == 2 * count

        count = sum(map(len, self._layout))
        for cable in self._all_cables():
            cable.mend()
        await eventually(is_whole, 120)

    def logs(self):
        lines = (self._folder / "output.txt").read_text().splitlines()
        return [json.loads(line) if line.startswith("{") else {"message": line} for line in lines]

    async def links(self, way):
        """How many links, `direct` or `detour`, the services at the first router have in all."""
        families = text_string_to_metric_families((await self.routers[0].get("/metrics"))[1])
        samples = [s for f in families if f.name == "hexzones_routers" for s in f.samples]
        return sum(sample.value for sample in samples if sample.labels["way"] == way)

    def _all_cables(self):
        return [cable for cables in self.cables for cable in cables]

    def _run(self, names, **variables):
        env = self._env | {name: str(value) for name, value in variables.items()}
        with (self._folder / "output.txt").open("a") as output:
            command = [*HEXZONES, "run", *names]
            self._running.append(subprocess.Popen(command, env=env, stdout=output, stderr=output))


def _urls(ports):
    return ",".join(f"ws://127.0.0.1:{port}" for port in ports)
