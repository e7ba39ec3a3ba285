"""The rules of every game, and the interface that a new one implements."""

from hexzones.games.chance import chance
from hexzones.games.interface import (
    Cell,
    Game,
    IllegalMove,
    Layout,
    MoveError,
    Options,
    Outcome,
    UnreadableMove,
)
from hexzones.games.match import Match
from hexzones.games.registry import BadOptions, UnknownGame, installed_games, new_game

__all__ = [
    "BadOptions",
    "Cell",
    "Game",
    "IllegalMove",
    "Layout",
    "Match",
    "MoveError",
    "Options",
    "Outcome",
    "UnknownGame",
    "UnreadableMove",
    "chance",
    "installed_games",
    "new_game",
]
