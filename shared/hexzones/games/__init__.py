"""The rules of every game, and the interface that a new one implements."""

from hexzones.games.chance import chance
from hexzones.games.interface import (
    HIDDEN,
    Cell,
    Game,
    IllegalMove,
    Layout,
    MoveError,
    Options,
    Outcome,
    Played,
    UnreadableMove,
)
from hexzones.games.match import Match
from hexzones.games.registry import BadOptions, UnknownGame, installed_games, new_game

__all__ = [
    "HIDDEN",
    "BadOptions",
    "Cell",
    "Game",
    "IllegalMove",
    "Layout",
    "Match",
    "MoveError",
    "Options",
    "Outcome",
    "Played",
    "UnknownGame",
    "UnreadableMove",
    "chance",
    "installed_games",
    "new_game",
]
