"""Users as they appear on the wire, and the fixed ones that the computer plays as."""

import re
from typing import Literal, NotRequired, get_args

from typing_extensions import TypedDict

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

COMPUTER_ID = re.compile(rf"^computer({'|'.join(LEVELS)})([1-9][0-9]?)$")
DELETED_NAME = "Deleted user"


class User(TypedDict):
    id: str
    username: str
    guest: bool
    deleted: NotRequired[Literal[True]]
    """Nothing is left of them but the id. All such users have one name."""


def computer(level: str, number: int = 1) -> User:
    """A computer player. `number` tells apart several in one game."""
    name = f"Computer ({level})" if number == 1 else f"Computer {number} ({level})"
    return {"id": f"computer{level}{number}", "username": name, "guest": False}


def computer_level(user_id: str) -> str | None:
    """The level that this user plays at, or None for anyone but a computer."""
    match = COMPUTER_ID.fullmatch(user_id)
    return match[1] if match else None


def find_computer(user_id: str) -> User | None:
    match = COMPUTER_ID.fullmatch(user_id)
    return computer(match[1], int(match[2])) if match else None
