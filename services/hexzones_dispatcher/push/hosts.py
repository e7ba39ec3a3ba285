"""Where the server may post. A user names the address, so it must lead nowhere else. Pure."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

BROWSERS = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",  # Google's again, for some builds of Chromium.
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

_ENDPOINT = re.compile(
    r"(https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[\w.~%!$&'()*+,;=:@/?-]*", re.ASCII
)
"""Far narrower than a URL, so that no parser can find another host in it."""


def origin_of(endpoint: str) -> str | None:
    match = _ENDPOINT.fullmatch(endpoint)
    return match[1] if match else None


def service_of(endpoint: str, named: Sequence[str]) -> str | None:
    """The entry of `BROWSERS` or of `named` that allows an endpoint, if there is one."""
    origin = origin_of(endpoint)
    return next((s for s in (*BROWSERS, *named) if origin and fnmatchcase(origin, s)), None)
