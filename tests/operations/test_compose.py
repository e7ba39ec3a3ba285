"""No image is built here: the file is read by Compose itself, and its commands run as processes."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
import rattler

from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.mongod import find_mongod
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.service.settings import SERVICES
from hexzones.service.store import open_database
from tests.rig.players import Players, eventually, play_out
from tests.rig.server import free_port

ROOT = Path(__file__).parents[2]
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
SECRETS = ("HEXZONES_SECRET", "HEXZONES_METRICS_TOKEN", "MONGO_PASSWORD")
IMAGE_ENVIRONMENTS = {"mongo:8.0": {"GLIBC_TUNABLES": "glibc.pthread.rseq=0"}}


@pytest.fixture(scope="module")
def compose_program(pytestconfig):
    """The one on PATH, else conda-forge's."""
    prefix = pytestconfig.cache.mkdir("docker-compose")

    async def fetch():
        channel = os.environ.get("HEXZONES_CONDA_CHANNEL") or "conda-forge"
        records = await rattler.solve([channel], ["docker-compose"])
        await rattler.install(records, prefix, show_progress=False)

    def found():
        return shutil.which("docker-compose", path=f"{PATH}{os.pathsep}{prefix / 'bin'}")

    if not found():
        asyncio.run(fetch())
    return found()


class Project:
    """A folder with the Compose file in it."""

    def __init__(self, folder, program):
        self.folder, self.dotenv, self._program = folder, folder / ".env", program
        shutil.copy(ROOT / "docker-compose.yml", folder)

    def make_secrets(self):
        assert self._run("make", "-f", ROOT / "Makefile", "secrets").returncode == 0
        return dict(line.split("=") for line in self.dotenv.read_text().splitlines())

    def config(self):
        return self._run(self._program, "config", "--format", "json")

    def services(self):
        done = self.config()
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout.replace("$$", "$"))["services"]

    def _run(self, *command):
        variables = {"PATH": PATH, "HOME": str(self.folder)}
        return subprocess.run(
            command, cwd=self.folder, env=variables, capture_output=True, text=True
        )


@pytest.fixture
def project(tmp_path, compose_program):
    return Project(tmp_path, compose_program)


def test_secrets_are_made_once_for_their_owner_alone_and_have_no_defaults(project):
    project.dotenv.write_text("HEXZONES_GUESTS=false")
    made = project.make_secrets()
    assert made["HEXZONES_GUESTS"] == "false"
    assert len({made[name] for name in SECRETS if len(made[name]) == 48}) == 3
    assert project.dotenv.stat().st_mode & 0o077 == 0
    assert project.make_secrets() == made
    assert project.services()["auth"]["environment"]["HEXZONES_GUESTS"] == "false"
    for missing in SECRETS:
        project.dotenv.write_text("".join(f"{k}={v}\n" for k, v in made.items() if k != missing))
        refusal = project.config()
        assert refusal.returncode != 0 and missing in refusal.stderr


def test_every_service_is_checked_restarted_and_unprivileged_and_two_ports_are_open(project):
    project.make_secrets()
    services = project.services()
    assert set(services) == {"mongo", "router", *SERVICES}
    for service in services.values():
        assert service["healthcheck"]["test"] and service["restart"] == "unless-stopped"
        assert service["user"] not in ("0", "root") and service["cap_drop"] == ["ALL"]
        assert "container_name" not in service, "--scale needs Compose to name containers"
    published = {
        (name, port["host_ip"], port["published"])
        for name, service in services.items()
        for port in service.get("ports", ())
    }
    assert published == {("router", "127.0.0.1", "8080"), ("gateway", "127.0.0.1", "3000")}
    assert services["mongo"]["image"] in IMAGE_ENVIRONMENTS
    assert services["mongo"]["environment"]["GLIBC_TUNABLES"] == "glibc.pthread.rseq=1"
    (volume,) = services["mongo"]["volumes"]
    assert volume["type"] == "volume" and volume["target"] in services["mongo"]["command"]


