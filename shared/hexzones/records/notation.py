"""Splits the notation of Othello, from a bare `f5d6c3` to PGN, or of chess into tokens."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hexzones.records.replayed import BadRecord

_LINES_AND_TAGS = r"""
      (?P<newline>\n)
    | (?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*["“](?P<value>(?:[^\\\n]|\\.){0,999}?)["”][ \t]*\])
"""
OTHELLO = re.compile(
    _LINES_AND_TAGS
    + r"""
    | (?P<comment>\{[^{}]*\} | ;(?!(?:[ \t;]*[a-h][1-8])+[ \t;]*$)[^\n]* | (?:[\#%]|//)[^\n]*)
    | (?P<heading>game[ \t]*\#?[0-9]+[.:]?)
    | (?P<result>\* | (?:1/2|1⁄2|[0-9]{1,2})[ \t]?[-–:][ \t]?(?:1/2|1⁄2|[0-9]{1,2})(?![0-9.]))
    | (?P<move>[a-h][1-8](?![0-9]+(?![0-9.])))
    | (?P<pass>(?:passe[ds]|pass|p[as]?)(?=[^a-z0-9]|$|[a-h][1-8]|p[as])|--|@@+)
    | (?P<number>[0-9]{1,3}(?![0-9])(?:[ \t]*[.:]+)?)
    | (?P<open>\() | (?P<close>\))
    | (?P<space>[^\S\n]+ | \$[0-9]+ | \[(?=\s*["']) | ["']\s*\]
      | [-–—,;|/>→.!?"'“”`\x1a\u200b-\u200f\u2060\ufeff])
    | (?P<unknown>[^\s,;()]+)
    """,  # noqa: RUF001
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
CHESS = re.compile(
    _LINES_AND_TAGS
    + r"""
    | (?P<comment>\{[^{}]*\} | (?:;|^[ \t]*[\#%])[^\n]*)
    | (?P<move>(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNqrbn])? | [O0o]-[O0o](?:-[O0o])?)
      (?![^\W_]|=\w)[+\#]*)
    | (?P<result>\* | (?:1/2|1⁄2|0\.5|[01])[ \t]?[-–:][ \t]?(?:1/2|1⁄2|0\.5|[01])(?![0-9]))
    | (?P<number>[0-9]{1,4}(?![0-9])(?:[ \t]*\.+)?)
    | (?P<open>\() | (?P<close>\))
    | (?P<space>[^\S\n]+ | \$[0-9]+ | e\.p\. | [+=/-]*[+=][+=/-]*
      | [,.!?"“”`±∓∞⩲⩱\x1a\u200b-\u200f\u2060\ufeff])
    | (?P<unknown>[^\s,;(){]+ | \{)
    """,  # noqa: RUF001
    re.VERBOSE | re.MULTILINE,
)
_HEAD_CHARACTERS = 20_000


class Token(NamedTuple):
    kind: str
    """`tag`, `heading`, `number`, `move`, `pass`, `result` or `unknown`."""
    text: str
    line: int
    """0 in a format that has no lines."""
    name: str = ""
    """In lower case: a tag's name, whose value is the text, or the colour that a move states."""


def tokens(text: str, grammar: re.Pattern[str] = OTHELLO) -> Iterator[Token]:
    """Comments, annotations and side variations are left out."""
    line = 1
    variations: list[int] = []
    for found in grammar.finditer(unicodedata.normalize("NFKC", text)):
        kind = found.lastgroup or "unknown"
        if kind == "open":
            variations.append(line)
        elif kind == "close":
            # With none open, it is the bracket of a move number: `1) f5`.
            del variations[-1:]
        elif variations:
            if kind == "tag":
                break
        elif kind == "tag":
            value = re.sub(r'\\(["\\])', r"\1", found["value"])
            yield Token(kind, value, line, found["name"].lower())
        elif kind not in ("newline", "comment", "space"):
            yield Token(kind, found[0], line)
        line += found[0].count("\n")
    if variations:
        raise BadRecord(f"The bracket that opens on line {variations[0]} is never closed.")


def is_chess(text: str) -> bool:
    """`1. c4 c5` could be Othello, so it takes a piece's move, a capture, a FEN with a king, or a
    numbered first move that only a pawn can make."""
    head: list[Token] = []
    with suppress(BadRecord):
        head.extend(tokens(re.sub("[♔-♞]", "N", text[:_HEAD_CHARACTERS]), CHESS))
    words = " ".join(token.text for token in head if token.kind in ("number", "move"))
    return bool(
        re.search(r"[KQRBN][a-h1-8]*[-x]?[a-h][1-8]|[a-h]x|O-O", words)
        or re.match(r"1\. (?!c4|d3)[a-h][34]( [a-h][56]|$)", words)
        or any(token.name == "fen" and "K" in token.text for token in head)
    )
