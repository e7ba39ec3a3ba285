"""The base of every request, and the kinds of argument that several of them take."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from hexzones.protocol import limits

SECOND_NAME_OF_OPTIONS = "gameOptions"
"""Autobahn-Python's `call` keeps the keyword `options` for itself."""

_UUID4 = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Request(BaseModel):
    """A procedure's arguments, in the order that they take by position."""

    model_config = ConfigDict(
        frozen=True, strict=True, extra="forbid", alias_generator=to_camel, defer_build=True
    )


def is_id(text: str) -> bool:
    return _UUID4.fullmatch(text) is not None


def _new_id(text: str) -> str:
    if not is_id(text):
        raise ValueError("it must be a lower-case UUIDv4")
    return text


def _one_line(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("it must be one line, without control characters")
    return text.strip()


def _time_control(clock: dict[str, Any]) -> dict[str, Any]:
    if set(clock) not in ({"perMove"}, {"initial"}, {"initial", "increment"}):
        raise ValueError("it must be null, {initial, increment} or {perMove}, in seconds")
    for name, seconds in clock.items():
        least = 0 if name == "increment" else 0.1
        if type(seconds) not in (int, float) or not least <= seconds <= limits.CLOCK_SECONDS:
            raise ValueError(f"{name} must be from {least} to {limits.CLOCK_SECONDS} seconds")
    whole = {name: int(value) if value % 1 == 0 else value for name, value in clock.items()}
    if "perMove" in whole:
        return whole
    return {"initial": whole["initial"], "increment": whole.get("increment", 0)}


NewId = Annotated[str, AfterValidator(_new_id)]
"""An id that a caller picks, so that it can repeat the call."""
Key = Annotated[str, Field(min_length=1, max_length=128)]
"""An id, kind or cursor to look up."""
Title = Annotated[str, Field(max_length=limits.ROOM_NAME), AfterValidator(_one_line)]
Secret = Annotated[str, Field(max_length=limits.PASSWORD)]
Count = Annotated[int, Field(ge=0, le=2**31)]
TimeControl = Annotated[dict[str, Any], AfterValidator(_time_control)]