class Container:
    """A service's command and environment, with its addresses and folders moved to this machine."""

    def __init__(self, service, folder, ports):
        folder.mkdir()
        self.folder = folder
        moves = {"0.0.0.0": "127.0.0.1", "/tmp/": f"{folder}/", "/data/db": str(folder), **ports}

        def moved(text):
            text = re.sub(r"(?<=[@/])(mongo|router)(?=[:/]\d)", "127.0.0.1", text)
            whole = "|".join(rf"(?<![\w.]){re.escape(old)}(?!\d)" for old in moves)
            return re.sub(whole, lambda found: moves[found[0]], text)

        self.command = [moved(word) for word in service["command"]]
        variables = IMAGE_ENVIRONMENTS.get(service.get("image"), {}) | service["environment"]
        self.environment = {name: moved(text) for name, text in variables.items()}
        if self.environment.get("HEXZONES_GATEWAY_HOST") == "gateway":
            self.environment["HEXZONES_GATEWAY_HOST"] = "127.0.0.1"
        self.environment |= {"PATH": PATH, "HOME": str(folder), "TMPDIR": str(folder)}
        kind, *check = map(moved, service["healthcheck"]["test"])
        self._check = ["sh", "-c", *check] if kind == "CMD-SHELL" else check

    async def run(self, *command, **options):
        options |= {"env": self.environment, "capture_output": True}
        return await asyncio.to_thread(subprocess.run, command, **options)

    async def is_healthy(self):
        return (await self.run(*self._check)).returncode == 0


async def create_root_user(mongo, port):
    """As the image's entry point does on an empty volume."""
    admin = open_database(f"mongodb://127.0.0.1:{port}/admin", 60)
    user, password = (mongo.environment[f"MONGO_INITDB_ROOT_{n}"] for n in ("USERNAME", "PASSWORD"))
    await admin.command("createUser", user, pwd=password, roles=["root"])
    await admin.client.close()


async def test_the_files_own_commands_make_a_server_with_four_workers(project, tmp_path):
    port, ports = free_port(), {"27017": str(free_port()), "8081": str(free_port())}
    project.dotenv.write_text(
        f"HEXZONES_PORT={port}\nHEXZONES_GATEWAY_PORT={free_port()}\nHEXZONES_WORKERS=4\n"
    )
    secrets, folder = project.make_secrets(), DataFolder(tmp_path / "data")
    containers = {
        f"{name}-{number}": Container(service, tmp_path / f"{name}-{number}", ports)
        for name, service in project.services().items()
        for number in range(1, service.get("deploy", {}).get("replicas", 1) + 1)
    }
    mongo, auth = containers["mongo-1"], containers["auth-1"]
    mongo.command = [str(await find_mongod()), *mongo.command[1:], "--nounixsocket"]
    assert not any([await container.is_healthy() for container in containers.values()])

    lock, url = folder.claim(), f"http://127.0.0.1:{port}"
    supervisor, players = (
        Supervisor(lock, scratch_folder(), lambda: None),
        Players(SimpleNamespace(url=url)),
    )
    try:
        for name in sorted(containers, key=lambda name: containers[name] is not mongo):
            container = containers[name]
            supervisor.add(
                Child(name, container.command, container.environment, folder.logs / name)
            )
            if container is mongo:
                await supervisor.unless_failure(create_root_user(mongo, ports["27017"]))
        for container in containers.values():
            await supervisor.unless_failure(eventually(container.is_healthy, 180))

        assert (await play_out(await players.game("othello")))["result"]["reason"] == "rules"
        async with aiohttp.request("GET", f"{url}/socket.io/?EIO=4&transport=polling") as relayed:
            assert '"sid"' in await relayed.text()
        async with aiohttp.request("GET", f"{url}/metrics") as refused:
            assert refused.status == 401
        bearer = {"Authorization": f"Bearer {secrets['HEXZONES_METRICS_TOKEN']}"}
        async with aiohttp.request("GET", f"{url}/metrics", headers=bearer) as metrics:
            assert (await metrics.text()).count("\nhexzones_games{") == 4

        assert b"No game" in (await auth.run("hexzones", "admin", "games", check=True)).stdout
        saved = await auth.run("hexzones", "admin", "backup", "-", check=True)
        restore = "hexzones", "admin", "restore", "-", "--replace"
        assert b"Stop the services" in (await auth.run(*restore, input=saved.stdout)).stderr
    finally:
        await players.close()
        await supervisor.stop()
        os.close(lock)
    logged = "".join(log.read_text() for log in folder.logs.iterdir())
    assert "Joined the router" in logged
    assert not [name for name in SECRETS if secrets[name] in logged]
