"""Computer players for any game, through the game interface alone."""

from hexzones.ai.levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
