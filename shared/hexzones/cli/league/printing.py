"""A league as text: its invitation, its progress and its table."""

import csv
import io
import json
import re
import shlex
from ipaddress import ip_address
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlencode, urlsplit

from hexzones.client.urls import site_url
from hexzones.protocol.messages.leagues import League as League
from hexzones.protocol.messages.leagues import NewLeague

if TYPE_CHECKING:
    from rich.table import Table


_Figure = Literal["played", "wins", "draws", "losses", "points", "headToHead", "sonnebornBerger"]
_COLUMNS: dict[_Figure, str] = {
    "played": "Played",
    "wins": "Won",
    "draws": "Drawn",
    "losses": "Lost",
    "points": "Points",
    "headToHead": "H2H",
    "sonnebornBerger": "SB",
}
_Fault = Literal["crashes", "illegalMoves", "timeouts", "forfeits"]
_FAULTS: dict[_Fault, tuple[str, str]] = {
    "crashes": ("crash", "crashes"),
    "illegalMoves": ("illegal move", "illegal moves"),
    "timeouts": ("timeout", "timeouts"),
    "forfeits": ("forfeit", "forfeits"),
}
# Where a formula could begin: some locales split cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")
_NUMBER_OR_DATE = re.compile(r"[\d\W]*\d([eE][-+]?\d+|[\d\W]*)")


def page_url(url: str) -> str:
    """The address of a server's web client, from any form that `--url` takes."""
    return site_url(url)


def league_url(league: League, server: str) -> str:
    return f"{server}/league/{league['id']}"


def kit_wheel(server: str) -> str | None:
    """The file name of a server's kit, if it tells."""
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(f"{server}/kit/index.json", timeout=5) as answer:
            return str(json.loads(answer.read(2**16))["python"]).rpartition("/")[2]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return None


def invitation(league: NewLeague, server: str, wheel: str | None = None) -> str:
    """What the organiser needs. `wheel` is the file name of the server's kit."""
    page, number, secret = league_url(league, server), league["number"], league["secret"]
    url = shlex.quote(server)
    install = wheel and f"pip install {shlex.quote(f'{server}/kit/{wheel}')}"
    rows = {
        "Page": page,
        "Organiser's link": f"{page}#{urlencode({'secret': secret})}",
        "Organiser's secret": secret,
        "Students install": install or f"what {server}/kit says",
        "Students run": f"hexzones bot my_bot.py --url {url} --league {number} --name NAME",
    }
    if league["botPort"]:
        rows["Socket.IO bots"] = f"{_bots_url(server, league['botPort'])}, tournament_id {number}"
    if league["status"] != "running":
        action = "start" if league["status"] == "waiting" else "reset"
        command = f"hexzones league {action} {number} --url {url} --secret={shlex.quote(secret)}"
        rows[f"To {action} it"] = command
    lines = [progress(league), *(f"  {label + ':':<20}{text}" for label, text in rows.items())]
    if _is_local(server):
        lines.append(
            "These addresses work only on this machine. Others need the server's LAN address, "
            "which `hexzones serve --host 0.0.0.0` prints."
        )
    return "\n".join(lines)


def progress(league: League) -> str:
    heading = f"League {league['number']} ({league['kind']})"
    if league["status"] == "waiting":
        count = league["entrants"]
        return f"{heading} is waiting, with {count} entrant{'' if count == 1 else 's'}."
    return f"{heading} is {league['status']}: {league['finished']} of {league['total']} games over."


def table(league: League) -> "Table":
    from rich import box
    from rich.table import Table
    from rich.text import Text

    drawn = Table(title=Text(league["name"], "bold"), box=box.SIMPLE_HEAD)
    drawn.add_column("#", justify="right")
    drawn.add_column("Entrant", overflow="fold")
    for heading in _COLUMNS.values():
        drawn.add_column(heading, justify="right", style="bold" if heading == "Points" else "")
    for row in league["standings"]:
        name = Text(row["user"]["username"])
        if row["withdrawn"]:
            name.append(" (removed)" if row.get("removed") else " (withdrawn)", "dim")
        elif row.get("forfeitAt") and not row["ready"]:
            name.append(" (not ready)", "red")
        elif not row["online"] and league["status"] != "finished":
            name.append(" (offline)", "red")
        if faults := [f"{n} {words[n > 1]}" for f, words in _FAULTS.items() if (n := row.get(f))]:
            name.append("\n" + ", ".join(faults), "dim")
        drawn.add_row(str(row["rank"]), name, *(str(_plain(row[field])) for field in _COLUMNS))
    return drawn


def print_table(league: League) -> None:
    from rich.console import Console

    Console().print(table(league))
    print(progress(league))


def as_csv(league: League) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", *_COLUMNS, "withdrawn", *_FAULTS])
    for row in league["standings"]:
        figures = (_plain(row[field]) for field in _COLUMNS)
        name = as_text(row["user"]["username"])
        withdrawn, faults = "yes" if row["withdrawn"] else "no", (row.get(f) for f in _FAULTS)
        writer.writerow([row["rank"], name, *figures, withdrawn, *faults])
    return text.getvalue()


def as_text(name: str) -> str:
    """With an apostrophe wherever a spreadsheet would otherwise compute or convert it."""
    name = _FORMULA.sub(r"\1'", name)
    return f"'{name}" if name[:1] != "'" and _NUMBER_OR_DATE.fullmatch(name) else name


def _plain(figure: float) -> float:
    return int(figure) if figure % 1 == 0 else figure


def _bots_url(server: str, port: int) -> str:
    """Behind TLS only the web client's port is known to be reachable, and it answers bots too."""
    parts = urlsplit(server)
    if parts.path:  # A Socket.IO client would take it for a namespace.
        return f"{parts.scheme}://{parts.netloc} with the path {parts.path}/socket.io"
    if parts.scheme != "http" or parts.port is None:
        return server
    return f"http://{parts.netloc.rpartition(':')[0]}:{port}"


def _is_local(server: str) -> bool:
    host = urlsplit(server).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
