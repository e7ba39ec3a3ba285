"""What the dispatcher stores besides rooms, which `Room` defines."""

from datetime import datetime

from typing_extensions import TypedDict

from hexzones.protocol.messages.rooms import Seek


class SoughtGame(Seek):
    seats: int


class Waiting(TypedDict):
    user: str


class Pairing(TypedDict):
    """Users whose tickets are taken, and whose room may not exist yet."""

    room: str
    users: list[str]


class Queue(TypedDict):
    _id: str
    """The terms of its game, in JSON."""
    v: int
    game: SoughtGame
    waiting: list[Waiting]
    paired: list[Pairing]
    requests: list[str]
    """The latest, so that a repeated one gets no second ticket."""
    usedAt: datetime


class StoredLease(TypedDict):
    _id: str
    """The user."""
    v: int
    until: datetime
