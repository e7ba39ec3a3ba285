"""Maps of flat-topped hexagons, in axial coordinates."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Self

Axial = tuple[int, int]

CLOCKWISE_FROM_NORTH = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


@dataclass(frozen=True, slots=True)
class Map:
    tiles: tuple[Axial, ...]
    neighbours: tuple[tuple[int, ...], ...] = field(compare=False, repr=False)
    """Each tile's neighbours by number, clockwise from north."""

    @classmethod
    def of(cls, places: Iterable[Axial]) -> Self:
        """Numbers the tiles by column, then from the top."""
        tiles = tuple(sorted(places))
        number = {tile: index for index, tile in enumerate(tiles)}
        neighbours = tuple(
            tuple(number[place] for place in _around(tile) if place in number) for tile in tiles
        )
        return cls(tiles, neighbours)


def random_map(size: int, rng: Random) -> Map:
    """Grows a connected map from one tile. A place that touches more tiles is likelier to be
    next, which keeps the map compact and still leaves it bays and lakes."""
    tiles = {(0, 0)}
    shore = _around((0, 0))
    while len(tiles) < size:
        place = shore.pop(rng.randrange(len(shore)))
        if place not in tiles:
            tiles.add(place)
            shore += _around(place)
    return Map.of(tiles)


def _around(tile: Axial) -> list[Axial]:
    return [(tile[0] + dq, tile[1] + dr) for dq, dr in CLOCKWISE_FROM_NORTH]


_CLASSIC_COLUMNS = {-1: (0, 1, 2), 0: (-1, 0, 1, 2), 1: (-1, 0, 1), 2: (-1, 0)}
CLASSIC = Map.of((q, r) for q, column in _CLASSIC_COLUMNS.items() for r in column)
