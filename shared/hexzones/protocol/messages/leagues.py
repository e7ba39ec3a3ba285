"""Leagues, their tables and their games."""

from typing import Literal

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Options, Paged, Time, TimeControl
from hexzones.protocol.messages.games import GameRecord, Result
from hexzones.protocol.users import User

LeagueFormat = Literal["round_robin", "swiss", "knockout", "arena"]


class Bye(TypedDict):
    """A round in which an entrant had no opponent."""

    round: int
    kind: Literal["bye", "rest", "missed"]
    """Given by the pairing; sat out by choice; or missed by being late, away or withdrawn."""
    points: float


class TieBreak(TypedDict):
    name: str
    """Such as `buchholzCut1`."""
    title: str
    short: str
    """For the head of a column."""
    about: str
    """One sentence on how it is counted."""


class Match(TypedDict):
    """A place in a bracket. Matches 2n and 2n + 1 of a round feed match n of the next."""

    round: int
    players: list[str | None]
    """Two users' ids. Null is a bye in round 1, and later a winner who is not known yet."""
    points: list[float]
    games: int
    """How many of its games are over."""
    winner: str | None
    decidedBy: Literal["points", "seed", "bye"] | None
    """`seed` if it was still level after the extra games."""


class LeagueNote(TypedDict):
    """Something that the page should tell, such as that a round repeats a pairing."""

    round: int
    text: str


class Standing(TypedDict):
    user: User
    rank: int
    played: int
    wins: int
    draws: int
    losses: int
    points: float
    headToHead: float
    sonnebornBerger: float
    online: bool
    ready: bool
    available: bool
    """Both online and ready."""
    withdrawn: bool
    removed: bool
    """Withdrawn by the organiser or a ban."""
    game: str | None
    """The id of the game that they are playing."""
    pending: int
    """How many of their games are still to start."""
    forfeitAt: Time | None
    """While the league waits for them: when the wait ends."""
    medal: int | None
    crashes: int
    illegalMoves: int
    timeouts: int
    forfeits: int
    """Like the three before it, a count of the games that they lost in this way."""
    seed: int
    """From 1: by the roster, then by rating, then by joining. It is settled at the start."""
    tieBreaks: list[float]
    """In the order of the League's `tieBreaks`."""
    resting: bool
    """They sit out the next round of a Swiss, or have paused in an arena."""
    byes: list[Bye]
    eliminated: bool
    """They have lost a match of a knockout."""
    opponents: list[str]
    """The ids of the others in their running game, or else in the game that they are drawn for.
    A round robin names none before the game starts."""


class LeagueTerms(TypedDict):
    awaySeconds: float
    """How long the league waits for an entrant."""
    rounds: int
    """The games of each pair, the rounds of a Swiss, or the games of a knockout's match."""
    minutes: float | None
    """How long an arena lasts."""
    maxEntrants: int
    extraGames: int
    """How many more games a knockout's level match plays, until one is won. After them the
    higher seed goes through. 0 in other formats."""


class LeagueDefaults(LeagueTerms):
    maxRounds: int


class ListedLeague(LeagueTerms):
    id: str
    version: int
    number: int
    kind: str
    name: str
    status: Literal["waiting", "running", "finished"]
    clock: TimeControl
    options: Options
    openings: int
    creator: User | None
    createdAt: Time
    entrants: int
    total: int
    """How many games it has. Only a round robin knows them all at its start."""
    finished: int
    botPort: int | None
    """The gateways' port, if they run."""
    format: LeagueFormat
    seats: int
    """Of each game."""
    rated: bool
    manual: bool
    autoRounds: bool
    startsAt: Time | None
    """While it waits: when it starts by itself."""
    endsAt: Time | None
    """When an arena stops pairing. Games under way still count. A pause puts it off."""
    round: int
    """The latest round of a Swiss or a knockout that has been paired; otherwise 0."""
    totalRounds: int
    """Of a Swiss or a knockout; otherwise 0."""
    paused: bool
    """No game or round starts, and nobody forfeits. Running games go on."""
    joinable: bool
    """It takes new entrants now."""
    roster: int
    """How many rows its roster has."""
    closed: bool
    """Only those with a personal code may join."""


class League(ListedLeague):
    standings: list[Standing]
    """Best first."""
    waitingFor: Literal["organiser", "time", "pairing", "games", "entrants"] | None
    """What comes before the league moves on: the organiser's `start`, `next` or end of a pause;
    `startsAt`; the pairing of a round, which takes seconds; the games that are not over; or, in
    an arena with no game, entrants who are ready. Null once it is finished."""
    tieBreaks: list[TieBreak]
    """What parts entrants with as many points, in order."""
    bracket: list[Match]
    """Every match of a knockout that has started, round by round and from the top."""
    notes: list[LeagueNote]
    deleted: bool
    """True only in a league's last update, whose `status` is `finished`."""


class NewLeague(League):
    secret: str
    """Makes whoever has it an organiser. No other answer holds it."""


class Leagues(TypedDict):
    leagues: list[League]


class LeaguePage(Paged):
    leagues: list[ListedLeague]


class LeagueGame(TypedDict):
    id: str
    number: int
    round: int
    """From 1. Always 1 in an arena."""
    players: list[User]
    status: Literal["pending", "running", "over"]
    result: Result | None
    points: list[float] | None
    """By seat. Both are 0 if both stayed away."""
    forfeit: bool
    """It was decided unplayed, so that no game has this id."""
    startedAt: Time | None
    corrected: bool
    """The organiser has changed its `result`, which the game's own record does not show."""


class LeagueGames(Paged):
    games: list[LeagueGame]


class LeagueRecords(Paged):
    records: list[GameRecord]
    """Of the games that were played and are over. A page may be empty and still have a `next`."""


class RosterRow(TypedDict):
    name: str
    id: str | None
    seed: int | None
    code: str
    """For `join`. The personal link is `/league/<id>#code=<code>`."""
    user: str | None
    """The id of the user who has joined with it."""


class Roster(TypedDict):
    rows: list[RosterRow]
    closed: bool


class Invitation(TypedDict):
    name: str
    """The name that a personal code enters under."""


class LeagueFile(TypedDict):
    name: str
    """A name to save it under."""
    mediaType: str
    text: str
