"""Othello, on bitboards."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import tanh
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import Field

from hexzones.games.boards import bits, square_cells, square_layout, square_name
from hexzones.games.interface import Cell, Game, IllegalMove, Layout, Options, UnreadableMove


class OthelloOptions(Options):
    size: Literal[4, 6, 8, 10] = Field(8, title="Board size", description="Squares along a side.")
    passes: bool = Field(
        True,
        title="Passes",
        description="A player with no move is passed. Without passes, that ends the game.",
    )


class Position(NamedTuple):
    black: int
    white: int
    turn: int | None
    moves: int
    """The squares where the seat to move may play."""
    passed: int | None = None


class _Board:
    """Each row has one spare bit after it, so that no shift wraps round an edge."""

    def __init__(self, size: int) -> None:
        stride, last = size + 1, size - 1
        self.squares = square_cells(size, size)
        self.bit = {name: 1 << y * stride + x for name, (x, y) in self.squares.items()}
        self.name = {bit.bit_length() - 1: name for name, bit in self.bit.items()}
        self.full = sum(self.bit.values())
        self.shifts = (1, stride - 1, stride, stride + 1)
        self.corners = [
            (self.at(x, y), self.at(x + dx, y + dy), self.at(x + dx, y) | self.at(x, y + dy))
            for x, dx in ((0, 1), (last, -1))
            for y, dy in ((0, 1), (last, -1))
        ]

    def at(self, x: int, y: int) -> int:
        return self.bit[square_name(x, y)]

    def moves(self, own: int, enemy: int) -> int:
        reached = 0
        for shift in self.shifts:
            run = own << shift & enemy
            while run:
                run <<= shift
                reached |= run
                run &= enemy
            run = own >> shift & enemy
            while run:
                run >>= shift
                reached |= run
                run &= enemy
        return reached & (self.full ^ own ^ enemy)

    def flips(self, own: int, enemy: int, placed: int) -> int:
        flipped = 0
        for shift in self.shifts:
            run, square = 0, placed << shift
            while square & enemy:
                run |= square
                square <<= shift
            if square & own:
                flipped |= run
            run, square = 0, placed >> shift
            while square & enemy:
                run |= square
                square >>= shift
            if square & own:
                flipped |= run
        return flipped


_board = cache(_Board)


class Othello(Game[Position, OthelloOptions]):
    """Seat 0 is black and starts.

    Move:   a square, as `f5`. A pass is automatic and is no move.
    Cell:   `{owner}`, named from `a1` at the top left.
    Info:   `{passed: seat | null}`, the seat that the last move left without a reply.
    Layout: `square`.
    """

    title = "Othello"
    tagline = "Trap discs and flip them"
    rules = (
        "Place a disc so that it traps a straight line of your opponent's discs against one of "
        "yours: the trapped discs flip to your colour. Black starts, and a player with no move "
        "passes. When neither can move, whoever has more discs wins."
    )
    options_model = OthelloOptions

    def __init__(self, options: OthelloOptions, *, rules_version: int | None = None) -> None:
        super().__init__(options, rules_version=rules_version)
        self._board = _board(options.size)

    @property
    def max_plies(self) -> int:
        return self.options.size**2 - 4

    def start(self, rng: Random) -> Position:
        at, high = self._board.at, self.options.size // 2
        low = high - 1
        black, white = at(low, high) | at(high, low), at(low, low) | at(high, high)
        return Position(black, white, 0, self._board.moves(black, white))

    def turn(self, position: Position) -> int | None:
        return position.turn

    def legal(self, position: Position) -> Sequence[str]:
        name = self._board.name
        return [name[index] for index in bits(position.moves)]

    def parse_move(self, text: str) -> str:
        move = text.strip().lower()
        if move not in self._board.bit:
            last = square_name(self.options.size - 1, self.options.size - 1)
            raise UnreadableMove(f"A move is a square from a1 to {last}.")
        return move

    def check(self, position: Position, move: str) -> None:
        square = self._board.bit[move]
        if square & (position.black | position.white):
            raise IllegalMove(f"{move} is taken.")
        if not square & position.moves:
            raise IllegalMove(f"A disc on {move} would flip nothing.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        board, mover = self._board, position.turn
        own, enemy = (position.white, position.black) if mover else (position.black, position.white)
        placed = board.bit[move]
        flipped = board.flips(own, enemy, placed)
        own |= placed | flipped
        enemy ^= flipped
        black, white, other = (enemy, own, 0) if mover else (own, enemy, 1)
        if replies := board.moves(enemy, own):
            return Position(black, white, other, replies)
        if self.options.passes and (again := board.moves(own, enemy)):
            return Position(black, white, mover, again, other)
        return Position(black, white, None, 0)

    def scores(self, position: Position) -> Sequence[int]:
        return [position.black.bit_count(), position.white.bit_count()]

    def layout(self, position: Position) -> Layout:
        return square_layout(self._board.squares)

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return self._discs(position.black, position.white)

    def diff(self, before: Position, after: Position) -> Mapping[str, Cell | None]:
        return self._discs(after.black & ~before.black, after.white & ~before.white)

    def info(self, position: Position) -> Mapping[str, Any]:
        return {"passed": position.passed}

    def dump(self, position: Position) -> Any:
        return [f"{position.black:x}", f"{position.white:x}", position.turn, position.passed]

    def load(self, dumped: Any) -> Position:
        black, white, turn, passed = int(dumped[0], 16), int(dumped[1], 16), dumped[2], dumped[3]
        own, enemy = (white, black) if turn else (black, white)
        moves = 0 if turn is None else self._board.moves(own, enemy)
        return Position(black, white, turn, moves, passed)

    def evaluate(self, position: Position, seat: int) -> float:
        """Mobility and corners, less the squares that give an open corner away."""
        board, black, white = self._board, position.black, position.white
        if position.turn:
            lead = board.moves(black, white).bit_count() - position.moves.bit_count()
        else:
            lead = position.moves.bit_count() - board.moves(white, black).bit_count()
        for corner, diagonal, sides in board.corners:
            if corner & black:
                lead += 12 + 2 * (sides & black).bit_count()
            elif corner & white:
                lead -= 12 + 2 * (sides & white).bit_count()
            else:
                lead += 5 * (bool(diagonal & white) - bool(diagonal & black))
                lead += 2 * ((sides & white).bit_count() - (sides & black).bit_count())
        return tanh((-lead if seat else lead) / 40)

    def _discs(self, black: int, white: int) -> dict[str, Cell]:
        name = self._board.name
        return {
            name[index]: {"owner": seat}
            for seat, discs in enumerate((black, white))
            for index in bits(discs)
        }
