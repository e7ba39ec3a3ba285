"""What a run takes of this machine: ports, processes and small disks. Runs can go side by side."""

import os
import random
import shutil
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.supervisor import Supervisor

_PORTS = iter(random.SystemRandom().sample(range(10_000, 32_000), 1000))
"""Below those of outgoing connections, one of which could take a dead process's port."""
_UNSHARE = ("unshare", "--map-root-user", "--mount")
_UNSHARED = "CHAOS_HAS_OWN_MOUNTS"
_DISK_BYTES = 1500 * 2**20
"""MongoDB wants 500 MB free. Only what it writes takes memory."""


def free_port() -> int:
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is free.")


@asynccontextmanager
async def supervising(folder: DataFolder) -> AsyncIterator[Supervisor]:
    """Nothing outlives the block, however it ends."""
    lock = folder.claim()
    supervisor = Supervisor(lock, scratch_folder(), lambda: None)
    try:
        yield supervisor
    finally:
        for child in supervisor.children:
            if child.process and child.name != "serve":  # That one stops its own children.
                with suppress(ProcessLookupError):
                    child.process.kill()
        await supervisor.stop()
        os.close(lock)


def with_own_mounts() -> bool:
    """Starts this program again where its mounts are its own. False if the system refuses."""
    if _UNSHARED not in os.environ and shutil.which(_UNSHARE[0]) and _succeeds(*_UNSHARE, "true"):
        command = [*_UNSHARE, sys.executable, *sys.orig_argv[1:]]
        os.execvpe(command[0], command, os.environ | {_UNSHARED: "1"})
    return _UNSHARED in os.environ


class Disk:
    """A filesystem in memory, which only this run sees, and which can be made full."""

    def __init__(self, path: Path) -> None:
        assert _UNSHARED in os.environ, "Call with_own_mounts first."
        self._path = path
        path.mkdir(parents=True)
        subprocess.run(["mount", "-t", "tmpfs", f"-osize={_DISK_BYTES}", "chaos", path], check=True)

    def fill(self) -> None:
        """Shrinks it to what it holds, which fails if that has grown meanwhile."""
        if not any(self._resize(shutil.disk_usage(self._path).used) for _ in range(100)):
            raise OSError(f"{self._path} cannot be made full.")

    def free(self) -> None:
        self._resize(_DISK_BYTES)

    def close(self) -> None:
        """Leaves its files in a plain folder of the same name."""
        copy = self._path.with_suffix(".copy")
        shutil.copytree(self._path, copy, ignore=shutil.ignore_patterns("WiredTigerPreplog.*"))
        subprocess.run(["umount", "--lazy", self._path], check=True)
        copy.replace(self._path)

    def _resize(self, size: int) -> bool:
        return _succeeds("mount", f"-oremount,size={size}", self._path)


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
