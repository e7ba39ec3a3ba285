"""Tells which format a file is in, by what it holds."""

import json
import re
from collections.abc import Iterator

from hexzones.games import UnknownGame, new_game
from hexzones.records.exported import replay_record
from hexzones.records.formats import write_record
from hexzones.records.notation import is_chess
from hexzones.records.replayed import BadRecord, Replayed
from hexzones.records.tables import refuse_table
from hexzones.records.text import decoded
from hexzones.records.transcripts import replay_transcripts
from hexzones.records.trees import is_tree, replay_trees
from hexzones.records.wthor import is_wthor, replay_wthor

# A PGN tag also opens with `[`, and a PGN comment with `{`.
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_MARKDOWN_FENCE = re.compile(r"^```(?:json|pgn|sgf|text)?[ \t]*$", re.MULTILINE)
_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1a]*")
_SGF_ENCODING = re.compile(
    rb"\bCA\[(gb\w+|big5|s(?:hift.)?jis|euc.\w\w|koi8.\w|iso.8859.(?!1\])\d+|windows.\d+)\]", re.I
)


def replay_file(content: bytes, wthor_players: bytes = b"") -> Iterator[Replayed | BadRecord]:
    """Each game in a file of JSON records, Othello, chess or Go, or what is wrong with it.

    A fault that hides the rest of the file is the last item. `wthor_players` is the content of
    `WTHOR.JOU`, which names the players of a `.wtb` file.
    """
    try:
        if is_wthor(content):
            yield from replay_wthor(content, wthor_players)
        else:
            yield from _replay_text(_text(content))
    except BadRecord as fault:
        yield fault


def export_file(content: bytes) -> Iterator[str | BadRecord]:
    """Each JSON record in a file as PGN or SGF, or what is wrong with it."""
    try:
        if not _is_json(text := _text(content)):
            raise BadRecord("Only a JSON record, as the server exports it, can be converted.")
        for record in _records(text):
            try:
                replay_record(record)
                yield "".join(write_record(record))
            except BadRecord as fault:
                yield fault
    except BadRecord as fault:
        yield fault


def _text(content: bytes) -> str:
    declared = [name.decode("latin-1") for name in _SGF_ENCODING.findall(content[:4000])[:1]]
    text = decoded(content, *declared)
    if "\x00" in text:
        raise BadRecord(
            "This is not a text file, nor a WTHOR file. If it is packed, unpack it; "
            "if it is UTF-16, save it with a byte order mark."
        )
    return _MARKDOWN_FENCE.sub("", re.sub(r"\r+\n|\r", "\n", text))


def _is_json(text: str) -> bool:
    return bool(_JSON.match(text)) or '"hexzones-record"' in text


def _replay_text(text: str) -> Iterator[Replayed | BadRecord]:
    if _is_json(text):
        return _replay_records(text)
    if is_tree(text):
        return replay_trees(text)
    if is_chess(text):
        return _replay_chess(text)
    refuse_table(text)
    return replay_transcripts(text)


def _replay_chess(text: str) -> Iterator[Replayed | BadRecord]:
    try:
        new_game("chess")
    except UnknownGame as absent:
        raise BadRecord(str(absent)) from None
    from hexzones.records.pgn import replay_pgn  # It needs python-chess.

    return replay_pgn(text)


def _replay_records(text: str) -> Iterator[Replayed | BadRecord]:
    for record in _records(text):
        try:
            yield replay_record(record)
        except BadRecord as fault:
            yield fault


def _records(text: str) -> Iterator[object]:
    for value in _json_values(text):
        yield from value if isinstance(value, list) else [value]


def _json_values(text: str) -> Iterator[object]:
    decoder, offset = json.JSONDecoder(), 0
    while (gap := _BETWEEN_VALUES.match(text, offset)) and gap.end() < len(text):
        try:
            value, offset = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise BadRecord(f"The JSON is broken at {where}: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise BadRecord("The JSON is nested too deep, or holds an outsize number.") from None
        yield value
