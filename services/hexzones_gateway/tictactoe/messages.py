"""What the rooms' client is sent. Players go by their numbers, 1 and 2, and 0 is nobody."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class Player(TypedDict):
    name: str
    symbol: str
    number: int
    hasTurn: bool
    restartingRequest: bool


class OtherPlayer(TypedDict):
    otherPlayer: Player | None


class LastMove(TypedDict):
    playerNumber: int
    coord: list[int | None]
    date: str


class GameStatus(TypedDict):
    board: list[list[int]]
    lastMove: LastMove


class GameOverStatus(TypedDict):
    isOver: bool
    isWinner: bool
    isDraw: bool
    winnerCase: int
    winnerPlayerNumber: int


class Board(TypedDict):
    players: list[Player]
    gameStatus: GameStatus


class Entered(Board):
    playerNumber: int
    isYourTurn: bool
    invitationUrl: NotRequired[str]


class BadName(TypedDict):
    message: str
    inputNotValid: Literal[True]


class Polled(Board):
    gameOverStatus: GameOverStatus


class Moved(Polled):
    playerNumber: int


class Blocked(TypedDict):
    blocked: Literal[True]


class Poll(TypedDict):
    room: Polled | Blocked | None
