"""`standings.csv`: the league's table, with who each entrant is and why they lost by faults."""

import csv
import io
from collections import Counter

from hexzones.cli.league.printing import League, as_csv, as_text
from hexzones.marking.results import Entry


def marks_sheet(league: League, entries: list[Entry]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    by_user = {entry.login.id: entry for entry in entries if entry.login}
    heading, *rows = csv.reader(io.StringIO(as_csv(league)))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*heading, "causes", "id", "submission"])
    for row, standing in zip(rows, league["standings"], strict=True):
        entry = by_user[standing["user"]["id"]]
        row[heading.index("name")] = as_text(entry.name)
        counts = Counter(entry.causes.values()).most_common()
        causes = entry.forfeit or ", ".join(f"{cause} {times}" for cause, times in counts)
        writer.writerow([*row, causes, entry.site_id, as_text(entry.source)])
    return text.getvalue().encode("utf-8-sig")
