"""A room as one of its players sees it, in the protocol's shapes. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hexzones.games.boards import square_cells
from hexzones_gateway.tictactoe import messages

KIND = "tictactoe"

_SQUARES = square_cells(3, 3)
_WINNER_CASES = ("a1 c1", "c1 c3", "a3 c3", "a1 a3", "b1 b3", "a2 c2", "c1 a3", "a1 c3")
"""Each line by its two ends."""
_EMPTY_SEAT: messages.Player = {
    "name": "",
    "symbol": "",
    "number": 0,
    "hasTurn": False,
    "restartingRequest": False,
}


class Mark(NamedTuple):
    square: str
    at: str


@dataclass(frozen=True)
class RoomView:
    """Players go by their numbers, 1 and 2."""

    number: int
    names: dict[int, str]
    first: int
    marks: Sequence[Mark]
    is_pending: bool = False
    """Whether the game still waits for the other player to join, or to restart."""
    is_over: bool = False
    line: Sequence[str] | None = None
    restarting: int | None = None
    is_blocked: bool = False

    @property
    def other(self) -> int:
        return 3 - self.number

    @property
    def turn(self) -> int:
        """After a game, the player who starts the next."""
        return self._mover(len(self.marks))

    @property
    def is_my_turn(self) -> bool:
        return self.turn == self.number and not self.is_over

    def up_to(self, plies: int) -> "RoomView":
        """Without a reply that came so fast that the client would not poll for it."""
        if len(self.marks) <= plies:
            return self
        return replace(self, marks=self.marks[:plies], is_over=False, line=None)

    def player(self, number: int) -> messages.Player | None:
        if number not in self.names:
            return None
        return {
            "name": self.names[number],
            "symbol": "XO"[number - 1],
            "number": number,
            "hasTurn": number == self.turn,
            "restartingRequest": number == self.restarting,
        }

    def on_entering(self) -> messages.Entered:
        return {**self._board(), "playerNumber": self.number, "isYourTurn": self.is_my_turn}

    def on_moving(self) -> messages.Moved:
        return {**self.on_polling(), "playerNumber": self.number}

    def on_polling(self) -> messages.Polled:
        line = self.line
        status: messages.GameOverStatus = {
            "isOver": self.is_over,
            "isWinner": bool(line),
            "isDraw": self.is_over and not line,
            "winnerCase": _WINNER_CASES.index(f"{line[0]} {line[-1]}") if line else 0,
            "winnerPlayerNumber": 3 - self.turn if line else 0,
        }
        return {**self._board(), "gameOverStatus": status}

    def _board(self) -> messages.Board:
        board = [[0] * 3 for _ in range(3)]
        last: messages.LastMove = {"playerNumber": 0, "coord": [None, None], "date": "null"}
        for ply, (square, at) in enumerate(self.marks):
            x, y = _SQUARES[square]
            board[y][x] = self._mover(ply)
            date = at.replace("+00:00", "Z")
            last = {"playerNumber": board[y][x], "coord": [y + 1, x + 1], "date": date}
        return {
            "players": [self.player(number) or _EMPTY_SEAT for number in (1, 2)],
            "gameStatus": {"board": board, "lastMove": last},
        }

    def _mover(self, ply: int) -> int:
        return 3 - self.first if ply % 2 else self.first
