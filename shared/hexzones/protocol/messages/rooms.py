"""Rooms, quick match, rematches, and the notices that tell a user of them."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from hexzones.protocol.messages.basic import Options, Paged, Time, TimeControl
from hexzones.protocol.messages.sign_in import AccountNotice
from hexzones.protocol.users import User


class Seek(TypedDict):
    """The terms of a game."""

    kind: str
    options: Options
    clock: TimeControl | None


class Room(Seek):
    id: str
    version: int
    """Rises with every change. Of two copies, keep the higher."""
    name: str
    rated: bool
    locked: bool
    """It has a password."""
    private: bool
    """It is in no list, and its link is the invitation."""
    seats: int
    players: list[User]
    """In seat order once it has started."""
    status: Literal["waiting", "started", "over", "closed"]
    createdAt: Time
    expiresAt: NotRequired[Time]
    """When a waiting invitation closes."""
    hostOffline: NotRequired[Literal[True]]
    """A waiting room is not listed while this is set."""
    takebacks: NotRequired[Literal[True]]
    """Its players may agree to take moves back."""
    challenged: NotRequired[str]
    """In a challenge that has not been accepted: the id of the one user who may join."""
    declined: NotRequired[Literal[True]]
    """It is closed because that user said no."""


class Rooms(TypedDict):
    rooms: list[Room]


class RoomPage(Rooms, Paged):
    pass


class Ticket(TypedDict):
    id: str


class Rematch(TypedDict):
    game: str | None
    """The new game, once all have asked."""


class RematchOffer(TypedDict):
    game: str
    by: list[str]
    """The ids of the users who want it."""


class Pending(TypedDict):
    seek: Seek | None
    rematches: list[RematchOffer]
    challenges: NotRequired[list[Room]]
    """Those that wait for the caller's answer, oldest first, if there are any."""


class StartNotice(TypedDict):
    type: Literal["start"]
    game: str


class RoomNotice(TypedDict):
    type: Literal["room"]
    room: Room


class ChallengeNotice(TypedDict):
    """The room's one player challenges the user. Its later changes come as `room` notices."""

    type: Literal["challenge"]
    room: Room


class RematchNotice(TypedDict):
    type: Literal["rematch", "rematchWithdrawn"]
    game: str
    by: str


class PendingNotice(TypedDict):
    """The answer of `lobby.pending` has changed."""

    type: Literal["pending"]


class ByeNotice(TypedDict):
    """The user has no opponent in this round of a league, and gets the point or goes through."""

    type: Literal["bye"]
    league: str
    round: int


Notice = TypeAliasType(
    "Notice",
    StartNotice
    | RoomNotice
    | ChallengeNotice
    | RematchNotice
    | PendingNotice
    | ByeNotice
    | AccountNotice,
)
