"""A Hexzones bot for any game. What it prints is shown as it plays."""

import random

from hexzones.bot import Position


def move(position: Position) -> str:
    """Takes a win if there is one, and else plays at random."""
    me = position.mover
    winning = [move for move in position.legal if position.after(move).winner == me]
    return random.choice(winning or position.legal)
