"""The arguments of the league and rating procedures."""

from typing import Annotated, Any

from pydantic import Field

from hexzones.protocol import limits
from hexzones.protocol.fields import Count, Key, NewId, Request, Secret, TimeControl, Title

Number = Annotated[int, Field(ge=1, le=limits.LEAGUE_NUMBER)]
Rounds = Annotated[int, Field(ge=1, le=limits.LEAGUE_ROUNDS)]

_CLOCK: dict[str, float] = {"perMove": 30}


class Defaults(Request):
    clock: TimeControl = Field(default_factory=_CLOCK.copy)


class CreateLeague(Request):
    kind: Key
    name: Title = ""
    rounds: Rounds = 2
    clock: TimeControl = Field(default_factory=_CLOCK.copy)
    options: dict[str, Any] = Field(default_factory=dict)
    openings: Annotated[int, Field(ge=0, le=limits.LEAGUE_OPENING)] = 0
    number: Number | None = None
    id: NewId | None = None
    away_seconds: Annotated[float, Field(ge=0.1, le=limits.CLOCK_SECONDS)] | None = None
    manual: bool = False
    """No game starts until the organiser calls `pair` for it."""


class EnsureLeague(Request):
    number: Number
    kind: Key | None = None
    rounds: Rounds | None = None
    secret: Secret | None = None


class FindLeague(Request):
    number: Number


class Withdraw(Request):
    if_waiting: bool = False
    """For an entrant who goes away, but may come back to a league that has started."""


class Check(Request):
    secret: Secret


class Start(Request):
    secret: Secret | None = None


class Reset(Request):
    version: Count
    secret: Secret | None = None


class Remove(Request):
    user: Key
    secret: Secret | None = None


class Pair(Request):
    game: Count
    """Its number in the league."""
    secret: Secret | None = None


class Unpair(Request):
    secret: Secret | None = None


class Award(Request):
    game: Key | Count
    """Its id, or its number in the league."""
    winner: Annotated[int, Field(ge=0, le=1)] | None
    secret: Secret | None = None


class Top(Request):
    kind: Key


class RatingsOf(Request):
    user: Key
