"""Making a league, starting it and following it."""

import json
import sys
from typing import Annotated

import typer

from hexzones.cli.league import printing, terms
from hexzones.cli.league.calling import Account, LeagueSecret, Number, as_organiser, signed_in
from hexzones.cli.options import DEFAULT_URL, AsJson, Url
from hexzones.protocol.errors import Invalid


def create(
    kind: terms.Kind,
    name: terms.Name = "",
    number: terms.Number = None,
    rounds: terms.Rounds = None,
    clock: terms.Clock = "30",
    openings: terms.Openings = 0,
    away: terms.Away = None,
    options: terms.Options = "{}",
    url: Url = DEFAULT_URL,
    account: Account = None,
    as_json: AsJson = False,
    format: terms.Format = "round_robin",
    minutes: terms.Minutes = None,
    starts_at: terms.StartsAt = None,
    auto_rounds: terms.AutoRounds = True,
    rated: terms.Rated = False,
) -> None:
    """Create a league, and print its page, its secret and the lines that students need."""
    asked = terms.from_flags(
        kind, name, number, rounds, clock, openings, away, options, format, minutes
    )
    asked |= terms.conduct(starts_at, auto_rounds, rated)
    league = signed_in(url, account, lambda client: client.call("league.create", **asked))
    page = printing.page_url(url)
    if as_json:
        print(json.dumps(league | {"url": printing.league_url(league, page)}))
    else:
        print(printing.invitation(league, page, printing.kit_wheel(page)))


def start(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Start the games. Only a Swiss or an arena takes entrants after this."""
    print(printing.progress(as_organiser(url, account, number, secret, "start")))


def reset(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Clear the table, and open the entries again."""
    league = as_organiser(
        url, account, number, secret, "reset", lambda league: {"version": league["version"]}
    )
    print(printing.progress(league))


def standings(
    number: Number,
    url: Url = DEFAULT_URL,
    account: Account = None,
    as_json: AsJson = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print CSV. `export` adds the roster's ids.")
    ] = False,
) -> None:
    """Print the table."""
    if as_json and as_csv:
        raise Invalid("Choose one of --json and --csv.")
    league = signed_in(url, account, lambda client: client.call("league.find", number=number))
    if as_json:
        print(json.dumps(league))
    elif as_csv:
        sys.stdout.buffer.write(printing.as_csv(league).encode())
    else:
        printing.print_table(league)


def watch(number: Number, url: Url = DEFAULT_URL, account: Account = None) -> None:
    """Show the table live, until the league is finished."""
    from hexzones.cli.league.watching import watch_league

    signed_in(url, account, lambda client: watch_league(client, number))
