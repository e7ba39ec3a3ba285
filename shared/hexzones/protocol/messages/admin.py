"""What admins see."""

from typing import Literal

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Paged, Time
from hexzones.protocol.messages.games import ListedGame
from hexzones.protocol.users import User

Complaint = Literal["abuse", "cheating", "name", "other"]

Deed = Literal[
    "ban",
    "unban",
    "mute",
    "unmute",
    "promote",
    "demote",
    "appoint",
    "rename",
    "reset",
    "password",
    "delete",
    "invite",
    "withdraw",
    "close",
    "reopen",
    "end",
    "credential",
    "revoke",
]


class ServerLoad(TypedDict):
    """Each total counts from the start of the processes that are running now."""

    connections: int
    """Of players, watchers and partners."""
    games: int
    """Those in play. Resting games are not counted."""
    moves: int
    moveSeconds: float
    """The time that all those moves took, from their arrival until they were published."""
    unavailable: int
    """Calls that were answered with that error."""
    memoryBytes: int | None
    """Without MongoDB and the computers' searches. Null where the system does not tell."""


class ServerHealth(TypedDict):
    at: Time
    services: dict[str, bool]
    """Whether a replica of each answers, and has reached the database."""
    load: ServerLoad | None
    """Null if the figures did not come in time."""
    openReports: int


class UserDetails(User):
    admin: bool
    banned: bool
    muted: bool
    partner: str | None
    """The authid of the outside service that the user belongs to."""
    resetLink: str | None
    """The id of a reset link that still works."""
    createdAt: Time


class FoundUsers(Paged):
    users: list[UserDetails]


class AccessLink(TypedDict):
    """A reset link or an invitation."""

    id: str
    path: str | None
    """What follows the server's address. Null if the server's secret has changed since."""
    note: str
    uses: int
    used: int
    expiresAt: Time


class AccessLinks(TypedDict):
    links: list[AccessLink]


class Report(TypedDict):
    id: str
    user: User
    by: User
    reason: Complaint
    note: str
    game: str | None
    closed: bool
    createdAt: Time


class Reports(Paged):
    reports: list[Report]


class QuotedLine(TypedDict):
    user: User
    text: str
    at: Time
    reported: bool


class ReportWithChat(Report):
    chat: list[QuotedLine]
    """The game's lines around the reported one, or else its last."""
    watchable: bool
    """Whether there is a game, and it is open to watchers."""


class RunningGames(Paged):
    games: list[ListedGame]


class AdminAction(TypedDict):
    id: str
    at: Time
    by: User | None
    """Null for the command line."""
    action: Deed
    user: User | None
    """To whom it was done."""
    detail: str | None
    """The old name for `rename`, a partner's name, or the id of what it concerned."""


class AdminLog(Paged):
    actions: list[AdminAction]
