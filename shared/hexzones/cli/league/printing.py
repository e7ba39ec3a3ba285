"""A league as text: its invitation, its progress and its table."""

import json
import shlex
from collections.abc import Iterator
from datetime import datetime
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import urlencode, urlsplit

from hexzones.client.urls import site_url
from hexzones.protocol.messages.leagues import League as League
from hexzones.protocol.messages.leagues import LeagueGame, NewLeague, Standing
from hexzones.records.replayed import printable
from hexzones.records.sheets import FAULTS, FIGURES, csv_text, plain, table_rows
from hexzones.records.sheets import as_text as as_text

if TYPE_CHECKING:
    from rich.table import Table


_HEADINGS = "Played", "Won", "Drawn", "Lost", "Points"
_FAULTS = {
    "crashes": ("crash", "crashes"),
    "illegalMoves": ("illegal move", "illegal moves"),
    "timeouts": ("timeout", "timeouts"),
    "forfeits": ("forfeit", "forfeits"),
}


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
    format = "" if league["format"] == "round_robin" else f", {league['format']}"
    heading = f"League {league['number']} ({league['kind']}{format})"
    if league["deleted"]:
        return f"{heading} has been deleted."
    if league["status"] == "waiting":
        start = f" It starts at {_local(league['startsAt'])}." if league["startsAt"] else ""
        return f"{heading} is waiting, with {_count(league['entrants'], 'entrant')}.{start}"
    state, then = "paused" if league["paused"] else str(league["status"]), ""
    if league["status"] == "running" and league["round"]:
        state += f", in round {league['round']} of {league['totalRounds']}"
    if state == "running" and league["endsAt"]:
        state += f" until {_local(league['endsAt'])}"
    if league["waitingFor"] == "organiser" and not league["paused"]:
        then = f" The next round waits for `hexzones league next {league['number']}`."
    return f"{heading} is {state}: {league['finished']} of {league['total']} games over.{then}"


def table(league: League) -> "Table":
    from rich import box
    from rich.table import Table
    from rich.text import Text

    drawn = Table(title=Text(league["name"], "bold"), box=box.SIMPLE_HEAD)
    if len(league["tieBreaks"]) > 2:  # Or the names have no room in 80 columns.
        drawn.collapse_padding = True
    drawn.add_column("#", justify="right")
    drawn.add_column("Entrant", overflow="fold")
    for heading in (*_HEADINGS, *(tie_break["short"] for tie_break in league["tieBreaks"])):
        drawn.add_column(heading, justify="right", style="bold" if heading == "Points" else "")
    for row in league["standings"]:
        name = Text(row["user"]["username"])
        if remark := _remark(league, row):
            name.append(f" ({remark})", "red" if remark in ("not ready", "offline") else "dim")
        counts = [f"{n} {_FAULTS[fault][n > 1]}" for fault in FAULTS if (n := row[fault])]
        if byes := sum(bye["kind"] == "bye" for bye in row["byes"]):
            counts.append(_count(byes, "bye"))
        if counts:
            name.append("\n" + ", ".join(counts), "dim")
        figures = (*(row[field] for field in FIGURES), *row["tieBreaks"])
        drawn.add_row(str(row["rank"]), name, *(str(plain(figure)) for figure in figures))
    return drawn


def print_table(league: League) -> None:
    from rich.console import Console

    Console().print(table(league))
    for line in (*_bracket(league), *(note["text"] for note in league["notes"]), progress(league)):
        print(printable(line))


def as_csv(league: League) -> str:
    return csv_text(table_rows(league))


def game_line(league: League, game: LeagueGame) -> str:
    score = _score([user["username"] for user in game["players"]], game["points"])
    how: str = "forfeit" if game["forfeit"] else "" if game["points"] else game["status"]
    how = "corrected" if game["corrected"] else how
    round = "" if league["format"] == "arena" else f", round {game['round']}"
    return printable(f"Game {game['number']}{round}: {score}{how and f' ({how})'}")


def _remark(league: League, row: Standing) -> str:
    if row["withdrawn"]:
        return "removed" if row["removed"] else "withdrawn"
    if league["status"] == "finished":
        return ""
    if row["eliminated"] or row["resting"]:
        return "out" if row["eliminated"] else "sitting out"
    if row["forfeitAt"] and not row["ready"]:
        return "not ready"
    return "" if row["online"] else "offline"


def _bracket(league: League) -> Iterator[str]:
    """Each match whose two players are known."""
    names = {row["user"]["id"]: row["user"]["username"] for row in league["standings"]}
    for match in league["bracket"]:
        if len(sides := [names[user] for user in match["players"] if user]) == 2:
            score = _score(sides, match["points"] if match["games"] else None)
            stage = {0: "Final", 1: "Semi-final"}.get(league["totalRounds"] - match["round"])
            winner = match["winner"] if match["decidedBy"] == "seed" else None
            how = f" (won by {names[winner]}, the higher seed)" if winner else ""
            yield f"{stage or 'Round ' + str(match['round'])}: {score}{how}"


def _score(names: list[str], points: list[float] | None) -> str:
    return " v ".join(names) + (", " + "-".join(str(plain(n)) for n in points) if points else "")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _local(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%H:%M %Z on %Y-%m-%d}"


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
