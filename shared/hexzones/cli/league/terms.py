"""The flags that describe a league, for `create` and `run`."""

import json
import math
from typing import Annotated, Any

import typer

from hexzones.cli.league.classroom import kind_of
from hexzones.protocol.errors import Invalid

Kind = Annotated[str, typer.Option(help="A game for two, such as othello.")]
Name = Annotated[str, typer.Option(help="The title on the league's page.")]
Number = Annotated[int | None, typer.Option(help="What bots join by.", show_default="a free one")]
Rounds = Annotated[int, typer.Option(help="Games for each pair; seats alternate.")]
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
Options = Annotated[str, typer.Option(metavar="JSON", help="The game's options.")]


def from_flags(
    kind: str,
    name: str,
    number: int | None,
    rounds: int,
    clock: str,
    openings: int,
    away: float | None,
    options: str,
) -> dict[str, Any]:
    """The arguments of `league.create`."""
    return {
        "kind": kind_of(kind),
        "name": name,
        "number": number,
        "rounds": rounds,
        "clock": _clock(clock),
        "openings": openings,
        "awaySeconds": away,
        "options": _options(options),
    }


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


def _options(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise Invalid("""--options takes a JSON object, such as '{"size": 6}'.""") from None
