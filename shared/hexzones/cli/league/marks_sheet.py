"""`standings.csv`: the league's table, with who each entrant is and why they lost by faults."""

from collections import Counter

from hexzones.marking.results import Entry
from hexzones.protocol.messages.leagues import League
from hexzones.records.sheets import as_text, csv_text, for_excel, table_rows


def marks_sheet(league: League, entries: list[Entry]) -> bytes:
    by_user = {entry.login.id: entry for entry in entries if entry.login}
    heading, *rows = table_rows(league)
    for row, standing in zip(rows, league["standings"], strict=True):
        entry = by_user[standing["user"]["id"]]
        row[heading.index("name")] = as_text(entry.name)
        counts = Counter(entry.causes.values()).most_common()
        causes = entry.forfeit or ", ".join(f"{cause} {times}" for cause, times in counts)
        row += [causes, entry.site_id, as_text(entry.source)]
    return for_excel(csv_text([[*heading, "causes", "id", "submission"], *rows])).encode()
