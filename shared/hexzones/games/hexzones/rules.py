"""The rules of Hexzones."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from math import tanh
from random import Random
from typing import Any, NamedTuple

from hexzones.games.boards import flat_hex_layout
from hexzones.games.hexzones.maps import CLASSIC, Map, random_map
from hexzones.games.hexzones.options import HexzonesOptions
from hexzones.games.interface import Cell, Game, IllegalMove, Layout, UnreadableMove

AMOUNTS = (1, 2, 3, 4, 5, 6)

_MOVE = re.compile(r"([0-9]{1,3}) ?: ?([0-9]{1,3})")


class Hand(NamedTuple):
    amounts: tuple[int, ...]
    """What may be placed next, smallest first."""
    units: int


class Position(NamedTuple):
    map: Map
    tiles: tuple[int, ...]
    """Units on each tile: above 0 for seat 0, below 0 for seat 1."""
    hands: tuple[Hand, Hand]
    turns: int
    """Turns gone by, skipped ones included."""


class Hexzones(Game[Position, HexzonesOptions]):
    """Seat 0 starts, and its score includes the bonus.

    Move:   `tile:units`, as `7:5`. Only the part before the colon names a cell.
    Cell:   `{owner, units}`, named by its number from `0`.
    Info:   `{hands: [[amount]], units: [int], round, rounds, bonus, points, reach}`. By seat,
            `hands` is the amounts that may be placed, `units` is what is left to place and
            `points` is the score as `{tiles, units, bonus}`. `round` is from 1. `reach` is
            `{free tile: {neighbour: least amount}}`: what the seat to move would take or feed.
    Layout: `hex_flat`, with `clicks: 1`: a move holds one cell's name.
    """

    title = "Hexzones"
    tagline = "Place units, take tiles"
    rules = (
        "Take turns placing 1 to 6 units on a free tile; on the classic map, each amount only "
        "once. Adjacent enemy tiles with fewer units become yours. Then your new tile gives one "
        "unit to each neighbour you already held, clockwise from north, keeping at least one. "
        "Each tile you hold at the end scores a point, and so does each unit on it. The first "
        "player gets a bonus, because the last placement is worth a lot."
    )
    options_model = HexzonesOptions

    def __init__(self, options: HexzonesOptions, *, rules_version: int | None = None) -> None:
        super().__init__(options, rules_version=rules_version)
        self._classic = options.map == "classic"
        self._rounds = len(AMOUNTS) if self._classic else options.rounds

    @property
    def max_plies(self) -> int:
        return 2 * self._rounds

    def start(self, rng: Random) -> Position:
        if self._classic:
            board, hand = CLASSIC, Hand(AMOUNTS, sum(AMOUNTS))
        else:
            units = self.options.units
            board, hand = random_map(self.options.tiles, rng), Hand(AMOUNTS[:units], units)
        return Position(board, (0,) * len(board.tiles), (hand, hand), 0)

    def turn(self, position: Position) -> int | None:
        seat = position.turns % 2
        return seat if position.turns < 2 * self._rounds and position.hands[seat].units else None

    def legal(self, position: Position) -> Sequence[str]:
        seat = self.turn(position)
        if seat is None:
            return []
        amounts = position.hands[seat].amounts
        moves: list[str] = []
        for tile, units in enumerate(position.tiles):
            if not units:
                moves += _placements(tile, amounts)
        return moves

    def parse_move(self, text: str) -> str:
        found = _MOVE.fullmatch(super().parse_move(text))
        if not found:
            raise UnreadableMove("A move is a tile and a number of units, as 7:5.")
        return f"{int(found[1])}:{int(found[2])}"

    def check(self, position: Position, move: str) -> None:
        seat = self.turn(position)
        if seat is None:
            raise IllegalMove("The game is over.")
        tile, amount = map(int, move.split(":"))
        if tile >= len(position.tiles):
            raise IllegalMove(f"The tiles are 0 to {len(position.tiles) - 1}.")
        if position.tiles[tile]:
            raise IllegalMove(f"Tile {tile} is taken.")
        if amount not in AMOUNTS:
            raise IllegalMove("Place 1 to 6 units.")
        hand = position.hands[seat]
        if amount not in hand.amounts:
            if self._classic:
                raise IllegalMove(f"You have already played your {amount}.")
            raise IllegalMove(f"You have only {hand.units} left to place.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        board, before, hands, turns = position
        tile, amount = _read(move)
        seat = turns % 2
        sign = -1 if seat else 1
        tiles, kept = list(before), amount
        for neighbour in board.neighbours[tile]:
            units = before[neighbour] * sign
            if -amount < units < 0:
                tiles[neighbour] = -before[neighbour]
            elif units > 0 and kept > 1:
                tiles[neighbour] += sign
                kept -= 1
        tiles[tile] = kept * sign
        hand, other = _spend(hands[seat], amount, self._classic), hands[1 - seat]
        turns += 1 if other.units or not hand.units else 2
        return Position(board, tuple(tiles), (other, hand) if seat else (hand, other), turns)

    def scores(self, position: Position) -> Sequence[int]:
        first, second = self.options.bonus, 0
        for units in position.tiles:
            if units > 0:
                first += 1 + units
            elif units:
                second += 1 - units
        return [first, second]

    def layout(self, position: Position) -> Layout:
        places = {str(tile): place for tile, place in enumerate(position.map.tiles)}
        return {**flat_hex_layout(places), "clicks": 1}

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return {str(tile): _cell(units) for tile, units in enumerate(position.tiles) if units}

    def diff(self, before: Position, after: Position) -> Mapping[str, Cell | None]:
        old = before.tiles
        return {str(tile): _cell(new) for tile, new in enumerate(after.tiles) if new != old[tile]}

    def info(self, position: Position) -> Mapping[str, Any]:
        seat = self.turn(position)
        return {
            "hands": [list(hand.amounts) for hand in position.hands],
            "units": [hand.units for hand in position.hands],
            "round": min(position.turns // 2 + 1, self._rounds),
            "rounds": self._rounds,
            "bonus": self.options.bonus,
            "points": [
                _points([units for units in position.tiles if units > 0], self.options.bonus),
                _points([-units for units in position.tiles if units < 0], 0),
            ],
            "reach": {} if seat is None else _reach(position, seat),
        }

    def dump(self, position: Position) -> Any:
        dumped = {
            "tiles": list(position.tiles),
            "hands": [[list(hand.amounts), hand.units] for hand in position.hands],
            "turns": position.turns,
        }
        if not self._classic:
            dumped["map"] = [number for place in position.map.tiles for number in place]
        return dumped

    def load(self, dumped: Any) -> Position:
        board = CLASSIC
        if not self._classic:
            board = Map.of(zip(dumped["map"][::2], dumped["map"][1::2], strict=True))
        first, second = (Hand(tuple(amounts), units) for amounts, units in dumped["hands"])
        return Position(board, tuple(dumped["tiles"]), (first, second), dumped["turns"])

    def evaluate(self, position: Position, seat: int) -> float:
        """Tiles that can no longer be converted, and units that there is still time to place.
        A tile that can be converted counts a little against its holder."""
        tiles, (first, second) = position.tiles, position.hands
        left = 2 * self._rounds - position.turns
        in_hand = min(first.units, 6 * (left // 2)) - min(second.units, 6 * ((left + 1) // 2))
        lead = self.options.bonus + 2.0 * in_hand
        low, high = -max(first.amounts, default=0), max(second.amounts, default=0)
        for units, around in zip(tiles, position.map.neighbours, strict=True):
            if units:
                points = units + (1 if units > 0 else -1)
                exposed = low < units < high and 0 in map(tiles.__getitem__, around)
                lead += -0.2 * points if exposed else points
        return tanh((-lead if seat else lead) / 60)


def _cell(units: int) -> Cell:
    return {"owner": int(units < 0), "units": abs(units)}


def _points(held: Sequence[int], bonus: int) -> dict[str, int]:
    return {"tiles": len(held), "units": sum(held), "bonus": bonus}


def _reach(position: Position, seat: int) -> dict[str, dict[str, int]]:
    """For each free tile, the least amount there that changes each of its neighbours."""
    tiles, sign, most = position.tiles, -1 if seat else 1, max(position.hands[seat].amounts)
    reach: dict[str, dict[str, int]] = {}
    for tile, around in enumerate(position.map.neighbours):
        if tiles[tile]:
            continue
        fed = 0
        for neighbour in around:
            if units := tiles[neighbour] * sign:
                fed += units > 0
                least = 1 + (fed if units > 0 else -units)
                if least <= most:
                    reach.setdefault(str(tile), {})[str(neighbour)] = least
    return reach


@cache
def _placements(tile: int, amounts: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(f"{tile}:{amount}" for amount in amounts)


@cache
def _read(move: str) -> tuple[int, int]:
    tile, amount = move.split(":")
    return int(tile), int(amount)


@cache
def _spend(hand: Hand, amount: int, each_once: bool) -> Hand:
    left = hand.units - amount
    if each_once:
        return Hand(tuple(other for other in hand.amounts if other != amount), left)
    return Hand(AMOUNTS[:left], left)
