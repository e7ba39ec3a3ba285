"""English draughts, on bitboards."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import tanh
from random import Random
from typing import Any, NamedTuple

from hexzones.games import Cell, Game, IllegalMove, Layout, Options, Outcome, UnreadableMove
from hexzones.games.appearance import Appearance, Chequered, Piece, Seat
from hexzones.games.boards import bits, square_layout

QUIET_PLIES = 80
"""So many in a row with no capture and no man moved are a draw."""

# Half of 9 * row + column numbers the dark squares so that a step up the board adds 4 or 5, and
# a step over the edge lands on a number that no square has.
_SQUARES = {f"{'abcdefgh'[x]}{y + 1}": (x, y) for y in reversed(range(8)) for x in range(8)}
_INDEX = {name: (9 * y + x) // 2 for name, (x, y) in _SQUARES.items() if (x + y) % 2 == 0}
_NAME = {index: name for name, index in _INDEX.items()}
_ROWS = [sum(1 << i for name, i in _INDEX.items() if name[1] == row) for row in "12345678"]
_BOARD = sum(_ROWS)
_FORWARD = ((4, 5), (-4, -5))
_ANY_WAY = (4, 5, -4, -5)
_CROWNS = (_ROWS[7], _ROWS[0])
_MOVE = re.compile(r"[a-h][1-8]([-x: ]*[a-h][1-8]){1,12}")

_MAN = """
    <ellipse cx="51" cy="56" rx="39" ry="37" opacity=".3"/>
    <g fill="currentColor" stroke="#000" stroke-opacity=".6" stroke-width="1.5">
        <ellipse cx="50" cy="53" rx="38" ry="36"/>
        <ellipse cx="50" cy="53" rx="38" ry="36" fill="#000" opacity=".3"/>
        <ellipse cx="50" cy="47" rx="38" ry="36"/>
    </g>
    <ellipse cx="50" cy="47" rx="30" ry="28.4" fill="none" stroke="#8889" stroke-width="2"/>
"""
_RINGS = '<ellipse cx="50" cy="47" rx="20" ry="19" fill="none" stroke="#8886" stroke-width="2"/>'
_CROWN = """
    <path d="M34 60 29 37l12 9 9-16 9 16 12-9-5 23z"
        fill="#f2b91f" stroke="#5c4000" stroke-width="2" stroke-linejoin="round"/>
