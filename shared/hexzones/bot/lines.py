"""The lines that a bot in any language is sent."""

import json
from typing import Any

from hexzones.bot.position import Position
from hexzones.games import Cell, Game
from hexzones.protocol.messages.games import State

_LONGEST_SECONDS = 24 * 86400
"""In milliseconds this still fits a 32-bit int. A game with no clock gets it too."""


def options(rules: Game[Any, Any]) -> dict[str, Any]:
    return dict(rules.options.model_dump(mode="json", by_alias=True))


def seating(rules: Game[Any, Any], seat: int) -> list[str]:
    return [f"seat {seat}", f"options {_json(options(rules))}"]


def turn(position: Position, state: State) -> list[str]:
    return [
        *(_cell(name, cell) for name, cell in position.cells.items()),
        *(f"legal {move}" for move in position.legal),
        f"state {_json(state)}",
        f"go {milliseconds(position)}",
    ]


def milliseconds(position: Position) -> int:
    return int(1000 * min(position.seconds_left, _LONGEST_SECONDS))


def over(winner: int | None, seat: int) -> str:
    return "over " + {seat: "win", None: "draw"}.get(winner, "loss")


def _cell(name: str, cell: Cell) -> str:
    owner = cell.get("owner")
    rest = (f"{key}={_json(value)}" for key, value in cell.items() if key != "owner")
    return " ".join(["cell", name, str(-1 if owner is None else owner), *rest])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=dict)
