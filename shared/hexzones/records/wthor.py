"""WTHOR, the binary format of the French Othello Federation's database of tournament games."""

import struct
from collections.abc import Iterator

from hexzones.records.notation import Token
from hexzones.records.replayed import BadRecord, Replayed
from hexzones.records.transcripts import SQUARES, replay_tokens

PLAYERS_FILE = "WTHOR.JOU"

_HEADER = struct.Struct("<4xIH2xBB2x")
"""After the date: the numbers of games and of names, the board's size, and 1 for puzzles."""
_GAME = struct.Struct("<2xHHBx60s")
"""Black's and White's places in the list of players, Black's score, and the moves."""
_NAME_BYTES = 20
_CENTURIES = (19, 20)


def is_wthor(content: bytes) -> bool:
    """It opens with its date, a byte each for century, year, month and day."""
    if len(content) < _HEADER.size:
        return False
    century, year, month, day = content[:4]
    return century in _CENTURIES and year < 100 and month <= 12 and day <= 31


def replay_wthor(content: bytes, players: bytes = b"") -> Iterator[Replayed | BadRecord]:
    """Each game of a `.wtb` file. `players` is the content of the list that names them."""
    games, names, size, puzzles = _HEADER.unpack_from(content)
    if names and not games:
        raise BadRecord("This is a WTHOR list of players or tournaments; games are in .wtb files.")
    if puzzles or size not in (0, 8):
        raise BadRecord("This WTHOR file holds puzzles, or games on a board that is not 8 by 8.")
    whole = (len(content) - _HEADER.size) // _GAME.size
    for number in range(whole):
        black, white, score, moves = _GAME.unpack_from(content, _HEADER.size + number * _GAME.size)
        yield replay_tokens(
            [
                Token("tag", _name(players, black), 0, "black"),
                Token("tag", _name(players, white), 0, "white"),
                Token("tag", f"{score}-{SQUARES - score}", 0, "result"),
                *map(_move, moves.rstrip(b"\0")),
            ]
        )
    if whole < games:
        raise BadRecord(f"The WTHOR file is cut short: it holds {whole} of its {games} games.")


def _name(players: bytes, number: int) -> str:
    start = _HEADER.size + number * _NAME_BYTES
    name = players[start : start + _NAME_BYTES].partition(b"\0")[0]
    return name.decode("latin-1").strip() or f"Player {number}"


def _move(code: int) -> Token:
    row, column = divmod(code, 10)
    if 1 <= row <= 8 and 1 <= column <= 8:
        return Token("move", f"{'abcdefgh'[column - 1]}{row}", 0)
    return Token("unknown", f"byte {code}", 0)