"""


class Position(NamedTuple):
    pieces: tuple[int, int]
    """By seat."""
    kings: int
    mover: int
    earlier: tuple[tuple[int, int], ...]
    """The `pieces` before each move since the last capture or move of a man."""
    moves: tuple[str, ...]
    ending: str | None


class Draughts(Game[Position, Options]):
    """Seat 0 is black, starts on rows 1 to 3, and moves first.

    Move:   every square that the piece stands on, as `c3-d4` or `c3-e5-g7`.
    Cell:   `{owner, piece}`, where `piece` is `man` or `king`. `a1` is at the bottom left.
    Info:   `{mustJump, note}`.
    Layout: `square`.
    """

    title = "Draughts"
    tagline = "Jump, crown and capture"
    rules = (
        "English draughts, or checkers. Men move one square diagonally forwards, and capture by "
        "jumping. You must jump if you can, and go on jumping with that piece. A man that reaches "
        "the far row stops and becomes a king, which also moves backwards. Whoever cannot move "
        "loses. It is a draw when a position comes for the third time, or after forty moves each "
        "with no capture and no man moved."
    )
    appearance = Appearance(
        seats=[Seat("Black", "#34363c"), Seat("White", "#faf5e8", at="top")],
        ground=Chequered("#efdcb8", "#a8754e"),
        pieces={"man": Piece(_MAN + _RINGS), "king": Piece(_MAN + _CROWN)},
        shows_scores=True,
        thumbnail={"a2": {"owner": 0, "piece": "man"}, "b1": {"owner": 1, "piece": "king"}},
    )

    @property
    def max_plies(self) -> int:
        """A quiet run before each of a man's 7 steps and each capture, and after the last."""
        return QUIET_PLIES * (24 * 7 + 23 + 1)

    def start(self, rng: Random) -> Position:
        return _position((sum(_ROWS[:3]), sum(_ROWS[5:])), 0, 0, ())

    def turn(self, position: Position) -> int | None:
        return None if position.ending else position.mover

    def legal(self, position: Position) -> Sequence[str]:
        return () if position.ending else position.moves

    def parse_move(self, text: str) -> str:
        move = text.strip().lower()
        if not _MOVE.fullmatch(move):
            raise UnreadableMove("A move is the squares that a piece visits, as c3-d4 or c3-e5-g7.")
        return "-".join(re.findall("[a-h][1-8]", move))

    def check(self, position: Position, move: str) -> None:
        if move in position.moves:
            return
        if move[:2] not in _INDEX or not position.pieces[position.mover] >> _INDEX[move[:2]] & 1:
            raise IllegalMove(f"You have no piece on {move[:2]}.")
        if longer := [other for other in position.moves if other.startswith(move)]:
            raise IllegalMove(f"You must go on jumping, as in {longer[0]}.")
        if _must_jump(position):
            raise IllegalMove(f"You must jump, as in {position.moves[0]}.")
        raise IllegalMove(f"The piece on {move[:2]} cannot move to {move[3:]}.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        mover, kings = position.mover, position.kings
        path = [_INDEX[name] for name in move.split("-")]
        start, end, taken = 1 << path[0], 1 << path[-1], 0
        if _is_jump(move):
            taken = sum(1 << (path[i - 1] + path[i]) // 2 for i in range(1, len(path)))
        own, enemy = position.pieces[mover] ^ start | end, position.pieces[1 - mover] ^ taken
        earlier = (*position.earlier, position.pieces) if kings & start and not taken else ()
        crowned = end if kings & start else end & _CROWNS[mover]
        pieces = (enemy, own) if mover else (own, enemy)
        return _position(pieces, kings & ~(start | taken) | crowned, 1 - mover, earlier)

    def scores(self, position: Position) -> Sequence[int]:
        return [pieces.bit_count() for pieces in position.pieces]

    def outcome(self, position: Position) -> Outcome | None:
        if not position.ending:
            return None
        return Outcome((1, 1) if position.moves else (1, 2) if position.mover else (2, 1))

    def name_move(self, position: Position, move: str) -> str:
        return move.replace("-", "x") if _is_jump(move) else move

    def ending(self, position: Position) -> str | None:
        return position.ending

    def layout(self, position: Position) -> Layout:
        return square_layout({name: (x, 7 - y) for name, (x, y) in _SQUARES.items()})

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return {
            _NAME[index]: {"owner": seat, "piece": "king" if position.kings >> index & 1 else "man"}
            for seat, pieces in enumerate(position.pieces)
            for index in bits(pieces)
        }

    def info(self, position: Position) -> Mapping[str, Any]:
        must_jump = _must_jump(position)
        return {"mustJump": must_jump, "note": "A jump must be made." if must_jump else None}

    def dump(self, position: Position) -> Any:
        earlier = [list(pieces) for pieces in position.earlier]
        return [*position.pieces, position.kings, position.mover, earlier]

    def load(self, dumped: Any) -> Position:
        black, white, kings, mover, earlier = dumped
        return _position((black, white), kings, mover, tuple(map(tuple, earlier)))

    def evaluate(self, position: Position, seat: int) -> float:
        """Material counts for more as it thins, so that whoever is ahead exchanges."""
        black, white = position.pieces
        lead = _strength(black, position.kings, 0) - _strength(white, position.kings, 1)
        if _must_jump(position):
            gain = 60 * (max(map(len, position.moves)) // 3)
            lead += -gain if position.mover else gain
        if abs(lead) > 80:
            hunters, hunted = (black, white) if lead > 0 else (white, black)
            lead += _nearness(hunters & position.kings, hunted) * (1 if lead > 0 else -1)
        return tanh((-lead if seat else lead) / (500 + 25 * (black | white).bit_count()))


def _position(
    pieces: tuple[int, int], kings: int, mover: int, earlier: tuple[tuple[int, int], ...]
) -> Position:
    moves = _moves(pieces[mover], pieces[1 - mover], kings, mover)
    ending = None
    if not moves:
        ending = "no move left" if pieces[mover] else "all pieces taken"
    elif earlier[-2::-2].count(pieces) >= 2:
        ending = "threefold repetition"
    elif len(earlier) >= QUIET_PLIES:
        ending = "forty-move rule"
    return Position(pieces, kings, mover, earlier, moves, ending)


def _moves(own: int, enemy: int, kings: int, mover: int) -> tuple[str, ...]:
    empty, jumpers, steps = _BOARD ^ own ^ enemy, 0, []
    for way in _ANY_WAY:
        able, before_empty = own if way in _FORWARD[mover] else own & kings, _shift(empty, -way)
        jumpers |= able & _shift(enemy & before_empty, -way)
        steps += [f"{_NAME[index]}-{_NAME[index + way]}" for index in bits(able & before_empty)]
    if not jumpers:
        return tuple(steps)
    return tuple(
        jump
        for index in bits(jumpers)
        for jump in _jumps(
            index, _ANY_WAY if kings >> index & 1 else _FORWARD[mover], enemy, empty | 1 << index
        )
    )


def _jumps(index: int, ways: Sequence[int], enemy: int, empty: int) -> Iterator[str]:
    """Every way on from a square. A man on the far row has none, so its move ends there."""
    ended = True
    for way in ways:
        if (over := _shift(1 << index, way) & enemy) and _shift(over, way) & empty:
            ended = False
            for rest in _jumps(index + 2 * way, ways, enemy ^ over, empty):
                yield f"{_NAME[index]}-{rest}"
    if ended:
        yield _NAME[index]


def _shift(mask: int, way: int) -> int:
    return mask << way if way > 0 else mask >> -way


def _is_jump(move: str) -> bool:
    return abs(ord(move[1]) - ord(move[4])) == 2


def _must_jump(position: Position) -> bool:
    return bool(position.moves) and _is_jump(position.moves[0])


def _strength(pieces: int, kings: int, seat: int) -> int:
    """Men gain a little as they advance, and for guarding the row where the enemy is crowned."""
    men, rows = pieces & ~kings, _ROWS[::-1] if seat else _ROWS
    total = 100 * men.bit_count() + 140 * (pieces & kings).bit_count()
    return total + sum(
        bonus * (men & rows[row]).bit_count()
        for row, bonus in ((0, 6), (3, 3), (4, 5), (5, 8), (6, 12))
    )


def _nearness(kings: int, hunted: int) -> int:
    """More for each king, the fewer steps it is from a piece to take."""
    total = 0
    for _ in range(6 if kings else 0):
        hunted |= (hunted << 4 | hunted << 5 | hunted >> 4 | hunted >> 5) & _BOARD
        total += 2 * (hunted & kings).bit_count()
    return total
