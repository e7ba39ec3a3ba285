"""Hexode's Game and ids, from our Room and State. Pure."""

import re
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from hexzones.games import Match, new_game
from hexzones.protocol.errors import NotFound
from hexzones.protocol.messages.games import State
from hexzones.protocol.messages.rooms import Room

View = dict[str, Any]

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


def game(room: Room, state: State | None) -> View:
    """`state` is None until the game has started."""
    shown, ids = state or _before_start(), [user["id"] for user in room["players"]]
    tiles = []
    for place in shown["layout"]["cells"]:
        cell = shown["cells"].get(place["name"])
        owner, units = (ids[cell["owner"]], cell["units"]) if cell else (None, 0)
        tiles.append({"id": int(place["name"]), "ownerId": owner, "units": units})
    hands = zip(ids, shown["info"]["units"], strict=False)
    return {
        "id": room["id"].replace("-", ""),
        "name": room["name"],
        "restricted": room["locked"],
        "currentPlayerId": state and ids[state["turn"] or 0],
        "currentRound": shown["info"]["round"],
        "createdAt": milliseconds(room["createdAt"]),
        "board": {"tiles": tiles},
        "players": [{"id": user, "units": units} for user, units in hands],
    }


@cache
def _before_start() -> View:
    rules = new_game(KIND, OPTIONS)
    position = Match.start(rules, "").position
    return {"layout": rules.layout(position), "cells": {}, "info": rules.info(position)}
