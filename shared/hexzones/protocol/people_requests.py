"""The arguments for finding, challenging and blocking people."""

from typing import Annotated, Any, Literal

from pydantic import Field

from hexzones.protocol.fields import Count, Key, NewId, Request, TimeControl, Title


class Search(Request):
    name: Annotated[str, Field(min_length=1, max_length=64)]
    """Any part of a name."""


class Somebody(Request):
    user: Key
    """A user's id, or an account's name."""


class Challenge(Somebody):
    kind: Key
    options: dict[str, Any] = Field(default_factory=dict)
    clock: TimeControl | None = None
    rated: bool = False
    seat: Count | Literal["random"] = 0
    """The challenger's."""
    takebacks: bool = False
    name: Title = ""
    id: NewId | None = None


class Block(Request):
    """Tells the dispatcher of a block. For services only."""

    user: Key
    by: Key
