"""What Hexode's clients are sent."""

from typing import Literal

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Empty


class Token(TypedDict):
    token: str


class NewUser(Token):
    id: str
    username: str
    createdAt: int


class Tile(TypedDict):
    id: int
    ownerId: str | None
    units: int


class Board(TypedDict):
    tiles: list[Tile]


class Player(TypedDict):
    id: str
    units: int


class Game(TypedDict):
    id: str
    name: str
    restricted: bool
    currentPlayerId: str | None
    currentRound: int
    createdAt: int
    board: Board
    players: list[Player]


class Move(TypedDict):
    tileId: int
    units: int
    userId: str


class Disconnect(TypedDict):
    userId: str
    tileId: str
    """The user again: the protocol's description calls the field this."""


class Event(TypedDict):
    name: Literal["start", "move", "disconnect"]
    params: Empty | Move | Disconnect


class Refusal(TypedDict):
    error: str


Sent = Event | Refusal
