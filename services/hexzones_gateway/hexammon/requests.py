"""The arguments of Hexammon's procedures, in the order of its signatures."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from hexzones.protocol.fields import Count, Key, Request
from hexzones_gateway.messages import Message


def _cell(text: str) -> str:
    row, _, column = text.partition(".")
    if not (text.isascii() and row.isdigit() and column.isdigit()):
        raise ValueError("it must be row.column, such as 1.2")
    return text


Coords = Annotated[str, Field(max_length=16), AfterValidator(_cell)]


class Player(Message):
    uuid: Key
    nickname: str = ""


class Create(Request):
    players: Annotated[list[Player], Field(max_length=4)]
    board_type: Literal["hex", "square"]
    number_of_rows: Count
    number_of_columns: Count


class Assault(Request):
    assaulter_army_coord: Coords
    attacked_castle_coords: Coords


class Attack(Request):
    assaulter_army_coord: Coords
    attacked_army_coords: Coords


class Build(Request):
    new_castle_coords: Coords


class Move(Request):
    source_army_coords: Coords
    target_army_coords: Coords
    number_of_units: Count


class AtCastle(Request):
    castle_coords: Coords


ACTIONS: dict[str, type[Request]] = {
    "assault": Assault,
    "attack": Attack,
    "build": Build,
    "move": Move,
    "replenish": AtCastle,
    "takeoff": AtCastle,
}
