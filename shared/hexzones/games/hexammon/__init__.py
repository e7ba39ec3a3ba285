"""Hexammon: a war of castles for two or four, with dice."""

from hexzones.games.hexammon.options import HexammonOptions
from hexzones.games.hexammon.rules import Hexammon

__all__ = ["Hexammon", "HexammonOptions"]
