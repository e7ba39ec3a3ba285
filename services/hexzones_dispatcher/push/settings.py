import re
from typing import Annotated

from pydantic import AfterValidator, Field

from hexzones.service.settings import FromEnvironment, Origins

_NAMED = re.compile(r"https://(?!\*\.[^.]+$).+|http://127\.0\.0\.1(:.+)?")
"""No wildcard for a whole top-level domain, and plain http only where it stays on this machine."""


def _named(origins: tuple[str, ...]) -> tuple[str, ...]:
    for origin in origins:
        if not _NAMED.fullmatch(origin):
            raise ValueError(
                f"{origin!r} must be an https site such as https://push.example.org or "
                "https://*.example.org, since users can have the server post to whatever it matches"
            )
    return origins


class PushSettings(FromEnvironment):
    push: bool = True
    push_hosts: Annotated[Origins, AfterValidator(_named)] = ()
    push_contact: Annotated[str, Field(pattern=r"^(mailto:\S+@|https://)\S+$")] | None = None
