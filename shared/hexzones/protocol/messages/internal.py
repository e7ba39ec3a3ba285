"""What services tell each other. It may change in any release, and is not in the schema."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hexzones.protocol.messages.accounts import Credentials
from hexzones.protocol.messages.admin import QuotedLine
from hexzones.protocol.messages.basic import Paged, Time
from hexzones.protocol.messages.games import ListedGame, Result
from hexzones.protocol.messages.rooms import Room
from hexzones.protocol.messages.slow import PushKind
from hexzones.protocol.users import User


class Ended(TypedDict):
    """The answer of `game.<id>.end`."""

    result: Result


class LiveGames(Paged):
    games: list[ListedGame]


class Excerpt(TypedDict):
    """Of a game's chat."""

    lines: list[QuotedLine]
    watchable: bool


class FirstAdminLink(TypedDict):
    path: str | None
    """What follows the server's address. None if there is an admin."""


class AwakeGame(TypedDict):
    """A game that is not resting, so that following it wakes nothing."""

    id: str
    kind: str
    computers: list[str]
    """Those of its players who should take their seats now."""


class AwakeGames(TypedDict):
    games: list[AwakeGame]


class Turn(TypedDict):
    """The answer of `game.<id>.turn`."""

    seq: int
    movers: list[int]
    left: list[int] | None
    """Each mover's milliseconds."""


class Nudge(TypedDict):
    """Something to tell a user who is away."""

    user: str
    cause: str
    """The same whenever a service finds this again. A browser gets one message for it."""
    kinds: list[PushKind]
    """It goes to the browsers that have asked for any of these."""
    title: str
    body: str
    path: str
    """Of the page to open."""
    seconds: int | None
    """For how long it is worth telling."""


class Premove(TypedDict):
    move: str
    at: Time


class UpcomingRoom(Room):
    """A Room, and what is settled so far of its next game."""

    premove: Premove | None
    rematchBy: list[str]


class GameStarted(TypedDict):
    id: str
    kind: str


class NewAccount(Credentials):
    createdAt: Time


class UserProfile(TypedDict):
    user: User
    partner: str | None
    admin: bool
    banned: bool
    muted: bool
    blocks: list[str]


class UserChanged(TypedDict):
    user: str


class Rename(TypedDict):
    """The latest change to what others see of a user."""

    user: User
    settled: bool
    """So long ago that no new copy of the old name can appear."""
    cursor: str
    """The `after` for the changes that follow it."""


class Renames(Paged):
    renames: list[Rename]


class UserIds(TypedDict):
    users: list[str]


class Login(TypedDict):
    login: str
    """The public id of a token."""


class Logins(TypedDict):
    logins: list[str]


class Admission(TypedDict):
    """In the shape that Crossbar expects of an authenticator."""

    role: str
    extra: Login


class PartnerTicket(TypedDict):
    authid: str
    ticket: str


class RevokedTickets(TypedDict):
    authid: str
    revoked: int


class Online(UserIds):
    settled: bool
    """False while users may still be on their way back to a router that has just started."""
    grace: NotRequired[float]
    """For how many seconds a user who has lost their connection still counts as online."""


class CameOrWent(TypedDict):
    user: str
    online: bool


class Settled(TypedDict):
    settled: Literal[True]


PresenceChange = CameOrWent | Settled


class ServiceLeft(TypedDict):
    service: str
    instance: NotRequired[str]
    router: NotRequired[str]
    """Each router tells of it, once it has dropped the replica's registrations."""


class EventsMissed(TypedDict):
    router: str


class GameContested(TypedDict):
    """A worker has found that another owns its game too, and has let go."""

    id: str


class Uptime(TypedDict):
    seconds: float


class Way(TypedDict):
    """To the router `to`, by way of the replica `via`, which is also at the router `over`."""

    to: str
    via: str
    over: str


class Health(TypedDict):
    routers: int
    """How many routers the replica serves on."""


class RouterMetrics(TypedDict):
    router: str
    text: str


GONE = "gone"
"""The address of a session that the router does not have."""


class Connection(TypedDict):
    """What the router knows of a caller's session."""

    address: str
    token: str | None
    """The public id of the token that it joined with."""
    noDelay: NotRequired[bool]


class ProcessMetrics(TypedDict):
    """Those of a process that several services share, which one of them reports."""

    name: str
    text: str


class Metrics(TypedDict):
    text: str
    process: NotRequired[ProcessMetrics]
