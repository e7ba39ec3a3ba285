"""What the worker stores."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Options, TimeControl
from hexzones.protocol.messages.games import Reason, Result
from hexzones.protocol.messages.internal import Turn
from hexzones.protocol.users import User


class Ending(TypedDict):
    result: Result
    scores: list[float]
    plies: int
    allMoved: NotRequired[bool]
    listedFor: list[str]
    """The users in whose public list of games it stands."""


class Setup(TypedDict):
    """What is fixed when a game is created."""

    _id: str
    v: int
    createdAt: datetime
    kind: str
    options: Options
    rulesVersion: int
    seed: str
    players: list[User]
    partners: list[str]
    partnerOf: NotRequired[dict[str, str]]
    """By user, where seats can be sent different things: the partner that acts for them."""
    clock: TimeControl | None
    chargeFirstMove: bool
    opening: list[str]
    private: bool
    locked: bool
    rated: bool
    league: str | None
    takebacks: NotRequired[bool]


class LiveGame(Setup):
    status: Literal["live"]
    activeAt: NotRequired[datetime]
    """Its last move, as of when it last came to rest."""
    turnAtRest: NotRequired[Turn]
    """Whose move it was then. It holds for as long as no event follows."""


class EndedGame(Setup, Ending):
    status: Literal["over"]
    endedAt: datetime


StoredGame = LiveGame | EndedGame


class Clocks(TypedDict, total=False):
    clock: Sequence[int]
    firstMove: int
    w: str
    """The worker that stored the clocks."""
    t: int
    """The time in that worker's pulse when it did."""


class Change(Clocks, total=False):
    """An event holds only what it changes."""

    seat: int
    """Who moved, chatted, answered about a draw or a take-back, or took moves back."""
    move: str
    text: str
    """Empty once its sender has been deleted."""
    id: str | int | None
    """Of a chat line."""
    online: list[bool]
    renamed: bool
    """A player's name has changed. Only the game's document holds names."""
    offers: list[int]
    """The seats that offer a draw."""
    agreed: list[int]
    """The seat that asks for a take-back, then those that agree."""
    back: int
    """How many moves are taken back."""
    left: int
    """A seat that gave up or ran out of time, for the reason `why`."""
    why: Reason
    drop: int
    """The same seat, if the rules go on without it."""
    result: Result


class Happening(Change):
    type: Literal["start", "move", "status", "draw", "chat", "takeback"]


class Event(Happening):
    _id: str
    v: int
    at: datetime


class Heartbeat(TypedDict):
    _id: str
    """The worker."""
    v: int
    at: datetime
    t: int
    """The time in its pulse."""
