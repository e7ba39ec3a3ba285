"""Connect four, on bitboards."""

from collections.abc import Mapping, Sequence
from math import tanh
from random import Random
from typing import Any, NamedTuple

from hexzones.games.boards import bits, square_cells, square_layout
from hexzones.games.interface import Cell, Game, IllegalMove, Layout, Options, UnreadableMove

# A column is six bits from the bottom up, and a spare one so that no line wraps into the next.
_SLOTS = square_cells(7, 6)
_NAME = {7 * x + 5 - y: name for name, (x, y) in _SLOTS.items()}
_BOTTOM = {letter: 1 << 7 * x for x, letter in enumerate("abcdefg")}
_COLUMN = {letter: bottom * 0b111111 for letter, bottom in _BOTTOM.items()}
_TOPS = [(letter, bottom << 5) for letter, bottom in _BOTTOM.items()]
_FULL = sum(_COLUMN.values())
_ODD_ROWS = sum(_BOTTOM.values()) * 0b010101
_CENTRE = _COLUMN["d"]
_MIDDLE = _COLUMN["c"] | _CENTRE | _COLUMN["e"]
_SHIFTS = (1, 6, 7, 8)


class Position(NamedTuple):
    first: int
    second: int
    turn: int | None


class Connect4(Game[Position, Options]):
    """Seat 0 starts.

    Move:   a column, `a` to `g`.
    Cell:   `{owner}`, from `a1` at the top left to `g6` at the bottom right.
    Info:   `{line: [name] | null}`, every disc that is part of a winning line.
    Layout: `square`. The slots are at y 1 to 6. Above them, at y 0, are cells `a` to `g` with
            `role: "column"`, which stay empty and are there to be clicked.
    """

    title = "Connect four"
    tagline = "Drop discs, line up four"
    rules = (
        "Take turns dropping a disc into a column. The first to have four in a row, across, down "
        "or diagonally, wins. A full board without one is a draw."
    )

    @property
    def max_plies(self) -> int:
        return len(_SLOTS)

    def start(self, rng: Random) -> Position:
        return Position(0, 0, 0)

    def turn(self, position: Position) -> int | None:
        return position.turn

    def legal(self, position: Position) -> Sequence[str]:
        if position.turn is None:
            return []
        filled = position.first | position.second
        return [letter for letter, top in _TOPS if not filled & top]

    def parse_move(self, text: str) -> str:
        move = text.strip().lower()
        if move not in _COLUMN:
            raise UnreadableMove("A move is a column from a to g.")
        return move

    def check(self, position: Position, move: str) -> None:
        if not _COLUMN[move] & ~(position.first | position.second):
            raise IllegalMove(f"Column {move} is full.")
        super().check(position, move)

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        first, second, mover = position
        filled = first | second
        disc = (filled + _BOTTOM[move]) & _COLUMN[move]
        own = (second if mover else first) | disc
        over = filled | disc == _FULL or _fours(own)
        if mover:
            return Position(first, own, None if over else 0)
        return Position(own, second, None if over else 1)

    def scores(self, position: Position) -> Sequence[int]:
        if position.turn is not None:
            return [0, 0]
        return [int(bool(_fours(discs))) for discs in (position.first, position.second)]

    def layout(self, position: Position) -> Layout:
        heads = [
            {"name": letter, "x": x, "y": 0, "role": "column"} for x, letter in enumerate(_COLUMN)
        ]
        slots = [{**cell, "y": cell["y"] + 1} for cell in square_layout(_SLOTS)["cells"]]
        return {"shape": "square", "cells": heads + slots}

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return self.diff(Position(0, 0, 0), position)

    def diff(self, before: Position, after: Position) -> Mapping[str, Cell]:
        added = (after.first ^ before.first, after.second ^ before.second)
        return {_NAME[slot]: {"owner": seat} for seat in (0, 1) for slot in bits(added[seat])}

    def info(self, position: Position) -> Mapping[str, Any]:
        won = _fours(position.first) | _fours(position.second) if position.turn is None else 0
        return {"line": [_NAME[slot] for slot in bits(won)] or None}

    def dump(self, position: Position) -> Any:
        return list(position)

    def load(self, dumped: Any) -> Position:
        return Position(*dumped)

    def evaluate(self, position: Position, seat: int) -> float:
        """Central discs, and open slots that would make four. When the board fills up, the first
        player is left the odd rows and the second the even ones, so those count for more."""
        first, second, _ = position
        free = _FULL ^ first ^ second
        lead = _promise(first, free, _ODD_ROWS) - _promise(second, free, ~_ODD_ROWS)
        return tanh((-lead if seat else lead) / 40)


def _fours(discs: int) -> int:
    """The discs that lie in a line of four."""
    found = 0
    for shift in _SHIFTS:
        pairs = discs & discs >> shift
        if starts := pairs & pairs >> 2 * shift:
            starts |= starts << shift
            found |= starts | starts << 2 * shift
    return found


def _promise(discs: int, free: int, own_rows: int) -> int:
    threats = 0
    for shift in _SHIFTS[1:]:
        before, after = discs << shift, discs >> shift
        threats |= before & discs << 2 * shift & (discs << 3 * shift | after)
        threats |= after & discs >> 2 * shift & (discs >> 3 * shift | before)
    threats &= free
    central = (discs & _MIDDLE).bit_count() + (discs & _CENTRE).bit_count()
    return central + 4 * threats.bit_count() + 5 * (threats & own_rows).bit_count()
