"""Hexzones: place units on a map of hexagons, and convert weaker neighbours."""

from hexzones.games.hexzones.options import HexzonesOptions
from hexzones.games.hexzones.rules import Hexzones

__all__ = ["Hexzones", "HexzonesOptions"]
