"""The load behind `hexzones bench`: many games of random Othello at once."""

from hexzones.load.crowd import Crowd
from hexzones.load.tally import Figures, Tally

__all__ = ["Crowd", "Figures", "Tally"]
