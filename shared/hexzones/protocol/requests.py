"""The arguments of the auth, lobby and game procedures."""

from typing import Annotated, Any, Literal

from pydantic import Field

from hexzones.protocol import limits
from hexzones.protocol.fields import Count, Key, NewId, Request, Secret, TimeControl, Title
from hexzones.protocol.users import Level, User

Name = Annotated[str, Field(max_length=256)]
Move = Annotated[str, Field(max_length=limits.MOVE)]


class Nothing(Request):
    pass


class ById(Request):
    id: Key


class Page(Request):
    after: Key | None = None


class OwnRecords(Page):
    files: bool = False
    """Also as PGN or SGF, each game whose kind has such a format."""


class Named(Request):
    username: Name


class SignIn(Named):
    password: Secret


class DeleteUser(Request):
    password: Secret = ""
    """Not needed from a user who has none."""


class Ensure(Request):
    external_id: Annotated[str, Field(min_length=1, max_length=256)]
    username: Name


class CreateRoom(Request):
    kind: Key
    name: Title = ""
    password: Secret = ""
    private: bool = False
    options: dict[str, Any] = Field(default_factory=dict)
    clock: TimeControl | None = None
    rated: bool = False
    seat: Count | Literal["random"] = 0
    computer: Level | None = None
    id: NewId | None = None
    takebacks: bool = False


class ListRooms(Request):
    kind: Key | None = None
    status: Literal["waiting", "started"] = "waiting"
    after: Key | None = None


class JoinRoom(ById):
    password: Secret = ""


class Seek(Request):
    kind: Key
    clock: TimeControl | None = None
    id: NewId | None = None
    options: dict[str, Any] = Field(default_factory=dict)


class Rematch(ById):
    first: Key | None = None
    """The user who starts the new game. For services only."""


class Departure(ById):
    for_good: bool = False
    """The user cannot come back."""


class Premove(ById):
    move: Move


class Staging(Request):
    """How a league sets up a game. For services only."""

    league: Key | None = None
    seed: Key | None = None
    opening: Annotated[list[Move], Field(max_length=100)] = Field(default_factory=list)
    """Moves that are played before the players take over."""
    charge_first_move: bool = False
    rated: bool = Field(default=False, exclude=True)
    """The room keeps this as its own `rated`."""


class StartRoom(Request):
    id: NewId
    kind: Key
    players: Annotated[list[Key], Field(max_length=64)]
    options: dict[str, Any] = Field(default_factory=dict)
    clock: TimeControl | None = None
    private: bool = False
    name: Title = ""
    staging: Staging | None = None
    takebacks: bool = False


class Lease(Request):
    users: Annotated[list[Key], Field(max_length=limits.LEASE_USERS)]
    seconds: Annotated[float, Field(ge=0, le=limits.LEASE_SECONDS)]


class CreateGame(Request):
    id: NewId
    kind: Key
    players: list[User]
    options: dict[str, Any] = Field(default_factory=dict)
    clock: TimeControl | None = None
    private: bool = False
    rated: bool = False
    locked: bool = False
    partners: list[Key] = Field(default_factory=list)
    staging: Staging = Staging()
    partner_of: dict[Key, Key] = Field(default_factory=dict)
    """By user: the one of `partners` that acts for them, and so is sent their view."""
    takebacks: bool = False


class Play(Request):
    move: Move
    ply: Count


class Resign(Request):
    fault: Literal["crash", "illegal"] | None = None
    """What a bot did, if that is why it gives up."""


class Draw(Request):
    ply: Count
    accept: bool = True


class Takeback(Request):
    ply: Count
    accept: bool = True


class Chat(Request):
    text: Annotated[str, Field(max_length=limits.CHAT_LINE)]
    id: Key | Count | None = None


class History(Request):
    after: Count = 0
    detailed: bool = False
    view: Count | Literal["watcher", "all"] | None = None
    """Once a game with secrets is over: a seat's view, a watcher's, or by default all."""


class End(Request):
    winner: Count | None = None
    reason: Literal["abandoned", "aborted", "agreement", "resign", "timeout"] = "aborted"
    detail: Literal["operator", "organiser", "removed", "withdrawn", "reset"] | None = None
    """Who or what ended it, for the players to read."""


class GamesOf(Request):
    user: Key
    after: Key | None = None


class Variant(Request):
    kind: Key
    options: dict[str, Any] = Field(default_factory=dict)
