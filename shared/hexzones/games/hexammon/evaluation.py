"""How well each side stands in Hexammon, for computer players."""

from math import sqrt, tanh

from hexzones.games.boards import bits
from hexzones.games.hexammon.board import Board, Forces

# A castle is worth 1. Each step towards one must be worth less than arriving.
_UNITS = 0.12
_SITE = 0.45
_SIEGE = 0.7
_APPROACH = 0.12


def advantage(board: Board, forces: Forces, seat: int, rivals: list[int]) -> float:
    """From -1 to 1: a seat against its best rival and the rest of them, in equal parts."""
    sites = board.full & ~board.spread(board.spread(forces.castles))
    others = [_worth(board, forces, rival, sites) for rival in rivals]
    against = (max(others) + sum(others) / len(others)) / 2
    lead = _worth(board, forces, seat, sites) - against
    return tanh(lead / (2 + sqrt(len(board.names))))


def _worth(board: Board, forces: Forces, seat: int, sites: int) -> float:
    own = forces.armies[seat]
    worth = forces.castles_of(seat).bit_count() + _UNITS * sqrt(forces.strength(seat))
    field = own & ~forces.castles
    if not field:
        return worth
    enemies = sum(forces.armies) ^ own
    if sites := sites & ~board.spread(enemies):
        worth += _SITE * 3 / (3 + _distance(board, field, sites))
    targets = enemies & forces.castles
    sieges = (_siege(board, forces, field, castle) for castle in bits(targets))
    return worth + max(sieges, default=0)


def _siege(board: Board, forces: Forces, field: int, castle: int) -> float:
    """Progress against one castle: nearing its walls, closing the ring, wearing it down."""
    ring = board.adjacent[castle]
    progress = _SIEGE * (ring & field).bit_count() / ring.bit_count()
    if gaps := ring & ~field:
        reserves = field & ~ring
        return progress / 2 + (
            _APPROACH / (1 + _distance(board, reserves, gaps)) if reserves else 0
        )
    return progress + 0.3 / forces.units[castle]


def _distance(board: Board, cells: int, goals: int) -> int:
    steps = 0
    while not cells & goals:
        cells = board.spread(cells)
        steps += 1
    return steps
