"""A game's declared appearance, as clients get it."""

from hexzones.games import optional
from hexzones.games.appearance import Appearance, CardTable, Chequered, Lined, Tinted
from hexzones.protocol.messages import appearance as messages
from hexzones.protocol.requests import Variant
from hexzones.service.calls import Caller
from hexzones.service.rules import faulty_rules, rules_for


async def appearance_of(caller: Caller, request: Variant) -> messages.Appearance:
    game = rules_for(request.kind, request.options)
    try:
        return message(optional.appearance_of(game))
    except Exception as error:
        raise faulty_rules(request.kind, error) from None


def message(declared: Appearance | None) -> messages.Appearance:
    appearance = declared or Appearance()
    sent: messages.Appearance = {
        "declared": declared is not None,
        "seats": [{"name": s.name, "colour": s.colour, "at": s.at} for s in appearance.seats],
        "ground": _ground(appearance.ground),
        "coordinates": appearance.coordinates,
        "pieces": {
            key: {"name": piece.name or key, "images": list(piece.images)}
            for key, piece in appearance.pieces.items()
        },
        "slides": appearance.slides,
        "choices": {
            key: {"label": choice.label, "piece": choice.piece}
            for key, choice in appearance.choices.items()
        },
        "facts": dict(appearance.facts),
        "showsScores": appearance.shows_scores,
    }
    if appearance.cards:
        sent["cards"] = _card_table(appearance.cards)
    return sent


def _card_table(table: CardTable) -> messages.CardTableStyle:
    return {
        "hands": list(table.hands),
        "piles": [
            {"cell": cell, "name": pile.name, "seat": pile.seat, "spread": pile.spread}
            for cell, pile in table.piles.items()
        ],
        "colour": table.colour,
    }


def _ground(ground: Chequered | Lined | Tinted) -> messages.Ground:
    match ground:
        case Chequered(light, dark):
            return {"type": "chequered", "light": light, "dark": dark}
        case Lined(colour, line, stars):
            return {"type": "lined", "colour": colour, "line": line, "stars": list(stars)}
        case Tinted(tint, cells):
            return {"type": "tinted", "colour": tint, "cells": dict(cells)}
