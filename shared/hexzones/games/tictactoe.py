"""Tic-tac-toe."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from hexzones.games.boards import square_cells, square_layout
from hexzones.games.interface import Cell, Game, IllegalMove, Layout, Options, UnreadableMove

_SQUARES = square_cells(3, 3)
_NAMES = list(_SQUARES)
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_MARKS = "XO"
_FREE = "."


class TicTacToe(Game[str, Options]):
    """Seat 0 is X and starts. A position is nine of `X`, `O` and `.`, in reading order.

    Move:   a square, as `b2`.
    Cell:   `{owner}`, from `a1` at the top left to `c3`.
    Info:   `{line: [name] | null}`, the three winning cells in reading order.
    Layout: `square`.
    """

    title = "Tic-tac-toe"
    tagline = "Three in a row"
    rules = (
        "Take turns marking a free square; X starts. The first to have three in a row, across, "
        "down or diagonally, wins. A full board without one is a draw."
    )

    @property
    def max_plies(self) -> int:
        return 9

    def start(self, rng: Random) -> str:
        return _FREE * 9

    def turn(self, position: str) -> int | None:
        free = position.count(_FREE)
        return None if not free or _line(position) else (9 - free) % 2

    def legal(self, position: str) -> Sequence[str]:
        if _line(position):
            return []
        return [name for name, mark in zip(_NAMES, position, strict=True) if mark == _FREE]

    def parse_move(self, text: str) -> str:
        move = text.strip().lower()
        if move not in _SQUARES:
            raise UnreadableMove("A move is a square from a1 to c3.")
        return move

    def check(self, position: str, move: str) -> None:
        if position[_NAMES.index(move)] != _FREE:
            raise IllegalMove(f"{move} is taken.")
        super().check(position, move)

    def apply(self, position: str, move: str, rng: Random) -> str:
        index, mark = _NAMES.index(move), _MARKS[(9 - position.count(_FREE)) % 2]
        return position[:index] + mark + position[index + 1 :]

    def scores(self, position: str) -> Sequence[int]:
        line = _line(position)
        return [int(line is not None and position[line[0]] == mark) for mark in _MARKS]

    def layout(self, position: str) -> Layout:
        return square_layout(_SQUARES)

    def cells(self, position: str) -> Mapping[str, Cell]:
        marks = zip(_NAMES, position, strict=True)
        return {name: {"owner": _MARKS.index(mark)} for name, mark in marks if mark != _FREE}

    def info(self, position: str) -> Mapping[str, Any]:
        line = _line(position)
        return {"line": line and [_NAMES[index] for index in line]}

    def dump(self, position: str) -> Any:
        return position

    def load(self, dumped: Any) -> str:
        return str(dumped)

    def evaluate(self, position: str, seat: int) -> float:
        """Level until it is won: the game is short enough to search to the end."""
        return 0.0


@cache
def _line(position: str) -> tuple[int, int, int] | None:
    for a, b, c in _LINES:
        if position[a] == position[b] == position[c] != _FREE:
            return a, b, c
    return None
