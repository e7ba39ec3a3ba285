"""Names and layouts for the usual shapes of board."""

from collections.abc import Iterator, Mapping
from math import sqrt
from string import ascii_lowercase

from hexzones.games.interface import Layout

_HEX_STEP = sqrt(3) / 2


def square_name(column: int, row: int) -> str:
    """`a1` for column 0 and row 0, which is the top left."""
    return f"{ascii_lowercase[column]}{row + 1}"


def square_cells(columns: int, rows: int) -> dict[str, tuple[int, int]]:
    """Each cell's column and row by its name, in reading order."""
    return {square_name(x, y): (x, y) for y in range(rows) for x in range(columns)}


def square_layout(cells: Mapping[str, tuple[int, int]]) -> Layout:
    """Squares, from each one's column and row."""
    return _layout("square", cells)


def flat_hex_layout(cells: Mapping[str, tuple[int, int]]) -> Layout:
    """Flat-topped hexagons, from axial (q, r): q grows to the south-east, r to the south."""
    centres = {name: (0.75 * q, _HEX_STEP * (r + q / 2)) for name, (q, r) in cells.items()}
    return _layout("hex_flat", centres)


def pointy_hex_layout(cells: Mapping[str, tuple[int, int]]) -> Layout:
    """Pointy-topped hexagons, from axial (q, r): q grows to the east, r to the south-east."""
    centres = {name: (q + r / 2, _HEX_STEP * r) for name, (q, r) in cells.items()}
    return _layout("hex_pointy", centres)


def bits(mask: int) -> Iterator[int]:
    """The indexes of a bitboard's cells, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _layout(shape: str, centres: Mapping[str, tuple[float, float]]) -> Layout:
    left = min(x for x, _ in centres.values())
    top = min(y for _, y in centres.values())
    cells = [
        {"name": name, "x": round(x - left, 4), "y": round(y - top, 4)}
        for name, (x, y) in centres.items()
    ]
    return {"shape": shape, "cells": cells}
