"""The flags that describe a league, for `create` and `run`."""

import math
from contextlib import suppress
from datetime import date, datetime, time
from typing import Annotated, Any, get_args

import typer

from hexzones.cli.league.classroom import kind_of
from hexzones.cli.options import GameOptions, game_options
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages.leagues import LeagueFormat

Kind = Annotated[
    str, typer.Option(help="A game, such as othello. Only an arena takes more than two seats.")
]
Name = Annotated[str, typer.Option(help="The title on the league's page.")]
Number = Annotated[int | None, typer.Option(help="What bots join by.", show_default="a free one")]
Rounds = Annotated[
    int | None,
    typer.Option(
        help="Games for each pair, rounds of a Swiss, or games of a knockout's match.",
        show_default="2, or 5 in a Swiss",
    ),
]
Clock = Annotated[str, typer.Option(help="Seconds a move, or INITIAL+INCREMENT in seconds.")]
Openings = Annotated[
    int, typer.Option(metavar="MOVES", help="Random first moves, played from both sides.")
]
Away = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help="Who is away or not ready for this long forfeits.",
        show_default="120, or a move's time if that is an hour or more",
    ),
]
Options = GameOptions
Format = Annotated[str, typer.Option(help="round_robin, swiss, knockout or arena.")]
Minutes = Annotated[float | None, typer.Option(help="How long an arena lasts.", show_default="60")]
StartsAt = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Start by itself, as at 19:30 or '2030-01-31 19:30'."),
]
AutoRounds = Annotated[
    bool, typer.Option(help="Whether a Swiss's or a knockout's rounds start without `next`.")
]
Rated = Annotated[bool, typer.Option("--rated", help="Rate its games. Only accounts may join.")]


def from_flags(
    kind: str,
    name: str,
    number: int | None,
    rounds: int | None,
    clock: str,
    openings: int,
    away: float | None,
    options: str,
    format: str = "round_robin",
    minutes: float | None = None,
) -> dict[str, Any]:
    """The arguments of `league.create` that say what is played."""
    format = format.lower().replace("-", "_")
    if format not in get_args(LeagueFormat):
        raise Invalid(f"--format is one of {', '.join(get_args(LeagueFormat))}.")
    if format == "arena" and rounds is not None:
        raise Invalid("An arena has no --rounds; it lasts for --minutes.")
    if format != "arena" and minutes is not None:
        raise Invalid("Only --format arena lasts for --minutes.")
    terms = {
        "kind": kind_of(kind),
        "name": name,
        "number": number,
        "rounds": {"swiss": 5, "arena": 1}.get(format, 2) if rounds is None else rounds,
        "clock": _clock(clock),
        "openings": openings,
        "awaySeconds": away,
        "options": game_options(options),
    }
    return terms if format == "round_robin" else terms | {"format": format, "minutes": minutes}


def conduct(starts_at: str | None, auto_rounds: bool, rated: bool) -> dict[str, Any]:
    """The arguments of `league.create` that say how it is run."""
    start = None if starts_at is None else start_time(starts_at, datetime.now().astimezone())
    return {"startsAt": start, "autoRounds": auto_rounds, "rated": rated}


def start_time(text: str, now: datetime) -> str:
    """By this machine's clock unless it names a zone, and today unless it names a day."""
    with suppress(ValueError, OverflowError, OSError):
        day, _, hour = text.strip().replace("T", " ").rpartition(" ")
        if ":" in hour:
            on = date.fromisoformat(day) if day else now.date()
            moment = datetime.combine(
                on, time.fromisoformat(hour if hour[1:2] != ":" else f"0{hour}")
            )
            return moment.astimezone().isoformat()
    raise Invalid("--starts-at takes a time, as in 19:30 or '2030-01-31 19:30'.")


def _clock(text: str) -> dict[str, float]:
    try:
        initial, plus, increment = text.partition("+")
        if plus:
            return {"initial": _seconds(initial), "increment": _seconds(increment)}
        return {"perMove": _seconds(text)}
    except ValueError:
        raise Invalid("--clock takes seconds, as in 30 (a move) or 300+2.") from None


def _seconds(text: str) -> float:
    if not math.isfinite(seconds := float(text)):
        raise ValueError(text)
    return seconds
