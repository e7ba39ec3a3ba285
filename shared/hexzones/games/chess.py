"""Chess, on python-chess. That package is the extra `hexzones[chess]`."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import tanh
from random import Random
from typing import Any

import chess
import chess.svg

from hexzones.games import Cell, Game, IllegalMove, Layout, Options, UnreadableMove
from hexzones.games.appearance import Appearance, Chequered, Choice, Piece, Seat
from hexzones.games.boards import square_layout

_COLOURS = (chess.WHITE, chess.BLACK)
_MOVE = re.compile(r"([a-h][1-8])[-x ]?([a-h][1-8])=?([qrbn]?)")
_WORTH = (0, 100, 310, 325, 500, 920, 0)
"""In hundredths of a pawn, by piece type."""
_MIDDLE = 0x00003C3C3C3C0000
_SHELTERS = chess.BB_BACKRANKS & (chess.BB_FILE_B | chess.BB_FILE_C | chess.BB_FILE_G)


@dataclass(frozen=True, slots=True)
class Position:
    """No position from before a capture or a pawn's move can come again, so none is kept."""

    board: chess.Board = field(compare=False)
    """Never changed: `apply` copies it."""
    root: chess.Board = field(compare=False)
    """The board after the last capture or pawn move."""
    moves: tuple[str, ...]
    """Those since `root`."""
    seen: tuple[Hashable, ...]
    """What counts for a repetition, of each board from `root` to this one."""
    ending: str | None


