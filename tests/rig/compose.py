"""Compose without Docker: Compose itself reads the files, and their commands run as processes."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from hexzones.service.store import open_database

ROOT = Path(__file__).parents[2]
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
IMAGE_ENVIRONMENTS = {"mongo:8.0": {"GLIBC_TUNABLES": "glibc.pthread.rseq=0"}}


class Project:
    """A folder with the Compose files in it."""

    def __init__(self, folder, program):
        self.folder, self.dotenv, self._program = folder, folder / ".env", program
        for file in ROOT.glob("docker-compose*.yml"):
            shutil.copy(file, folder)
        shutil.copytree(ROOT / "balancer", folder / "balancer")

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


class Container:
    """A service's command and environment, with its addresses and folders moved to this machine."""

    def __init__(self, service, folder, moves):
        """`moves` gives what to put for a port, a host or a path. Other hosts are 127.0.0.1."""
        folder.mkdir()
        self.folder = folder
        mounts = {v["target"]: v["source"] for v in service.get("volumes", ())}
        own = {"0.0.0.0": "127.0.0.1", "/tmp/": f"{folder}/", "/data/db": str(folder)}
        moves = mounts | own | moves

        def moved(text):
            whole = "|".join(rf"(?<![\w.]){re.escape(old)}(?!\d)" for old in moves)
            text = re.sub(whole, lambda found: moves[found[0]], text)
            return re.sub(r"(?<=[@/])(mongo|router|balancer)(?=[:/]\d)", "127.0.0.1", text)

        self.entrypoint = [moved(word) for word in service.get("entrypoint") or ()]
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
