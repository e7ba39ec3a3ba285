"""The board of Hexammon, and what stands on it. Sets of cells are bitboards."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from hexzones.games.boards import bits, pointy_hex_layout, square_layout
from hexzones.games.interface import Layout

_HEX = ((-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1))
_SQUARE = (*_HEX, (-1, 1), (1, -1))


class Board:
    """Cells are numbered in reading order."""

    def __init__(self, shape: str, rows: int, columns: int) -> None:
        self.shape = shape
        self.places = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
        self.names = [f"{r}.{c}" for r, c in self.places]
        self.index = {name: cell for cell, name in enumerate(self.names)}
        self.full = (1 << rows * columns) - 1
        homes = (f"1.{columns}", f"{rows}.1", "1.1", f"{rows}.{columns}")
        self.homes = [self.index[name] for name in homes]
        steps = _HEX if shape == "hex" else _SQUARE
        bit = {place: 1 << cell for cell, place in enumerate(self.places)}
        self.adjacent = [
            sum(bit.get((r + dr, c + dc), 0) for dr, dc in steps) for r, c in self.places
        ]
        self.within_two = [
            reduce(or_, (self.adjacent[cell] for cell in bits(ring)), ring)
            for ring in self.adjacent
        ]
        self._columns = columns
        self._not_first = sum(cell for (_, c), cell in bit.items() if c > 1)
        self._not_last = sum(cell for (_, c), cell in bit.items() if c < columns)

    def spread(self, cells: int) -> int:
        """The cells and all their neighbours."""
        east, west = (cells & self._not_last) << 1, (cells & self._not_first) >> 1
        row = cells | east | west
        down, up = (cells | east, cells | west) if self.shape == "hex" else (row, row)
        return (row | down << self._columns | up >> self._columns) & self.full

    def layout(self) -> Layout:
        places = zip(self.names, self.places, strict=True)
        if self.shape == "hex":
            return pointy_hex_layout({name: (c - r, r) for name, (r, c) in places})
        return square_layout({name: (c, r) for name, (r, c) in places})


board_of = lru_cache(maxsize=32)(Board)


class Forces(NamedTuple):
    armies: tuple[int, ...]
    """Each seat's cells."""
    units: tuple[int, ...]
    """The units on each cell."""
    castles: int

    def owner(self, cell: int) -> int | None:
        for seat, cells in enumerate(self.armies):
            if cells >> cell & 1:
                return seat
        return None

    def strength(self, seat: int) -> int:
        return sum(self.units[cell] for cell in bits(self.armies[seat]))

    def castles_of(self, seat: int) -> int:
        return self.armies[seat] & self.castles

    def besieged(self, board: Board) -> int:
        """The castles whose every neighbour holds an army that is not their owner's."""
        occupied, found = sum(self.armies), 0
        for own in self.armies:
            relief = ~occupied | own
            for cell in bits(own & self.castles):
                if not board.adjacent[cell] & relief:
                    found |= 1 << cell
        return found
