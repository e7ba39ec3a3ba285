"""The arguments of the league and rating procedures."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from hexzones.protocol import limits
from hexzones.protocol.fields import Count, Key, NewId, Request, Secret, TimeControl, Title
from hexzones.protocol.messages.leagues import LeagueFormat


def _moment(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or not 2000 <= moment.year < 3000:
        raise ValueError("it must be a time with its zone, such as 2030-01-31T19:00:00+01:00")
    return text


Moment = Annotated[str, Field(max_length=40), AfterValidator(_moment)]
Seat = Annotated[int, Field(ge=0, le=63)]
Number = Annotated[int, Field(ge=1, le=limits.LEAGUE_NUMBER)]
Rounds = Annotated[int, Field(ge=1, le=limits.LEAGUE_ROUNDS)]

_CLOCK: dict[str, float] = {"perMove": 30}


class Defaults(Request):
    clock: TimeControl = Field(default_factory=_CLOCK.copy)
    format: LeagueFormat = "round_robin"


class CreateLeague(Request):
    kind: Key
    name: Title = ""
    rounds: Rounds = 2
    """The games of each pair in a round robin, the rounds of a Swiss, or the games of a knockout's
    match. An arena has none. If it is left out, a Swiss has 5."""
    clock: TimeControl = Field(default_factory=_CLOCK.copy)
    options: dict[str, Any] = Field(default_factory=dict)
    openings: Annotated[int, Field(ge=0, le=limits.LEAGUE_OPENING)] = 0
    number: Number | None = None
    id: NewId | None = None
    away_seconds: Annotated[float, Field(ge=0.1, le=limits.CLOCK_SECONDS)] | None = None
    manual: bool = False
    """No game starts until the organiser calls `pair` for it. Not for an arena."""
    format: LeagueFormat = "round_robin"
    minutes: Annotated[float, Field(ge=0.01, le=limits.ARENA_MINUTES)] | None = None
    """How long an arena lasts: 60 if it is left out. No other format takes it."""
    starts_at: Moment | None = None
    """The league then starts by itself. The organiser may start it sooner."""
    auto_rounds: bool = True
    """If false, each round of a Swiss or a knockout after the first waits for `next`."""
    rated: bool = False
    """Its games count for the ratings, and only accounts may join."""


class EnsureLeague(Request):
    number: Number
    kind: Key | None = None
    rounds: Rounds | None = None
    secret: Secret | None = None


class FindLeague(Request):
    number: Number


class LeagueGamesPage(Request):
    after: Key | None = None
    round: Rounds | None = None
    """Only this round's games. An arena has no rounds."""
    newest_first: bool = False


class Look(Request):
    brief: bool = False
    """As for `ready`."""


class Join(Request):
    code: Key | None = None
    """A personal code from the roster. The caller enters under its name, or takes over the entry
    that was made with it."""
    brief: bool = False
    """As for `ready`."""


class Invited(Request):
    code: Key


class Ready(Request):
    brief: bool = False
    """The answer's `standings` hold the caller's row alone, and its `bracket` is empty."""


class Rest(Request):
    resting: bool = True
    """In a Swiss, sits out the next round that is paired. In an arena, pauses until it is false."""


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
    winner: Seat | None
    secret: Secret | None = None


class Correct(Request):
    game: Key | Count
    """Its id, or its number in the league."""
    winner: Seat | None = None
    """With neither this nor `ranks`, the game is a draw."""
    ranks: Annotated[list[Annotated[int, Field(ge=1, le=64)]], Field(max_length=64)] | None = None
    """Each seat's place, from 1."""
    secret: Secret | None = None


class NextRound(Request):
    round: Rounds
    """The round to start, so that a repeat starts no other."""
    secret: Secret | None = None


class Pause(Request):
    paused: bool = True
    secret: Secret | None = None


class Delete(Request):
    secret: Secret | None = None


class SetRoster(Request):
    text: Annotated[str, Field(max_length=limits.MESSAGE_BYTES)] | None = None
    """CSV or pasted rows of `name`, and optional `id` and `seed`, which replace the roster. A row
    that was there keeps its code. Empty text clears the roster, and none leaves it as it is."""
    closed: bool | None = None
    """Whether only those with a code may join. At first anyone may, under a name of their own."""
    secret: Secret | None = None
    file: Annotated[str, Field(max_length=limits.MESSAGE_BYTES)] | None = None
    """In place of `text`: a file's bytes in base64, in whichever encoding it was saved."""


class Export(Request):
    what: Literal["table", "trf"] = "table"
    """The table as CSV, or FIDE's tournament report file of a Swiss."""
    secret: Secret | None = None
    """Only an organiser's export holds the roster's ids."""


class Top(Request):
    kind: Key


class RatingsOf(Request):
    user: Key
