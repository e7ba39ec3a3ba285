"""A bot is one function from a `Position` to a move. `hexzones bot` runs it."""

from hexzones.bot.position import Bot, Position

__all__ = ["Bot", "Position"]
