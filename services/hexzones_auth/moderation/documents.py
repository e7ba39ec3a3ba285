"""What moderation stores. Users are named by id, and chat stays in its game."""

from datetime import datetime

from typing_extensions import TypedDict

from hexzones.protocol.messages.admin import Complaint, Deed


class StoredReport(TypedDict):
    _id: str
    v: int
    user: str
    by: str
    reason: Complaint
    note: str
    game: str | None
    line: str | None
    """The `at` of a chat line."""
    closed: bool
    createdAt: datetime


class StoredAction(TypedDict):
    _id: str
    v: int
    at: datetime
    by: str | None
    """None for the command line."""
    action: Deed
    user: str | None
    detail: str | None
    """For `rename` it is the old name, which is erased with its user."""
