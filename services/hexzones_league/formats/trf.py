"""A Swiss as FIDE's tournament report file (TRF16), with the lines that pairing programs add."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from hexzones_league.formats.base import Format
from hexzones_league.formats.cards import Turnout, cards_of

_NAME, _ID = 33, 11


class Named(NamedTuple):
    name: str
    id: str | None = None


def report(league: Format, title: str, began: datetime, entrants: Sequence[Named]) -> str:
    """Without a round that is still being played. An id is written if it can be a FIDE number."""
    if not league.all_over:
        league = replace(league, fixtures=[f for f in league.fixtures if f.round < league.round])
    ranks = {row.entrant: row.rank for row in league.standings()}
    lines = [
        f"012 {title}",
        f"042 {began:%Y/%m/%d}",
        f"062 {league.entrants}",
        "092 Individual: Swiss-System",
        f"XXR {league.rounds}",
        "XXC white1",
    ]
    for entrant, card in enumerate(cards_of(league)):
        name, known_as = entrants[entrant]
        name = unicodedata.normalize("NFC", name)[:_NAME]
        number = known_as if known_as and _is_number(known_as) else ""
        lines.append(
            f"001 {entrant + 1:4}      {name:{_NAME}} {'':8} {number:>{_ID}} {'':10} "
            f"{league.points[entrant]:4.1f} {ranks[entrant]:4}{''.join(map(_round, card))}"
        )
    return "".join(f"{line}\r\n" for line in lines)


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= _ID


def _round(turnout: Turnout) -> str:
    opponent = "0000" if turnout.opponent is None else turnout.opponent + 1
    return f"  {opponent:>4} {turnout.colour} {turnout.code}"
