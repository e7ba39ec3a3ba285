"""Reads a roster as spreadsheets save it, or as it is pasted or typed. Pure."""

import csv
import io
import re
import unicodedata
from typing import Literal, NamedTuple

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid
from hexzones.protocol.names import name_key
from hexzones_league.roster import Listed

_Column = Literal["first", "name", "last", "id", "seed"]
_HEADINGS: dict[_Column, list[str]] = {
    "first": ["firstname", "givenname", "forename", "first"],
    "name": ["name", "fullname", "studentname", "playername", "teamname", "names"],
    "last": ["lastname", "surname", "familyname", "last"],
    "id": ["id", "studentid", "idnumber", "studentnumber", "studentno", "playerid", "fideid"],
    "seed": ["seed", "seeding"],
}
"""By their letters alone, and the best first. The first three make up the name."""
_OTHER_NAMES = ["student", "player", "entrant", "team", "username"]
"""They could be somebody's name, so they are headings only in the first row or beside another."""

_SEPARATORS = "\t;,|"
_TITLE_ROWS = 20
_LONGEST_NAME = 64
_NOT_DATA = re.compile(
    r"\A[\s\ufeff]*\"?sep=.\"?$|^[-|: ]+$|^```\w*$", re.IGNORECASE | re.MULTILINE
)
"""Excel's line that names the separator, a rule under the headings, and Markdown's fences."""
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([\d=+@-].*)""")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]0*)?")
_TOO_LONG = f"A roster has at most {limits.ROSTER_ROWS} rows."
_ADD_HEADINGS = "Put a row of headings on top: name, and if you like id and seed."


class _Row(NamedTuple):
    line: int
    cells: list[str]
    """Without the empty ones at its end."""


def read_roster(text: str) -> list[Listed]:
    """Or `Invalid`, which names the line."""
    if "\x00" in text:
        raise _refusal(1, "this is not text. Save the sheet as CSV, or paste its cells.")
    text = _NOT_DATA.sub("", re.sub(r"\r\r?\n|\r", "\n", text))
    columns, rows = _with_headings(text) or _without_headings(text)
    if len(rows) > limits.ROSTER_ROWS:
        raise Invalid(_TOO_LONG, field="text")
    roster, lines = [], dict[tuple[str, str], int]()
    for row in rows:
        roster.append(listed := _listed(row, columns))
        for what, value in (("name", listed.name), ("id", listed.id)):
            if value and (first := lines.setdefault((what, name_key(value)), row.line)) != row.line:
                raise _refusal(row.line, f"the {what} {value} is on line {first} too.")
    return roster


def _with_headings(text: str) -> tuple[dict[_Column, int], list[_Row]] | None:
    """By the separator that brings out the most headings. Rows above them are a title."""
    found = []
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for above, row in enumerate(rows[:_TITLE_ROWS]):
            if columns := _columns(row.cells, is_first=above == 0):
                found.append(((len(columns), len(row.cells)), columns, rows[above:]))
    if not found:
        return None
    _, columns, (headings, *rows) = max(found, key=lambda reading: reading[0])
    rows = [row for row in rows if row.cells != headings.cells]
    if len(headings.cells) == 1:  # So "Doe, Jane" needs no quotes.
        rows = [_Row(line, [*cells[:-1], cells[-1].rstrip(",; ")]) for line, cells in rows]
        rows = [row for row in rows if any(row.cells)]
    elif rows and rows[-1].cells[0].casefold().rstrip("s:") == "total":
        rows.pop()
    for line, cells in rows:
        if len(cells) > len(headings.cells):
            raise _refusal(line, "it has more cells than the headings. Is a name lacking quotes?")
    return columns, rows


def _without_headings(text: str) -> tuple[dict[_Column, int], list[_Row]]:
    """The columns are name, id and seed, if they look so. "Doe, Jane" does not."""
    rows = _rows(text, next((each for each in _SEPARATORS if each in text), "\t"))
    for line, (name, *others) in rows:
        is_id = not others or not others[0] or re.search(r"[\d@]", others[0])
        if others and (len(others) > 2 or not is_id or not any(map(str.isalpha, name))):
            raise _refusal(line, f"it is not clear which cell is the name. {_ADD_HEADINGS}")
    return {"name": 0, "id": 1, "seed": 2}, rows


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    for raw in reader:
        cells = list(map(_tidied, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(_Row(line, cells))
        if len(rows) > 2 * limits.ROSTER_ROWS:  # Not all of them need be people.
            raise Invalid(_TOO_LONG, field="text")
        line = reader.line_num + 1
    return rows


def _tidied(cell: str) -> str:
    """Without what cannot be seen, but for the joiners that some scripts need."""
    cell = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", cell))
    if not cell.isprintable():
        cell = "".join(c for c in cell if c.isprintable() or c in "\n\u200c\u200d")
    cell = cell.strip()
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2] or "") if kept else cell


def _columns(cells: list[str], *, is_first: bool) -> dict[_Column, int]:
    """Empty unless these are the headings."""
    words = [re.sub(r"\(.*\)|[\W_]", "", cell[:_LONGEST_NAME].casefold()) for cell in cells]
    columns = {
        column: places[0]
        for column, headings in _HEADINGS.items()
        if (places := [words.index(heading) for heading in headings if heading in words])
    }
    if "first" in columns and "last" in columns:
        return {column: at for column, at in columns.items() if column != "name"}
    if "name" in columns:
        is_whole = words[columns["name"]] != "name"
        return {c: at for c, at in columns.items() if not (is_whole and c in ("first", "last"))}
    others = [words.index(heading) for heading in _OTHER_NAMES if heading in words]
    return {"name": others[0], **columns} if others and (is_first or columns) else {}


def _listed(row: _Row, columns: dict[_Column, int]) -> Listed:
    cells = {column: row.cells[at] for column, at in columns.items() if at < len(row.cells)}
    name = " ".join(filter(None, (cells.get("first"), cells.get("name"), cells.get("last"))))
    known_as, seed = cells.get("id", ""), cells.get("seed", "")
    if not name:
        raise _refusal(row.line, "it has no name.")
    if "\n" in name + known_as:
        raise _refusal(row.line, "a cell runs over several lines. Is a quote left open?")
    if len(name) > _LONGEST_NAME:
        raise _refusal(row.line, f"a name has at most {_LONGEST_NAME} characters.")
    if "\ufffd" in name + known_as:
        raise _refusal(row.line, f'a letter of {name} was lost. Save the sheet as "CSV UTF-8".')
    if len(known_as) > limits.ROSTER_ID:
        raise _refusal(row.line, f"an id has at most {limits.ROSTER_ID} characters.")
    if _ROUNDED.fullmatch(known_as):
        raise _refusal(row.line, f"the id {known_as} was rounded. Format its column as text.")
    whole = _WHOLE.fullmatch(seed)
    if seed and not (whole and 1 <= int(whole[1]) <= limits.ROSTER_ROWS):
        raise _refusal(
            row.line,
            f"a seed is a number from 1, the best, to {limits.ROSTER_ROWS}: not {seed:.20}.",
        )
    return Listed(name, known_as or None, int(whole[1]) if whole else None)


def _refusal(line: int, why: str) -> Invalid:
    return Invalid(f"Line {line} of the roster: {why}", field="text")
