import asyncio
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import aiohttp
import psutil
import pytest

from hexzones.cli.launcher.folder import DataFolder
from hexzones.service.host import service_link
from hexzones.service.settings import Settings
from hexzones.service.store import open_database

HEXZONES = [sys.executable, "-m", "hexzones"]
CORE = {"HEXZONES_SERVICES": "auth,dispatcher,worker"}
"""The environment of a server that starts sooner, for tests that need no more."""


def _own_ports():
    """Each only once, and none that another pytest worker has: a server binds seconds later.

    They lie below the ports that the system hands to outgoing connections.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(10000 + worker, 32000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return iter(random.SystemRandom().sample(ports, len(ports)))


_PORTS = _own_ports()


def free_port():
    while True:
        port = next(_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def environment(**variables):
    """This process's, without its own settings for Hexzones."""
    keep = ("HEXZONES_MONGOD", "HEXZONES_CONDA_CHANNEL")
    own = {k: v for k, v in os.environ.items() if k in keep or not k.startswith("HEXZONES_")}
    return own | {name: str(value) for name, value in variables.items()}


class Server:
    """`hexzones serve` on ports of its own. It is started with `flags`, in `env`."""

    def __init__(self, folder, *flags, env=None, command=HEXZONES):
        self.port, self.gateway_port = free_port(), free_port()
        self.data, self.output = folder / "data", folder / "output.txt"
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self.gateway_url = f"http://127.0.0.1:{self.gateway_port}"
        self.env = environment(HEXZONES_INTERNAL_PORT=free_port(), **(env or {}))
        self.process = None
        self._command, self._flags = command, flags

    def start(self):
        """Blocks until the server is ready."""
        with self.output.open("w") as output:
            ports = ["--port", str(self.port), "--gateway-port", str(self.gateway_port)]
            self.process = subprocess.Popen(
                [*self._command, "serve", "--data", str(self.data), *ports, *self._flags],
                env=self.env,
                cwd=self.output.parent,
                stdout=output,
                stderr=output,
            )
        while "is ready" not in self.output.read_text():
            assert self.process.poll() is None, self.output.read_text()
            time.sleep(0.05)
        return self

    def stop(self, signum=signal.SIGTERM):
        """Blocks until every process of the server is gone."""
        if self.process is not None and self.process.poll() is None:
            descendants = psutil.Process(self.process.pid).children(recursive=True)
            self.process.send_signal(signum)
            self.process.wait(60)
            deadline = time.monotonic() + 30
            while alive := [process for process in descendants if is_alive(process)]:
                assert time.monotonic() < deadline, f"left running: {alive}"
                time.sleep(0.02)

    async def restart(self, signum=signal.SIGKILL):
        await asyncio.to_thread(self.stop, signum)
        await asyncio.to_thread(self.start)

    def pids(self, name):
        """Of the processes that hold this service, perhaps beside others."""
        return [row["pid"] for row in self._processes() if row["name"] == name]

    def _processes(self):
        return DataFolder(self.data).running_server()["processes"]

    def kill(self, name, signum=signal.SIGKILL, *, alone=True):
        """Signals every replica of a service, and returns their pids. `serve` restarts them.

        Without `alone`, the services that share those processes may go too.
        """
        pids = self.pids(name)
        struck = {row["name"] for row in self._processes() if row["pid"] in pids}
        assert not alone or struck <= {name}, f"Start this server with HEXZONES_APART={name}."
        for pid in pids:
            os.kill(pid, signum)
        return pids

    @contextmanager
    def frozen(self, name, *, alone=True):
        pids = self.kill(name, signal.SIGSTOP, alone=alone)
        try:
            yield
        finally:
            for pid in pids:
                os.kill(pid, signal.SIGCONT)

    async def healthy(self):
        """Waits until `/healthz` says so."""
        async with asyncio.timeout(120), aiohttp.ClientSession() as http:
            while True:
                with suppress(aiohttp.ClientError):
                    async with http.get(f"{self.url}/healthz") as response:
                        if response.ok:
                            return
                await asyncio.sleep(0.1)

    @property
    def settings(self):
        variables = DataFolder(self.data).running_server()["environment"]
        return Settings(**{k.removeprefix("HEXZONES_").lower(): v for k, v in variables.items()})

    def as_service(self):
        """A `Link` in the role `service`, for `async with`."""
        return service_link(self.settings, "test")

    def database(self):
        """Close its `client` afterwards."""
        return open_database(self.settings.mongo, 30)

    async def run(self, *arguments, check=True):
        """Runs `hexzones …` in this server's environment, to its end."""
        done = await asyncio.to_thread(
            subprocess.run,
            [*self._command, *map(str, arguments)],
            env=self.env | {"HEXZONES_DATA": str(self.data)},
            capture_output=True,
            text=True,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def logs(self):
        """Every line that the services logged, parsed."""
        return [
            json.loads(line)
            for path in (self.data / "logs").glob("*.log")
            if path.stem not in ("mongod", "router")
            for line in path.read_text().splitlines()
            if line.startswith("{")
        ]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def running(tmp_path_factory, *flags, env):
    """For a fixture to yield from."""
    server = Server(tmp_path_factory.mktemp("server"), *flags, env=env)
    try:
        yield server.start()
    finally:
        server.stop()


def tuned_and_untuned(tuned="shared_server"):
    """A `server` fixture that runs each test twice: on the fixture `tuned`, and with no tuning."""

    @pytest.fixture(params=[tuned, "untuned_server"], ids=["tuned", "untuned"])
    def server(request):
        return request.getfixturevalue(request.param)

    return server


def module_server(*flags, **variables):
    """A fixture that gives one test module a `server` of its own, with only the core services."""

    @pytest.fixture(scope="module")
    def server(tmp_path_factory):
        env = CORE | {f"HEXZONES_{name.upper()}": value for name, value in variables.items()}
        yield from running(tmp_path_factory, *flags, env=env)

    return server
