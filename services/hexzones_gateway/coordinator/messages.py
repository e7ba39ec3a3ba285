"""What clients send. They send numbers as text too, and fields that nobody reads."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid

_DIGITS = re.compile(r"\s*([0-9]{1,16})(\.0*)?\s*")


def number(value: Any) -> int | None:
    """A whole number from 0, however it was sent."""
    if type(value) in (int, float) and 0 <= value < 2**53 and value % 1 == 0:
        return int(value)
    found = _DIGITS.fullmatch(value) if isinstance(value, str) else None
    return int(found[1]) if found else None


def game_number(game_id: str) -> int:
    """A game's id as this protocol has it: the first 48 bits, which are all random."""
    return int(game_id.replace("-", "")[:12], 16)


Number = Annotated[int, BeforeValidator(number)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)


class SignIn(Message):
    user_name: Annotated[str, Field(min_length=1, max_length=64)]
    tournament_id: Number
    user_role: Literal["player", "admin", "viewer"] = "player"
    user_password: Annotated[str, Field(max_length=limits.PASSWORD)] | None = None


class Unstuck(Message):
    tournament_id: Number
    game_id: Number
    winner_turn_id: Annotated[Number, Field(le=2)]


M = TypeVar("M", bound=Message)


def read(model: type[M], data: object) -> M:
    if not isinstance(data, dict):
        raise Invalid(f"Send an object with {', '.join(model.model_fields)}.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        raise Invalid(f"Bad {fault['loc'][0]}: {fault['msg'].lower()}.") from None
