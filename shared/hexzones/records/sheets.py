"""A league's table and its roster as CSV, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from hexzones.protocol.messages.leagues import League, RosterRow

Cell = str | float | None

FIGURES: Sequence[Literal["played", "wins", "draws", "losses", "points"]]
FIGURES = "played", "wins", "draws", "losses", "points"
FAULTS: Sequence[Literal["crashes", "illegalMoves", "timeouts", "forfeits"]]
FAULTS = "crashes", "illegalMoves", "timeouts", "forfeits"

# Where a formula could begin: some locales split cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")
_NUMBER_OR_DATE = re.compile(r"[\d\W]*\d([eE][-+]?\d+|[\d\W]*)")
_SAFE_NUMBER = re.compile(r"[1-9][0-9]{0,10}")
"""A spreadsheet shows it as it is: it has no zero to drop, and is too short to be rounded."""


def table_rows(league: League, roster: Sequence[RosterRow] = ()) -> list[list[Cell]]:
    """Headings first. A roster adds its ids, and a row for each who is on it and never joined."""
    ids = {row["user"]: row["id"] for row in roster}
    tie_breaks = [tie_break["name"] for tie_break in league["tieBreaks"]]
    rows: list[list[Cell]] = [["rank", "name", *FIGURES, *tie_breaks, "withdrawn", *FAULTS, "id"]]
    for row in league["standings"]:
        figures = map(plain, (*(row[field] for field in FIGURES), *row["tieBreaks"]))
        name, withdrawn = as_text(row["user"]["username"]), "yes" if row["withdrawn"] else "no"
        faults, known_as = (row[field] for field in FAULTS), as_id(ids.get(row["user"]["id"]))
        rows.append([row["rank"], name, *figures, withdrawn, *faults, known_as])
    entered, blanks = {row["user"]["id"] for row in league["standings"]}, [None] * len(rows[0][3:])
    for absent in (row for row in roster if row["user"] not in entered):
        rows.append([None, as_text(absent["name"]), *blanks, as_id(absent["id"])])
    return rows if roster else [row[:-1] for row in rows]


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def for_excel(text: str) -> str:
    """With a byte order mark, without which Excel garbles accents."""
    return f"\ufeff{text}"


def as_text(name: str) -> str:
    """With an apostrophe wherever a spreadsheet would otherwise compute or convert it."""
    name = _FORMULA.sub(r"\1'", name)
    return f"'{name}" if name[:1] != "'" and _NUMBER_OR_DATE.fullmatch(name) else name


def as_id(known_as: str | None) -> str | None:
    """A plain number stays one, so that it matches the same id in a gradebook."""
    return known_as if not known_as or _SAFE_NUMBER.fullmatch(known_as) else as_text(known_as)


def plain(figure: float) -> float:
    return int(figure) if figure % 1 == 0 else figure
