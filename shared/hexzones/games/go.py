"""Go, on bitboards: area scoring, positional superko and no suicide."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import tanh
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import Field

from hexzones.games import Cell, Game, IllegalMove, Layout, Options, UnreadableMove
from hexzones.games.appearance import Appearance, Choice, Lined, Piece, Seat
from hexzones.games.boards import bits, square_layout

KOMI = 7.5
PASS = "pass"
COLUMNS = "abcdefghjklmnopqrst"

_SEATS = (Seat("Black", "#16171a"), Seat("White", "#fafafa"))
_STARS = {9: "c3 g3 e5 c7 g7", 13: "d4 k4 g7 d10 k10", 19: "d4 k4 q4 d10 k10 q10 d16 k16 q16"}
_STONE = """
    <radialGradient id="shadow"><stop offset=".8" stop-opacity=".5"/>
        <stop offset="1" stop-opacity="0"/></radialGradient>
    <radialGradient id="light" cx=".35" cy=".3" r=".75"><stop stop-color="{}"/>
        <stop offset=".5" stop-color="{}"/><stop offset="1" stop-color="{}"/></radialGradient>
    <circle cx="52" cy="53" r="49" fill="url(#shadow)"/>
    <circle cx="49.5" cy="49.5" r="47" fill="url(#light)"/>
