"""Reads the optional members of a game whose names a plug-in may have given to something else.

A plug-in can be older than such a member, and have a helper or a field of the same name. What does
not have the member's shape is taken for that, and left alone.
"""

from collections.abc import Sequence
from functools import lru_cache
from inspect import signature
from typing import Any

from hexzones.games.appearance import Appearance
from hexzones.games.interface import Game


def tagline_of(game: Game[Any, Any]) -> str:
    return game.tagline if isinstance(game.tagline, str) else ""


def appearance_of(game: Game[Any, Any]) -> Appearance | None:
    return game.appearance if isinstance(game.appearance, Appearance) else None


def ending_of(game: Game[Any, Any], position: Any) -> str | None:
    ending = game.ending(position) if _overrides(game.__class__, "ending") else None
    return ending if isinstance(ending, str) else None


def name_of(game: Game[Any, Any], position: Any, move: str) -> str:
    name = game.name_move(position, move) if _overrides(game.__class__, "name_move") else move
    return name if isinstance(name, str) else move


def movers_of(game: Game[Any, Any], position: Any) -> Sequence[int]:
    return game.movers(position) if game.is_simultaneous else Game.movers(game, position)


@lru_cache(maxsize=1024)
def _overrides(rules: type, name: str) -> bool:
    own, usual = getattr(rules, name), getattr(Game, name)
    try:
        signature(own).bind(*signature(usual).parameters)
    except (TypeError, ValueError):
        return False
    return own is not usual
