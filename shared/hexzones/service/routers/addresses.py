"""Where the routers are: `HEXZONES_ROUTER_URL`, with each name looked up."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from hexzones.client.urls import websocket_url

_LOOK_UP_SECONDS = 2


class Addresses:
    def __init__(self, urls: str) -> None:
        self.given = [websocket_url(url.strip()) for url in urls.strip(", ").split(",")]
        self._found: dict[str, list[str]] = {}
        """For each name that has had several addresses. Any other is dialled as it is written."""

    async def look_up(self) -> list[str]:
        """A URL for each router. A name that gets no answer keeps the addresses that it had."""
        for url, found in zip(
            self.given, await asyncio.gather(*map(_by_address, self.given)), strict=True
        ):
            if len(found) > 1 or (found and url in self._found):
                self._found[url] = found
        return [each for url in self.given for each in self._found.get(url, [url])]


async def _by_address(url: str) -> list[str]:
    parts = urlsplit(url)
    if parts.scheme != "ws":
        return []  # A certificate holds for the name, and not for its addresses.
    with suppress(ValueError):
        ip_address(parts.hostname or "")
        return []
    try:
        async with asyncio.timeout(_LOOK_UP_SECONDS):
            entries = await asyncio.get_running_loop().getaddrinfo(
                parts.hostname, None, type=socket.SOCK_STREAM
            )
    except (OSError, UnicodeError):
        return []
    # One family only: a machine that has an address in each is still one router.
    hosts = {str(entry[4][0]) for entry in entries if entry[0] == socket.AF_INET}
    hosts = hosts or {f"[{entry[4][0]}]" for entry in entries}
    return [parts._replace(netloc=f"{host}:{parts.port or 80}").geturl() for host in sorted(hosts)]