"""
_STONES = Piece(
    [_STONE.format("#6a6c70", "#222326", "#050505"), _STONE.format("#fff", "#f1f0ec", "#b9b7b0")]
)


class GoOptions(Options):
    size: Literal[9, 13, 19] = Field(9, title="Board size", description="Lines along a side.")


class Position(NamedTuple):
    stones: tuple[int, int]
    """By seat."""
    moves: tuple[str, ...]
    seen: frozenset[tuple[int, int]]
    """Every `stones` so far."""
    captures: tuple[int, int] = (0, 0)


class _Board:
    """Each row has one spare bit after it, so that no shift wraps round an edge."""

    def __init__(self, size: int) -> None:
        self.stride = size + 1
        self.points = {f"{COLUMNS[x]}{size - y}": (x, y) for y in range(size) for x in range(size)}
        self.bit = {name: 1 << y * self.stride + x for name, (x, y) in self.points.items()}
        self.name = {bit.bit_length() - 1: name for name, bit in self.bit.items()}
        self.full = sum(self.bit.values())
        self.edge = sum(
            self.bit[name] for name, place in self.points.items() if {0, size - 1} & set(place)
        )

    def grown(self, mask: int) -> int:
        """The points and their neighbours."""
        stride = self.stride
        return (mask | mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.full

    def joined(self, seeds: int, within: int) -> int:
        """The points of `within` that are connected to some of them."""
        while (more := self.grown(seeds) & within) != seeds:
            seeds = more
        return seeds

    def groups(self, mask: int) -> Iterator[int]:
        while mask:
            yield (group := self.joined(mask & -mask, mask))
            mask ^= group

    def smothered(self, near: int, stones: int, empty: int) -> int:
        """The groups that have a stone in `near`, and no liberty."""
        breathing = self.grown(empty)
        if not (doubtful := near & stones & ~breathing):
            return 0
        groups = self.joined(doubtful, stones)
        return groups ^ self.joined(groups & breathing, groups)

    def placed(self, stones: tuple[int, int], seat: int, point: int) -> tuple[int, int] | None:
        """The stones after a move on an empty point, or None for a suicide."""
        own, enemy = stones[seat] | point, stones[1 - seat]
        enemy ^= self.smothered(self.grown(point), enemy, self.full ^ own ^ enemy)
        if self.smothered(point, own, self.full ^ own ^ enemy):
            return None
        return (enemy, own) if seat else (own, enemy)

    def territory(self, stones: tuple[int, int]) -> tuple[int, int]:
        """By seat, the empty points that reach its stones alone."""
        empty = self.full ^ stones[0] ^ stones[1]
        black, white = (self.joined(self.grown(own) & empty, empty) for own in stones)
        return black & ~white, white & ~black

    def short_of(self, liberties: int, stones: int, empty: int) -> int:
        """The groups with no more than so many liberties."""
        groups = self.groups(stones)
        return sum(g for g in groups if (self.grown(g) & empty).bit_count() <= liberties)


_board = cache(_Board)


class Go(Game[Position, GoOptions]):
    """Seat 0 is black and starts.

    Move:   as in GTP: `d4` or `pass`. There is no column `i`.
    Cell:   `{owner, piece: "stone"}`, named from `a1` at the bottom left.
    Info:   `{territory: {point: seat}, captures: [by seat], passed: seat | null, komi,
            counting, note}`.
    Layout: `square`, with a cell for each point.
    """

    title = "Go"
    tagline = "Surround more of the board"
    rules = (
        "Place a stone on an empty point, or pass. A group with no empty point beside it is "
        "captured. You may not leave your own group without one, or repeat an earlier board. Two "
        "passes in a row end the game. Each side scores its stones and the empty points that only "
        "it surrounds, and White adds 7.5. Every stone on the board counts, so capture dead stones "
        "before you pass."
    )
    options_model = GoOptions

    def __init__(self, options: GoOptions, *, rules_version: int | None = None) -> None:
        super().__init__(options, rules_version=rules_version)
        self._board = _board(options.size)

    @cached_property
    def appearance(self) -> Appearance:
        stones = {"b1": 1, "a2": 0, "b2": 0, "c2": 1, "b3": 1}
        return Appearance(
            seats=_SEATS,
            ground=Lined(stars=_STARS[self.options.size].split()),
            pieces={"stone": _STONES},
            slides=False,
            choices={PASS: Choice("Pass")},
            facts={"captures": "Captures"},
            shows_scores=True,
            thumbnail={name: {"owner": seat, "piece": "stone"} for name, seat in stones.items()},
        )

    @property
    def max_plies(self) -> int:
        """The board is then scored as it stands."""
        return 4 * self.options.size**2

    def start(self, rng: Random) -> Position:
        return Position((0, 0), (), frozenset())

    def turn(self, position: Position) -> int | None:
        return None if self.ending(position) else len(position.moves) % 2

    def ending(self, position: Position) -> str | None:
        if position.moves[-2:] == (PASS, PASS):
            return "two passes"
        return "move limit" if len(position.moves) >= self.max_plies else None

    def legal(self, position: Position) -> Sequence[str]:
        if self.ending(position):
            return []
        return [*(name for name, _ in self._playable(position, self._empty(position))), PASS]

    def parse_move(self, text: str) -> str:
        move = text.strip().lower()
        if move != PASS and move not in self._board.bit:
            last = f"{COLUMNS[self.options.size - 1]}{self.options.size}"
            raise UnreadableMove(f"A move is pass, or a point from a1 to {last} with no column i.")
        return move

    def check(self, position: Position, move: str) -> None:
        if move == PASS:
            return
        point = self._board.bit[move]
        if not point & self._empty(position):
            raise IllegalMove(f"{move} is taken.")
        stones = self._board.placed(position.stones, len(position.moves) % 2, point)
        if stones is None:
            raise IllegalMove(f"A stone on {move} would have no liberty.")
        if stones in position.seen:
            raise IllegalMove(f"Ko: {move} would repeat an earlier board. Play elsewhere first.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        seat, moves = len(position.moves) % 2, (*position.moves, move)
        if move == PASS:
            return position._replace(moves=moves)
        stones = self._board.placed(position.stones, seat, self._board.bit[move])
        assert stones is not None
        taken = (position.stones[1 - seat] ^ stones[1 - seat]).bit_count()
        black, white = position.captures
        captures = (black, white + taken) if seat else (black + taken, white)
        return Position(stones, moves, position.seen | {stones}, captures)

    def scores(self, position: Position) -> Sequence[float]:
        (black, white), around = position.stones, self._board.territory(position.stones)
        return [(black | around[0]).bit_count(), (white | around[1]).bit_count() + KOMI]

    def name_move(self, position: Position, move: str) -> str:
        return move if move == PASS else move.upper()

    def layout(self, position: Position) -> Layout:
        return square_layout(self._board.points)

    def cells(self, position: Position) -> Mapping[str, Cell]:
        owners = self._owners(position.stones)
        return {name: {"owner": seat, "piece": "stone"} for name, seat in owners.items()}

    def info(self, position: Position) -> Mapping[str, Any]:
        # A lone first stone owns the whole board, which is true by the count and of no use to see.
        territory = self._board.territory(position.stones)
        if not (all(position.stones) or self.ending(position)):
            territory = (0, 0)
        passed = (len(position.moves) - 1) % 2 if position.moves[-1:] == (PASS,) else None
        is_over = self.ending(position) is not None
        return {
            "territory": self._owners(territory),
            "captures": list(position.captures),
            "passed": passed,
            "komi": KOMI,
            "counting": is_over or passed is not None,
            "note": None if is_over or passed is None else self._after_pass(position, passed),
        }

    def dump(self, position: Position) -> Any:
        """Superko needs every earlier board, and the moves are the shortest way to give them."""
        return " ".join(position.moves)

    def load(self, dumped: Any) -> Position:
        position = self.start(rng := Random(0))
        for move in dumped.split():
            position = self.apply(position, move, rng)
        return position

    def candidates(self, position: Position) -> Sequence[str]:
        """No move into atari, and none into settled territory but to save or attack a group.

        A pass is considered when it would end the game, or when nothing else is left.
        """
        if (seat := self.turn(position)) is None:
            return []
        board, empty = self._board, self._empty(position)
        own, enemy = position.stones[seat], position.stones[1 - seat]
        settled = sum(
            region
            for territory in board.territory(position.stones)
            for region in board.groups(territory)
            if 4 * region.bit_count() <= len(board.points)
        )
        urgent = board.grown(board.short_of(1, own, empty) | board.short_of(3, enemy, empty))
        moves = []
        for name, after in self._playable(position, empty & (~settled | urgent)):
            group = board.joined(board.bit[name], after[seat])
            if after[1 - seat] != enemy or (board.grown(group) & empty & ~group).bit_count() > 1:
                moves.append(name)
        return [*moves, PASS] if not moves or position.moves[-1:] == (PASS,) else moves

    def evaluate(self, position: Position, seat: int) -> float:
        """Each point goes to the nearest stones, less those that the mover can take at once."""
        board, empty, mover = self._board, self._empty(position), len(position.moves) % 2
        strong, lead = list(position.stones), 0.0
        for owner, sign in enumerate((1, -1)):
            for group in board.groups(position.stones[owner]):
                liberties = (board.grown(group) & empty).bit_count()
                if liberties == 1 and owner != mover:
                    strong[owner] ^= group
                    strong[mover] |= group
                else:
                    lead -= sign * (1 + group.bit_count()) / (1 + liberties) ** 2 * 3 + sign / 2
        black, white = strong
        lead -= ((black & board.edge).bit_count() - (white & board.edge).bit_count()) / 4
        for _ in range(3):
            near_black, near_white = board.grown(black) & empty, board.grown(white) & empty
            black, white = black | near_black & ~near_white, white | near_white & ~near_black
            empty &= ~(near_black | near_white)
        lead += black.bit_count() - white.bit_count() - KOMI
        return tanh((-lead if seat else lead) / len(board.points))

    def _after_pass(self, position: Position, passed: int) -> str:
        black, white = self.scores(position)
        passer, leader = _SEATS[passed].name, _SEATS[white > black].name
        return f"{passer} passed. Another pass ends it: {leader} wins by {abs(black - white):g}."

    def _empty(self, position: Position) -> int:
        return self._board.full ^ position.stones[0] ^ position.stones[1]

    def _playable(self, position: Position, points: int) -> Iterator[tuple[str, tuple[int, int]]]:
        """The legal moves among some empty points, each with the stones after it."""
        board, seat = self._board, len(position.moves) % 2
        for index in bits(points):
            after = board.placed(position.stones, seat, 1 << index)
            if after is not None and after not in position.seen:
                yield board.name[index], after

    def _owners(self, masks: tuple[int, int]) -> dict[str, int]:
        name = self._board.name
        return {name[index]: seat for seat, mask in enumerate(masks) for index in bits(mask)}
