"""Hex: join your two sides of the board."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from hexzones.games import Cell, Game, Layout, Options
from hexzones.games.boards import pointy_hex_layout, square_cells

NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))


class HexOptions(Options):
    size: int = Field(7, ge=3, le=11, title="Board size", description="Cells along a side.")


class Position(NamedTuple):
    stones: tuple[str, ...]
    """In the order played, so seat 0 has every other one."""
    winner: int | None = None


class Hex(Game[Position, HexOptions]):
    title = "Hex"
    tagline = "Join your two sides"
    rules = (
        "Take turns placing a stone on a free cell. The first player wins by joining the top and "
        "bottom edges with a chain of stones, the second by joining the left and right."
    )
    options_model = HexOptions

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        return square_cells(self.options.size, self.options.size)

    @property
    def max_plies(self) -> int:
        return len(self.places)

    def start(self, rng: Random) -> Position:
        return Position(())

    def turn(self, position: Position) -> int | None:
        return len(position.stones) % 2 if position.winner is None else None

    def legal(self, position: Position) -> Sequence[str]:
        if position.winner is not None:
            return []
        taken = set(position.stones)
        return [name for name in self.places if name not in taken]

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        seat = len(position.stones) % 2
        unjoined = {self.places[name] for name in position.stones[seat::2]}
        chain = [self.places[move]]
        for q, r in chain:
            touching = unjoined.intersection([(q + dq, r + dr) for dq, dr in NEIGHBOURS])
            unjoined -= touching
            chain += touching
        lines_crossed = {q if seat else r for q, r in chain}
        won = len(lines_crossed) == self.options.size
        return Position((*position.stones, move), seat if won else None)

    def scores(self, position: Position) -> Sequence[int]:
        return [int(position.winner == seat) for seat in (0, 1)]

    def layout(self, position: Position) -> Layout:
        return pointy_hex_layout(self.places)

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return {name: {"owner": ply % 2} for ply, name in enumerate(position.stones)}

    def dump(self, position: Position) -> Any:
        return [list(position.stones), position.winner]

    def load(self, dumped: Any) -> Position:
        return Position(tuple(dumped[0]), dumped[1])
