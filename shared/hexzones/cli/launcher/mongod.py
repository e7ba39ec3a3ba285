"""Finds a real mongod, or fetches one, and says how to run it."""

import asyncio
import fcntl
import os
import shutil
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from hexzones.service.errors import StartError

_FETCH_SECONDS = 900


async def find_mongod(chosen: Path | None = None) -> Path:
    """The one chosen, else the one on PATH, else conda-forge's in the user's cache folder."""
    if chosen is not None:
        if not (chosen.is_file() and os.access(chosen, os.X_OK)):
            raise StartError(f"HEXZONES_MONGOD is {chosen}, which is not a program.")
        return chosen.absolute()
    if on_path := shutil.which("mongod"):
        return Path(on_path)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hexzones"
    prefix = cache / "mongodb-8.0"
    complete = prefix / ".complete"
    try:
        if not complete.exists():
            cache.mkdir(parents=True, exist_ok=True)
            with (cache / "lock").open("w") as lock:
                await asyncio.to_thread(fcntl.flock, lock, fcntl.LOCK_EX)
                if not complete.exists():
                    await asyncio.wait_for(_fetch(prefix), _FETCH_SECONDS)
                    complete.touch()
    except Exception as error:
        reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise StartError(
            f"Could not download MongoDB ({reason}); put mongod on PATH, or pass --mongo URL."
        ) from None
    return prefix / "bin" / "mongod"


async def _fetch(prefix: Path) -> None:
    print(f"Downloading MongoDB (110 MB, only this once) to {prefix}", flush=True)
    command = sys.executable, "-P", "-m", f"{__package__}.download", str(prefix)
    child = await asyncio.create_subprocess_exec(*command, stdout=PIPE, start_new_session=True)
    try:
        reason, _ = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
    if child.returncode:
        raise OSError(reason.decode(errors="replace") or f"status {child.returncode}")


def private_mongod(program: Path, folder: Path, scratch: Path) -> tuple[list[str], str]:
    """The command and the URL of a mongod that listens only on a socket in `scratch`."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise StartError(f"Cannot make {folder}: {error.strerror}.") from None
    socket = scratch / "mongod.sock"
    command = [
        str(program),
        *("--dbpath", str(folder), "--bind_ip", str(socket), "--nounixsocket", "--quiet"),
        *("--filePermissions", "0700", "--wiredTigerCacheSizeGB", "0.25"),
        # By default it sets memory aside for 33,000 sessions at once.
        *("--wiredTigerEngineConfigString", "session_max=2000"),
        *("--setParameter", "diagnosticDataCollectionEnabled=false"),
    ]
    return command, f"mongodb://{quote(str(socket), safe='')}/hexzones"


async def check_reachable(url: str, seconds: float) -> None:
    from pymongo.errors import OperationFailure, PyMongoError

    from hexzones.service.logs import without_password
    from hexzones.service.store import durable, open_database

    database = open_database(url, seconds)
    try:
        await (await durable(database)).list_collection_names()
    except OperationFailure:
        raise StartError(f"MongoDB at {without_password(url)} refused this user.") from None
    except PyMongoError:
        raise StartError(
            f"Cannot reach MongoDB at {without_password(url)}; start it, or leave out --mongo."
        ) from None
    finally:
        await database.client.close()
