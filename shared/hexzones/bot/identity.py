"""Who a bot signs in as. A guest's token is kept, so that a bot that is run again is the same."""

import hashlib
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from hexzones.client import Client
from hexzones.client.link import websocket_url
from hexzones.protocol.errors import Taken, Unauthorized

_CONNECT_SECONDS = 15
_STEM = 28
"""A default name leaves room for its number."""


@asynccontextmanager
async def signed_in(
    url: str, name: str | None, default_name: str, password: str | None
) -> AsyncIterator[tuple[Client, str]]:
    """The client and its name. Copies of a bot that has no `name` are numbered."""
    name, kept = _claim(url, name, default_name[:_STEM].ljust(2, "_"))
    with kept:
        if password is not None:
            client = await Client.sign_up(url, name, password)
        else:
            client = await _returning(url, kept) or await _new_guest(url, name, kept)
        async with client:
            yield client, name


def _claim(url: str, name: str | None, stem: str) -> tuple[str, IO[str]]:
    for number in count(1):
        wanted = name if name is not None else stem if number == 1 else f"{stem} {number}"
        kept = _token_file(url, wanted)
        try:
            lock(kept)
        except (BlockingIOError, PermissionError):
            kept.close()
            if name is None:
                continue
            raise Taken(f"A bot named {name} is running already; choose another --name.") from None
        except OSError:
            pass  # Some network file systems have no locks.
        break
    return wanted, kept


def lock(file: IO[str]) -> None:
    """Until the file is closed. Windows refuses with PermissionError, others BlockingIOError."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _token_file(url: str, name: str) -> IO[str]:
    digest = hashlib.sha256(ascii((websocket_url(url), name)).encode()).hexdigest()[:32]
    try:
        home = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
        folder = Path(home, "hexzones", "bots")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return os.fdopen(os.open(folder / f"{digest}.json", os.O_RDWR | os.O_CREAT, 0o600), "r+")
    except (OSError, RuntimeError):
        return TemporaryFile("r+")


async def _returning(url: str, kept: IO[str]) -> Client | None:
    with suppress(ValueError, KeyError, TypeError, Unauthorized):
        stored = json.load(kept)
        return await Client(url, stored["id"], stored["token"]).connect(_CONNECT_SECONDS)
    return None


async def _new_guest(url: str, name: str, kept: IO[str]) -> Client:
    client = await Client.guest(url, name)
    kept.seek(0)
    kept.truncate()
    json.dump({"id": client.id, "token": client.token}, kept)
    kept.flush()
    return client
