"""How well each side stands in Hexammon, for computer players."""

from math import sqrt, tanh

from hexzones.games.boards import bits
from hexzones.games.hexammon.board import Board, Forces

# A castle is worth 1. Each step towards one must be worth less than arriving.
_UNITS = 0.3
_SITE = 0.7
_RING = 0.3
_SIEGE = 0.5
_APPROACH = 0.03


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
    if sites and (sites := sites & ~board.spread(enemies)):
        worth += _SITE * 4 / (4 + _distance(board, field, sites))
    siege = 0.0
    for castle in bits(enemies & forces.castles):
        siege = max(siege, _siege(board, forces, field, castle))
    return worth + siege


def _siege(board: Board, forces: Forces, field: int, castle: int) -> float:
    """Progress against one castle: nearing its walls, closing the ring, wearing it down."""
    ring = board.adjacent[castle]
    gaps, reserves = ring & ~field, field & ~ring
    if not gaps:
        return _RING + _SIEGE * (1 + 1 / sqrt(forces.units[castle])) / 2
    near = 0.0
    if reserves:
        near = _APPROACH * (1 - _distance(board, reserves, gaps) / 10)
    return near + _RING * (1 - gaps.bit_count() / ring.bit_count()) ** 2


def _distance(board: Board, cells: int, goals: int) -> int:
    steps = 0
    while not cells & goals:
        cells = board.spread(cells)
        steps += 1
    return steps
