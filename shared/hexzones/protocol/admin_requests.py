"""The arguments of reporting, and of what admins do."""

from typing import Annotated, Literal

from pydantic import Field

from hexzones.protocol import limits
from hexzones.protocol.fields import Count, Key, NewId, Request, Title
from hexzones.protocol.messages.admin import Complaint
from hexzones.protocol.requests import ById, Name

Group = Literal["accounts", "guests", "admins", "banned", "muted"]


class Appoint(Request):
    link: Key
    """The code in the first admin's link."""


class AboutUser(Request):
    user: Key


class MakeReport(AboutUser):
    reason: Complaint
    note: Annotated[str, Field(max_length=limits.REPORT_NOTE)] = ""
    game: Key | None = None
    line: Key | None = None
    """The `at` of one of the user's chat lines in that game."""


class FindUsers(Request):
    name: Name = ""
    """The start of a name, or a whole id."""
    only: Group | None = None
    after: Key | None = None


class SwitchUser(AboutUser):
    on: bool = True


class RenameUser(AboutUser):
    username: Name


class ResetUser(AboutUser):
    id: NewId | None = None


class Invite(Request):
    note: Title = ""
    uses: Annotated[int, Field(ge=1, le=limits.INVITATION_USES)] = 1
    days: Annotated[int, Field(ge=1, le=limits.INVITATION_DAYS)] = 7
    id: NewId | None = None


class ListReports(Request):
    closed: bool = False
    after: Key | None = None


class CloseReport(ById):
    on: bool = True


class EndGame(Request):
    game: Key
    winner: Count | None = None


class ReadLog(Request):
    user: Key | None = None
    """Only what was done to this user."""
    after: Key | None = None
