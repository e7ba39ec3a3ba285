"""What clients are sent, by the name of its event. Players count from 1, and 0 is a draw."""

from typing import Literal, overload

from socketio import packet
from typing_extensions import TypedDict

Board = list[int] | list[list[int]]
Movement = int | tuple[int, int]


class AdminWelcome(TypedDict):
    game: str


class Refusal(TypedDict):
    status: int
    message: str


class RefusedEvent(Refusal):
    event: str


class Position(TypedDict):
    game_id: int
    player_turn_id: int
    board: Board


class Ready(Position):
    movementNumber: int


class Finish(Position):
    winner_turn_id: int


class Status(TypedDict):
    status: str


class PlayerRow(TypedDict):
    id: int
    user_name: str
    ranking: int
    wins: int
    loses: int
    draws: int
    available: bool


class Seats(TypedDict):
    player_1: PlayerRow
    player_2: PlayerRow


class GameRow(Seats):
    id: int
    date_time: str | None
    winner: PlayerRow | None
    status: Literal["ongoing", "finished"]


class FinishedGame(Seats):
    game_id: int
    movement_log: list[tuple[int, Movement]]
    winner_turn_id: int


@overload
def event(name: Literal["ok_signin"], /, *content: AdminWelcome) -> str: ...
@overload
def event(name: Literal["error_signin"], content: Refusal, /) -> str: ...
@overload
def event(name: Literal["refused"], content: RefusedEvent, /) -> str: ...
@overload
def event(name: Literal["ready"], content: Ready, /) -> str: ...
@overload
def event(name: Literal["finish"], content: Finish, /) -> str: ...
@overload
def event(name: Literal["tournament_status_changed"], content: Status, /) -> str: ...
@overload
def event(name: Literal["player_list_changed"], content: list[PlayerRow], /) -> str: ...
@overload
def event(name: Literal["game_list_changed"], content: list[GameRow], /) -> str: ...
@overload
def event(name: Literal["game_finished"], content: FinishedGame, /) -> str: ...
def event(name: str, /, *content: object) -> str:
    """All in ASCII, where the clients' many ways of counting a packet's length agree."""
    return str(packet.Packet(packet.EVENT, [name, *content]).encode())