class Chess(Game[Position, Options]):
    """Seat 0 is White and starts.

    Move:   UCI, as `e2e4` or `e7e8q`. Castling is the king's move, as `e1g1`.
    Cell:   `{owner, piece}`, named from `a1` at the bottom left.
    Info:   `{check: square | null, fen}`, with the square of a king that is in check.
    Layout: `square`.
    """

    title = "Chess"
    tagline = "Checkmate the king"
    rules = (
        "Standard chess. White starts, and checkmate wins. To castle, move the king two squares. "
        "The game is drawn at once by stalemate, when a position comes for the third time, after "
        "fifty moves each with no capture or pawn move, or when neither side has the pieces to "
        "mate. A player without the pieces to mate cannot win on time."
    )
    appearance = Appearance(
        seats=[Seat("White", "#fff"), Seat("Black", "#1a1c20", at="top")],
        ground=Chequered(),
        pieces={
            chess.piece_name(kind): Piece([chess.svg.piece(chess.Piece(kind, c)) for c in _COLOURS])
            for kind in chess.PIECE_TYPES
        },
        choices={
            "q": Choice("Queen", "queen"),
            "r": Choice("Rook", "rook"),
            "b": Choice("Bishop", "bishop"),
            "n": Choice("Knight", "knight"),
        },
        thumbnail={
            "a1": {"owner": 1, "piece": "king"},
            "b2": {"owner": 1, "piece": "pawn"},
            "a2": {"owner": 0, "piece": "knight"},
        },
    )

    @property
    def max_plies(self) -> int:
        """Up to 100 before each of 96 pawn moves and 30 captures, and after the last."""
        return 100 * (96 + 30 + 1)

    def start(self, rng: Random) -> Position:
        return self._rooted(chess.Board())

    def turn(self, position: Position) -> int | None:
        return None if position.ending else _COLOURS.index(position.board.turn)

    def legal(self, position: Position) -> Sequence[str]:
        return [] if position.ending else [move.uci() for move in position.board.legal_moves]

    def parse_move(self, text: str) -> str:
        if not (found := _MOVE.fullmatch(text.strip().lower())):
            raise UnreadableMove(
                "A move is two squares, as g1f3, and for a promotion a letter, as e7e8q."
            )
        return "".join(found.groups())

    def check(self, position: Position, move: str) -> None:
        legal = self.legal(position)
        if move in legal:
            return
        board, start, end = position.board, move[:2], move[2:4]
        piece = board.piece_at(chess.parse_square(start))
        if piece is None or piece.color != board.turn:
            raise IllegalMove(f"You have no piece on {start}.")
        if f"{move}q" in legal:
            raise IllegalMove(f"Add q, r, b or n for the piece that the pawn becomes, as {move}q.")
        if move[:4] in legal:
            raise IllegalMove("Only a pawn that reaches the last rank is promoted.")
        if move in (other.uci() for other in board.pseudo_legal_moves):
            raise IllegalMove("That would leave your king in check.")
        name = chess.piece_name(piece.piece_type)
        raise IllegalMove(f"The {name} on {start} cannot move to {end}.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        board = position.board.copy(stack=False)
        board.push(chess.Move.from_uci(move))
        if board.halfmove_clock == 0:
            return self._rooted(board)
        seen = (*position.seen, _identity(board))
        moves = (*position.moves, move)
        return Position(board, position.root, moves, seen, self._ending(board, seen))

    def scores(self, position: Position) -> Sequence[float]:
        if position.ending == "checkmate":
            return [int(colour != position.board.turn) for colour in _COLOURS]
        return [0.5, 0.5] if position.ending else [0, 0]

    def name_move(self, position: Position, move: str) -> str:
        return position.board.copy(stack=False).san(chess.Move.from_uci(move))

    def ending(self, position: Position) -> str | None:
        return position.ending

    def can_win_on_time(self, position: Position, seat: int) -> bool:
        return not position.board.has_insufficient_material(_COLOURS[seat])

    def layout(self, position: Position) -> Layout:
        files = chess.FILE_NAMES
        return square_layout({f"{files[x]}{8 - y}": (x, y) for y in range(8) for x in range(8)})

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return {
            chess.square_name(square): {
                "owner": _COLOURS.index(piece.color),
                "piece": chess.piece_name(piece.piece_type),
            }
            for square, piece in position.board.piece_map().items()
        }

    def info(self, position: Position) -> Mapping[str, Any]:
        board = position.board
        king = board.king(board.turn) if board.is_check() else None
        return {"check": None if king is None else chess.square_name(king), "fen": board.fen()}

    def dump(self, position: Position) -> Any:
        """A FEN and the moves since, as UCI's `position` takes them."""
        return [position.root.fen(), *position.moves]

    def load(self, dumped: Any) -> Position:
        position, rng = self._rooted(chess.Board(dumped[0])), Random(0)
        for move in dumped[1:]:
            position = self.apply(position, move, rng)
        return position

    def evaluate(self, position: Position, seat: int) -> float:
        board = position.board
        white, black = (_strength(board, colour) for colour in _COLOURS)
        lead = white - black + (_threat(board) if board.turn else -_threat(board))
        if min(white, black) < 800 and abs(lead) > 300:
            lead += _cornered(board, lead < 0) * (1 if lead > 0 else -1)
        # A lead fades as the fifty moves run out, so that whoever has it makes progress.
        return tanh((-lead if seat else lead) / 2000) * (1 - board.halfmove_clock / 2000)

    def _rooted(self, board: chess.Board) -> Position:
        seen = (_identity(board),)
        return Position(board, board, (), seen, self._ending(board, seen))

    def _ending(self, board: chess.Board, seen: tuple[Hashable, ...]) -> str | None:
        if not any(board.generate_legal_moves()):
            return "checkmate" if board.is_check() else "stalemate"
        if board.is_insufficient_material():
            return "insufficient material"
        if seen.count(seen[-1]) >= 3:
            return "threefold repetition"
        return "fifty-move rule" if board.halfmove_clock >= 100 else None


def _identity(board: chess.Board) -> Hashable:
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    passant = board.ep_square if board.has_legal_en_passant() else None
    return pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, passant


def _strength(board: chess.Board, colour: chess.Color) -> int:
    """Material, with a little for central pieces, advanced pawns and a castled king."""
    own = board.occupied_co[colour]
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens)
    total = sum(_WORTH[kind] * (own & mask).bit_count() for kind, mask in enumerate(kinds, 1))
    pawns, minors = own & board.pawns, own & (board.knights | board.bishops)
    total += 15 * (minors & _MIDDLE).bit_count() - 15 * (minors & chess.BB_BACKRANKS).bit_count()
    total += 20 * (pawns & chess.BB_CENTER).bit_count()
    for rank, bonus in ((3, 4), (4, 12), (5, 35), (6, 80)):
        total += bonus * (pawns & chess.BB_RANKS[rank if colour else 7 - rank]).bit_count()
    if board.queens & ~own:
        return total + 40 * bool(own & board.kings & _SHELTERS)
    return total + 20 * bool(own & board.kings & _MIDDLE)


def _threat(board: chess.Board) -> int:
    """What the side to move wins by its best capture, so that a search may stop in an exchange."""
    best, mover = 0, board.turn
    for square in chess.scan_forward(board.occupied_co[not mover] & ~board.kings):
        if attackers := board.attackers_mask(mover, square):
            gain = _worth(board, square)
            if gain > best and board.attackers_mask(not mover, square):
                risked = (_worth(board, other) or gain for other in chess.scan_forward(attackers))
                gain -= min(risked)
            best = max(best, gain)
    return best * 9 // 10


def _worth(board: chess.Board, square: chess.Square) -> int:
    return _WORTH[board.piece_type_at(square) or 0]


def _cornered(board: chess.Board, loser: chess.Color) -> int:
    """A mate needs the losing king at the edge, and the other king near it."""
    hunted, hunter = board.king(loser) or 0, board.king(not loser) or 0
    off_centre = abs(2 * chess.square_file(hunted) - 7) + abs(2 * chess.square_rank(hunted) - 7)
    return 8 * off_centre + 8 * (14 - chess.square_manhattan_distance(hunted, hunter))
