from typing import Annotated

from pydantic import AfterValidator, Field

from hexzones.service.settings import FromEnvironment, Origins


def _named(origins: tuple[str, ...]) -> tuple[str, ...]:
    if "*" in origins:
        raise ValueError("name each push service, since '*' would let users post to any host")
    return origins


class PushSettings(FromEnvironment):
    push: bool = True
    push_hosts: Annotated[Origins, AfterValidator(_named)] = ()
    push_contact: Annotated[str, Field(pattern=r"^(mailto:\S+@|https://)\S+$")] | None = None
