"""A server's addresses, from whichever of them a user gives."""

import re
from urllib.parse import urlsplit

from hexzones.protocol.errors import Invalid

_IS_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_PAGE = re.compile(r"/((game|league|user)/[^/]+|leagues|leaderboard|login|index\.html|ws)$")
"""What may follow the site's root, which a proxy may have put under a sub-path."""


def site_url(url: str) -> str:
    """The root of a server's web client, without a slash at the end."""
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        scheme = "https" if _IS_SECURE[parts.scheme] else "http"
        if not parts.hostname or parts.port == 0:
            raise ValueError(url)
    except (KeyError, ValueError):
        raise Invalid(f"{url!r} is not a server's address, such as http://HOST:PORT.") from None
    return f"{scheme}://{parts.netloc}{_PAGE.sub('', parts.path.rstrip('/'))}"


def websocket_url(url: str) -> str:
    """The WAMP address of a server, from the address of any page. A `ws` URL stays as it is."""
    site = site_url(url)
    return url if url.lower().startswith(("ws://", "wss://")) else f"ws{site[4:]}/ws"
