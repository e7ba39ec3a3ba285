"""Plays whichever move leaves it the highest score."""

from hexzones.bot import Position


def move(position: Position) -> str:
    me = position.mover
    return max(position.legal, key=lambda move: position.after(move).scores[me])
