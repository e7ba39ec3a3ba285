"""What Reversi's clients send and are sent, and their board, which is the mirror image of ours."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from hexzones.games.boards import square_cells, square_name
from hexzones.protocol.errors import Invalid
from hexzones.protocol.requests import Name
from hexzones.service.calls import parse
from hexzones_gateway.messages import Message, json_object

KIND = "othello"
OPTIONS = {"size": 8, "passes": False}

_LAST = 7
_SQUARES = square_cells(8, 8)

Line = Annotated[int, Field(ge=0, le=_LAST)]


class ConnectRandomly(Message):
    username: Name


class Prepare(Message):
    username: Name


class ConnectById(Message):
    opponent_id: str


class Move(Message):
    row: Line
    col: Line

    @property
    def square(self) -> str:
        return square_name(_LAST - self.col, self.row)


class GameEnd(Message):
    pass


_TYPES: dict[str, type[Message]] = {
    "connectRandomly": ConnectRandomly,
    "prepareCustomConnection": Prepare,
    "connectViaOpponentId": ConnectById,
    "move": Move,
    "gameEnd": GameEnd,
}


class Connected(TypedDict):
    type: Literal["connection"]
    clientId: str


class Paired(TypedDict):
    type: Literal["pairSuccess"]
    opponentId: str
    opponentName: str
    first: str


class Moved(TypedDict):
    type: Literal["move"]
    row: int
    col: int


class Ended(TypedDict):
    type: Literal["gameEnd"]


class Unpaired(TypedDict):
    type: Literal["unpair"]
    opponentId: str


class Refusal(TypedDict):
    type: Literal["error", "pairError"]
    message: NotRequired[str]


Sent = Connected | Paired | Moved | Ended | Unpaired | Refusal


def read(data: str | bytes) -> Message:
    fields = json_object(data)
    name = fields.get("type")
    if not isinstance(name, str) or name not in _TYPES:
        raise Invalid(f"A message's 'type' is one of {', '.join(_TYPES)}.")
    return parse(_TYPES[name], (), fields)


def echo(square: str) -> Moved:
    x, y = _SQUARES[square]
    return {"type": "move", "row": y, "col": _LAST - x}
