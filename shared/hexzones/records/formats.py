"""The file formats that other programs use for a kind of game."""

from collections.abc import Iterator
from typing import NamedTuple

from hexzones.records.exported import Record
from hexzones.records.replayed import BadRecord
from hexzones.records.sgf import write_sgf


class Format(NamedTuple):
    suffix: str
    media_type: str


FORMATS = {
    "chess": Format("pgn", "application/x-chess-pgn"),
    "go": Format("sgf", "application/x-go-sgf"),
}


def write_record(data: object) -> Iterator[str]:
    """A sound record in the format of its kind, in pieces to be joined."""
    record = Record.model_validate(data)
    if record.kind == "chess":
        from hexzones.records.pgn import write_pgn  # It needs python-chess.

        return write_pgn(record)
    if record.kind == "go":
        return write_sgf(record)
    raise BadRecord(f"A game of {record.kind} has no format but JSON.")
