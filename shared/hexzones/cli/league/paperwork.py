"""A league's files: the roster that goes in, and the exports that come out."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hexzones.cli.league import printing
from hexzones.cli.league.calling import Account, LeagueSecret, Number, check_organiser, with_league
from hexzones.cli.options import DEFAULT_URL, Url
from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages.leagues import League, Roster
from hexzones.records.sheets import Cell, as_id, as_text, csv_text, for_excel
from hexzones.records.text import decoded
from hexzones.service.errors import StartError

if TYPE_CHECKING:
    from hexzones.client import Client

_ROSTER_BYTES = limits.MESSAGE_BYTES - 2048
"""What one message holds beside the rest of the call."""

Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Where to write it.", show_default="stdout")
]


def roster(
    number: Number,
    file: Annotated[
        typer.FileBinaryRead | None,
        typer.Argument(help="CSV of name, and optional id and seed; - for stdin."),
    ] = None,
    closed: Annotated[
        bool | None,
        typer.Option("--closed/--open", help="Whether only those with a code may join."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the roster.")] = False,
    out: Out = None,
    secret: LeagueSecret = None,
    url: Url = DEFAULT_URL,
    account: Account = None,
) -> None:
    """Replace the roster with FILE, if it is given. Print each personal code and link as CSV."""
    if clear and file:
        raise Invalid("Choose one of FILE and --clear.")
    check_organiser(account, secret)
    text = _roster_text(file) if file else "" if clear else None
    closed = False if clear and closed is None else closed

    async def sheet(client: "Client", league: League) -> AsyncIterator[str]:
        procedure = uris.league(league["id"], "roster")
        listed = await client.call(procedure, text=text, closed=closed, secret=secret)
        yield _codes(listed, printing.league_url(league, printing.page_url(url)))
        who = "Only they" if listed["closed"] else "Others too"
        print(f"The roster has {len(listed['rows'])} names. {who} may join.", file=sys.stderr)

    with_league(url, account, number, lambda client, league: _write(sheet(client, league), out))


def export(
    number: Number,
    what: Annotated[
        Literal["table", "games", "trf"],
        typer.Argument(
            help="The table as CSV, each game's record as a line of JSON, "
            "or FIDE's report file of a Swiss."
        ),
    ] = "table",
    out: Out = None,
    secret: LeagueSecret = None,
    url: Url = DEFAULT_URL,
    account: Account = None,
) -> None:
    """Write the table, all games or a Swiss's TRF. An organiser's has the roster's ids."""

    async def parts(client: "Client", league: League) -> AsyncIterator[str]:
        if what != "games":
            procedure = uris.league(league["id"], "export")
            yield (await client.call(procedure, what=what, secret=secret))["text"]
            return
        after = None
        while True:
            page = await client.call(uris.league(league["id"], "records"), after=after)
            yield "".join(f"{json.dumps(record)}\n" for record in page["records"])
            if (after := page["next"]) is None:
                return

    with_league(url, account, number, lambda client, league: _write(parts(client, league), out))


def _roster_text(file: typer.FileBinaryRead) -> str:
    content = file.read(4 * _ROSTER_BYTES + 1)
    text = decoded(content)
    if "\x00" in text:
        raise Invalid(f"{file.name} is not text. Save the sheet as CSV.")
    if len(content) > 4 * _ROSTER_BYTES or len(text.encode()) > _ROSTER_BYTES:
        raise Invalid(
            f"A roster is at most {_ROSTER_BYTES // 1024} KiB. Keep only its columns name, id "
            "and seed."
        )
    if not text.strip():
        raise Invalid(f"{file.name} is empty. To remove the roster, use --clear.")
    return text


def _codes(listed: Roster, page: str) -> str:
    """It can be edited, and sent again as the roster."""
    rows: list[list[Cell]] = [["name", "id", "seed", "code", "link", "joined"]]
    for row in listed["rows"]:
        link, joined = f"{page}#code={row['code']}", "yes" if row["user"] else "no"
        rows.append(
            [as_text(row["name"]), as_id(row["id"]), row["seed"], row["code"], link, joined]
        )
    return for_excel(csv_text(rows))


async def _write(parts: AsyncIterator[str], out: Path | None) -> None:
    """An old file stays until the server has answered."""
    first = await anext(parts)
    try:
        with out.open("wb") if out else nullcontext(sys.stdout.buffer) as file:
            file.write(first.encode())
            async for part in parts:
                file.write(part.encode())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StartError(f"Cannot write to {out or 'stdout'}: {error.strerror}.") from None
