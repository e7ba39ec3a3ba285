"""Splits Othello notation, from a bare `f5d6c3` to PGN, into tokens."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hexzones.records.replayed import BadRecord

_TOKEN = re.compile(
    r"""
      (?P<newline>\n)
    | (?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*["“](?P<value>[^\n]{0,999}?)(?<!\\)["”][ \t]*\])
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


class Token(NamedTuple):
    kind: str
    """`tag`, `heading`, `number`, `move`, `pass`, `result` or `unknown`."""
    text: str
    line: int
    """0 in a format that has no lines."""
    name: str = ""
    """In lower case: a tag's name, whose value is the text, or the colour that a move states."""


def tokens(text: str) -> Iterator[Token]:
    """Comments, annotations and side variations are left out."""
    line = 1
    variations: list[int] = []
    for found in _TOKEN.finditer(unicodedata.normalize("NFKC", text)):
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
