"""Leagues, their tables and their games."""

from typing import Literal

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Options, Paged, Time, TimeControl
from hexzones.protocol.messages.games import Result
from hexzones.protocol.users import User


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


class LeagueDefaults(TypedDict):
    awaySeconds: float
    """How long the league waits for an entrant."""


class ListedLeague(LeagueDefaults):
    id: str
    version: int
    number: int
    kind: str
    name: str
    status: Literal["waiting", "running", "finished"]
    rounds: int
    clock: TimeControl
    options: Options
    openings: int
    creator: User | None
    createdAt: Time
    entrants: int
    total: int
    """How many games it has."""
    finished: int
    botPort: int | None
    """The gateways' port, if they run."""


class League(ListedLeague):
    standings: list[Standing]
    """Best first."""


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
    players: list[User]
    status: Literal["pending", "running", "over"]
    result: Result | None
    points: list[float] | None
    """By seat. Both are 0 if both stayed away."""
    forfeit: bool
    """It was decided unplayed, so that no game has this id."""
    startedAt: Time | None


class LeagueGames(Paged):
    games: list[LeagueGame]
