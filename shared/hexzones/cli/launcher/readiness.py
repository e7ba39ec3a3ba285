"""Waits until a server that was started answers, for as long as it shows progress."""

import asyncio
import time
from contextlib import suppress

import aiohttp

from hexzones.cli.launcher.causes import entry, lines_since
from hexzones.cli.launcher.supervisor import Child
from hexzones.service.errors import StartError
from hexzones.service.preparation import PROGRESS

_SILENT_SECONDS = 180
_POLL_SECONDS = 0.2


async def until_healthy(url: str, children: list[Child], seconds: float = _SILENT_SECONDS) -> None:
    """Prints each report of an index build or a migration, and gives up `seconds` after it."""
    deadline = time.monotonic() + seconds
    services = [part for child in children for part in child.parts if part.name != "mongod"]
    said: dict[str, str] = {}
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(5)) as http:
        while time.monotonic() < deadline:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with http.get(f"{url}/healthz") as response:
                    if response.ok:
                        return
            await asyncio.sleep(_POLL_SECONDS)
            for child in services:
                last = entry("".join(lines_since(child.log, child.log_start)[-1:]))
                words = f"{child.name}: {last.get('message')}"
                if last.get("level") in (None, "debug", "info"):
                    said.pop(child.log.name, None)
                elif said.get(child.log.name) != words:
                    said[child.log.name] = words
                    if last.get(PROGRESS):
                        print(words, flush=True)
                        deadline = time.monotonic() + seconds
    cause = f" ({'; '.join(list(said.values())[:3])})" if said else ""
    logs = children[0].log.parent
    raise StartError(f"The services did not all answer in {seconds:g} s{cause}; see {logs}.")
