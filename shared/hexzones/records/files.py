"""Tells what a file holds, whichever editor or shell saved it."""

import codecs
import json
import re
from collections.abc import Iterator

from hexzones.records.exported import replay_record
from hexzones.records.replayed import BadRecord, Replayed
from hexzones.records.transcripts import replay_transcripts

# A PGN tag also opens with `[`, and a PGN comment with `{`.
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_MARKDOWN_FENCE = re.compile(r"^```(?:json|pgn|text)?[ \t]*$", re.MULTILINE)
_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1a]*")


def replay_file(content: bytes) -> Iterator[Replayed | BadRecord]:
    """Each game in a file of JSON records or of Othello transcripts, or what is wrong with it.

    A fault that hides the rest of the file is the last item.
    """
    try:
        text = _MARKDOWN_FENCE.sub("", _decode(content))
        is_json = _JSON.match(text) or '"hexzones-record"' in text
        yield from _replay_records(text) if is_json else replay_transcripts(text)
    except BadRecord as fault:
        yield fault


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if "\x00" in text:
        raise BadRecord("This is not a text file in UTF-8, or in UTF-16 with a byte order mark.")
    return re.sub(r"\r+\n|\r", "\n", text)


def _replay_records(text: str) -> Iterator[Replayed | BadRecord]:
    for value in _json_values(text):
        for record in value if isinstance(value, list) else [value]:
            try:
                yield replay_record(record)
            except BadRecord as fault:
                yield fault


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
