"""What several kinds of message hold."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

Time = Annotated[str, Field(json_schema_extra={"format": "date-time"})]

Options = TypeAliasType("Options", Mapping[str, object])
"""A game's own options, with every default spelled out."""


class Empty(TypedDict):
    """The answer of a procedure that has nothing to tell."""


class Paged(TypedDict):
    next: str | None
    """Pass it as `after` for the next page. Null on the last."""


class TimePerGame(TypedDict):
    """In seconds."""

    initial: float
    increment: float


class TimePerMove(TypedDict):
    """In seconds."""

    perMove: float


TimeControl = TypeAliasType("TimeControl", TimePerGame | TimePerMove)
