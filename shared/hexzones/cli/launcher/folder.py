"""A server's data folder: its lock, its secret, its logs, and what is running from it."""

import fcntl
import json
import os
import secrets
import tempfile
import time
from pathlib import Path
from typing import Any

from pydantic import BaseModel, PositiveInt, ValidationError

from hexzones.service.errors import StartError
from hexzones.service.settings import SHORTEST_SECRET

_LOCK_WAIT_SECONDS = 2
"""The processes of a server that was just killed take a moment to go."""
_SOCKET_FOLDER_BYTES = 60
"""A Unix socket's whole path must fit in about 100."""


class _Process(BaseModel):
    name: str
    pid: PositiveInt


class _Server(BaseModel):
    url: str
    environment: dict[str, str]
    processes: list[_Process]
    down: list[str] = []


class NoServer(StartError):
    """Nothing is running from the folder."""


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.logs = self.path / "logs"
        self._lock, self._server = self.path / "lock", self.path / "server.json"

    def claim(self) -> int:
        """Makes the folder and locks it, for as long as the descriptor returned stays open."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.logs.mkdir(mode=0o700, exist_ok=True)
            lock = os.open(self._lock, os.O_RDWR | os.O_CREAT, 0o600)
            deadline = time.monotonic() + _LOCK_WAIT_SECONDS
            while not _try_lock(lock, fcntl.LOCK_EX):
                if time.monotonic() > deadline:
                    raise StartError(
                        f"The data folder {self.path} is in use by another server; stop that one, "
                        "or choose another folder with --data."
                    )
                time.sleep(0.05)
            self._server.unlink(missing_ok=True)
            if not (self.path / "secret").exists():
                _write_private(self.path / "secret", secrets.token_hex(32))
        except OSError as error:
            raise StartError(
                f"Cannot write to the data folder {self.path} ({error.strerror}); choose another "
                "with --data."
            ) from None
        return lock

    def secret(self) -> str:
        path = self.path / "secret"
        try:
            secret = path.read_text(errors="replace").strip()
        except OSError as error:
            raise StartError(f"Cannot read {path}: {error.strerror}.") from None
        if len(secret) < SHORTEST_SECRET or "\ufffd" in secret or "\0" in secret:
            raise StartError(
                f"{path} is damaged; delete it, and a new secret is made. No account or game "
                "depends on it."
            )
        return secret

    def record_server(self, server: dict[str, Any]) -> None:
        _write_private(self._server, json.dumps(server))

    def running_server(self) -> dict[str, Any]:
        """`url`, `processes`, the names of those that are `down`, and their `environment`."""
        try:
            with self._lock.open() as lock:
                if not _try_lock(lock.fileno(), fcntl.LOCK_SH):
                    return _Server.model_validate_json(self._server.read_bytes()).model_dump()
        except ValidationError:
            raise StartError(f"{self._server} is damaged; restart the server to mend it.") from None
        except PermissionError:
            raise StartError(f"Only the server's own user may read {self.path}.") from None
        except OSError:
            pass
        raise NoServer(f"No server is running from {self.path}; name its folder with --data.")


def scratch_folder() -> Path:
    """A new private folder, whose path leaves room for a socket's name."""
    try:
        short = len(os.fsencode(tempfile.gettempdir())) < _SOCKET_FOLDER_BYTES
        return Path(tempfile.mkdtemp(prefix="hexzones-", dir=None if short else "/tmp"))
    except OSError as error:
        raise StartError(f"Cannot make a temporary folder: {error.strerror}.") from None


def _try_lock(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _write_private(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
