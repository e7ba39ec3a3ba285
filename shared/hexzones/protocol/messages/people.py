"""Lists of other users."""

from typing_extensions import TypedDict

from hexzones.protocol.users import User


class Person(User):
    online: bool


class People(TypedDict):
    users: list[Person]
    more: bool
    """Whether the list stopped at its limit."""


class Blocked(TypedDict):
    users: list[User]
    """Those whom the caller has blocked, the latest first."""
