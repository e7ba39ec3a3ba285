"""Recognises a spreadsheet of games, which would otherwise get a fault for each of its rows."""

import csv
import re
from collections import Counter
from contextlib import suppress

from hexzones.records.notation import tokens
from hexzones.records.replayed import BadRecord

_HEAD_CHARACTERS = 8000
_MOVES = re.compile(r"(?:[\W0-9]*+[a-h][1-8]){3}", re.IGNORECASE)


def refuse_table(text: str) -> None:
    """A table has rows of one length, a column of transcripts, and words that are no notation."""
    head = text[:_HEAD_CHARACTERS]
    for separator in ",;\t|":
        with suppress(csv.Error):
            rows = list(csv.reader(head.splitlines(), delimiter=separator))
            lengths = Counter(map(len, rows))
            for row in rows:
                columns = [number for number, cell in enumerate(row, 1) if _MOVES.match(cell)]
                if len(columns) == 1 and len(row) > 1 < lengths[len(row)] and _has_words(head):
                    raise BadRecord(
                        f"This is a table (CSV) with moves in column {columns[0]}. Save that "
                        "column alone and without its heading, so that each line is one game."
                    )


def _has_words(head: str) -> bool:
    """Its last line may be cut anywhere, and so proves nothing."""
    with suppress(BadRecord):
        return any(token.kind == "unknown" for token in tokens(head.rpartition("\n")[0]))
    return False
