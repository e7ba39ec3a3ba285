"""Hexode's Game and ids, from our Room and State. Pure."""

import re
from datetime import datetime
from functools import cache
from typing import cast
from uuid import UUID

from hexzones.games import Match, new_game
from hexzones.protocol.errors import NotFound
from hexzones.protocol.messages.games import Cells, Info, Layout, State
from hexzones.protocol.messages.rooms import Room
from hexzones_gateway.hexode.messages import Game, Tile

KIND = "hexzones"
OPTIONS = {"map": "classic", "bonus": 0}


def no_such_game() -> NotFound:
    return NotFound("There is no such game, or it is over.")


def our_id(text: str) -> str:
    """Hexode's ids are alphanumeric, so they are ours without the hyphens."""
    if not re.fullmatch(r"[0-9a-f]{32}", text.replace("-", "")):
        raise no_such_game()
    return str(UUID(text))


def milliseconds(moment: str) -> int:
    return round(datetime.fromisoformat(moment).timestamp() * 1000)


def is_original(room: Room) -> bool:
    """Whether the room plays by the rules that Hexode's clients know."""
    return bool(room["kind"] == KIND and OPTIONS.items() <= room["options"].items())


def game(room: Room, state: State | None) -> Game:
    """`state` is None until the game has started."""
    layout, cells, info = (state["layout"], state["cells"], state["info"]) if state else _start()
    ids = [user["id"] for user in room["players"]]
    tiles: list[Tile] = []
    for place in layout["cells"]:
        cell = cells.get(place["name"])
        owner, units = (ids[cell["owner"]], cell["units"]) if cell else (None, 0)
        tiles.append({"id": int(place["name"]), "ownerId": owner, "units": units})
    hands = zip(ids, info["units"], strict=False)
    return {
        "id": room["id"].replace("-", ""),
        "name": room["name"],
        "restricted": room["locked"],
        "currentPlayerId": ids[state["turn"] or 0] if state else None,
        "currentRound": info["round"],
        "createdAt": milliseconds(room["createdAt"]),
        "board": {"tiles": tiles},
        "players": [{"id": user, "units": units} for user, units in hands],
    }


@cache
def _start() -> tuple[Layout, Cells, Info]:
    rules = new_game(KIND, OPTIONS)
    position = Match.start(rules, "").position
    return cast(Layout, rules.layout(position)), {}, dict(rules.info(position))
