"""Draws any game's board as text, from its layout and cells alone."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from hexzones.games import Cell, Game

_MARKS = "XOYZABCDEFGH"
_PIECES = {"king": "K", "queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "pawn": "p"}
_GRID_NAME = re.compile(r"([a-z])([0-9]+)")


def mark(seat: int) -> str:
    return _MARKS[seat % len(_MARKS)]


def diagram(game: Game[Any, Any], position: Any) -> list[str]:
    """A cell shows its owner's mark, a piece's letter, its numbers, and `*` for any flag.

    Hands and piles are listed instead, and a game with no cells shows its text.
    """
    layout, cells = game.layout(position), game.cells(position)
    spots = layout["cells"]
    if not spots:
        return str(game.info(position).get("text", "")).splitlines()
    if cells and all("cards" in cell for cell in cells.values()):
        return [f"{name}: {' '.join(map(str, cell['cards']))}" for name, cell in cells.items()]
    symbols = {spot["name"]: _symbol(spot, cells.get(spot["name"])) for spot in spots}
    width = max(map(len, symbols.values()))
    # Hexagons stand half or three quarters of a cell apart, which must be whole characters.
    scale = {"hex_pointy": 2 * (width // 2 + 1), "hex_flat": (width + 1) / 0.75}.get(
        layout["shape"], width + 1
    )
    left = min(spot["x"] for spot in spots)
    rows: defaultdict[float, dict[int, str]] = defaultdict(dict)
    for spot in spots:
        rows[round(spot["y"], 2)][round((spot["x"] - left) * scale)] = spot["name"]
    names = [rows[y] for y in sorted(rows)]
    lines = [_line({at: symbols[name] for at, name in row.items()}) for row in names]
    return _with_coordinates(lines, names)


def _symbol(spot: Mapping[str, Any], cell: Cell | None) -> str:
    match spot.get("role"), cell:
        case "column", _:
            return str(spot["name"])
        case "dot", _:
            return "+"
        case "line" | "box", None:
            return " "
        case "line", _:
            return "|" if spot["y"] % 2 else "-"
    if cell is None:
        return "."
    details = [value for key, value in cell.items() if key != "owner"]
    numbers = "/".join(str(value) for value in details if type(value) is int)
    flag = "*" if any(value is True for value in details) else ""
    owner = "#" if cell.get("owner") is None else mark(cell["owner"])
    return owner + _PIECES.get(str(cell.get("piece")), "") + numbers + flag


def _line(texts: Mapping[int, str]) -> str:
    line = ""
    for at in sorted(texts):
        line = line.ljust(at) + texts[at]
    return line.rstrip()


def _with_coordinates(lines: list[str], names: list[dict[int, str]]) -> list[str]:
    """Adds letters above and numbers beside a board whose cells are named like `a1`."""
    labels = []
    for row in names:
        found = [_GRID_NAME.fullmatch(name) for name in row.values()]
        numbers = {name[2] if name else "" for name in found}
        if len(numbers) > 1 or "" in numbers:
            return lines
        labels.append(numbers.pop())
    letters = _line({at: name[0] for at, name in names[0].items()})
    margin = max(map(len, labels))
    rows = zip(["", *labels], [letters, *lines], strict=True)
    return [f"{label:>{margin}} {line}" for label, line in rows]
