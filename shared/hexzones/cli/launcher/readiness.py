"""Waits until a server that was started answers, for as long as it shows progress."""

import asyncio
import json
import time
from contextlib import closing, suppress
from urllib.parse import urlsplit

from hexzones.cli.launcher.causes import entry, lines_since
from hexzones.cli.launcher.supervisor import Child
from hexzones.service.errors import StartError
from hexzones.service.logs import PROGRESS

_SILENT_SECONDS = 180
_POLL_SECONDS = 0.1
_ANSWER_SECONDS = 5


async def until_healthy(
    url: str, children: list[Child], seconds: float = _SILENT_SECONDS, routers: int = 1
) -> None:
    """Prints each report of an index build or a migration, and gives up `seconds` after it."""
    deadline = time.monotonic() + seconds
    services = [part for child in children for part in child.parts if part.name != "mongod"]
    said: dict[str, str] = {}
    while time.monotonic() < deadline:
        if await _is_healthy(url, routers):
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


async def _is_healthy(url: str, routers: int) -> bool:
    """With no HTTP library, which would stay in the launcher's memory for this one question."""
    address = urlsplit(url)
    with suppress(OSError):
        async with asyncio.timeout(_ANSWER_SECONDS):
            reader, writer = await asyncio.open_connection(address.hostname, address.port)
            with closing(writer):
                writer.write(f"GET /healthz HTTP/1.0\r\nHost: {address.netloc}\r\n\r\n".encode())
                head, _, body = (await reader.read()).partition(b"\r\n\r\n")
                is_ok = head.split()[1:2] == [b"200"]
                return is_ok and (routers == 1 or json.loads(body)["routers"] >= routers)
    return False
