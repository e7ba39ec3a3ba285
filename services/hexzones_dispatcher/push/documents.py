"""What is stored for Web Push."""

from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict

from hexzones.protocol.messages.slow import PushKind


class StoredKey(TypedDict):
    _id: str
    v: int
    private: str
    public: str
    """Both in base64url."""


class Keys(TypedDict):
    p256dh: str
    auth: str


class Subscription(TypedDict):
    _id: str
    """A digest of the endpoint, so that a browser serves one user at a time."""
    v: int
    user: str
    login: str
    """The public id of the token that made it, and that it ends with."""
    endpoint: str
    keys: Keys
    kinds: list[PushKind]
    expiresAt: datetime


class Content(TypedDict):
    """What the service worker gets, as JSON."""

    kind: PushKind
    title: str
    body: str
    path: str
    at: str


class Message(TypedDict):
    """One cause, for one browser. It is kept after it is sent, so that a repeat is known."""

    _id: str
    v: int
    user: str
    subscription: str
    service: str
    tries: int
    staleAt: datetime
    expiresAt: datetime
    dueAt: NotRequired[datetime]
    content: NotRequired[Content]
    """It has these two only while it waits to be sent."""
