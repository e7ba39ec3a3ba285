"""What the auth service stores."""

from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict


class StoredUser(TypedDict):
    _id: str
    v: int
    username: str
    createdAt: datetime
    updatedAt: datetime
    key: NotRequired[str]
    """An account's name, folded. A guest has none."""
    password: NotRequired[str]
    """Hashed. An account with a `subject` may have none."""
    subject: NotRequired[str]
    """The OpenID Connect provider's issuer, and its id for the user."""
    external: NotRequired[str]
    """The authid of the partner or service that made the user, and its own id for them."""
    partner: NotRequired[str]
    admin: NotRequired[bool]
    banned: NotRequired[bool]
    muted: NotRequired[bool]
    blocks: NotRequired[list[str]]
    """The ids of the users whom this one has blocked, oldest first."""
    renamedAt: NotRequired[datetime]
    """When what others see of the user last changed, by the database's clock."""
    deletedAt: NotRequired[datetime]
    """What is left of a deleted user has no name of its own, and no way to sign in.

    It is also `banned`, so that whatever keeps out a banned user keeps out a deleted one.
    """
    unfinished: NotRequired[bool]
    """Of a deletion: what else auth stores of the user may still be there."""


class StoredToken(TypedDict):
    _id: str
    """A digest of the token."""
    v: int
    id: str
    """What the router knows it by."""
    authid: str
    role: str
    createdAt: datetime
    expiresAt: NotRequired[datetime]


class HeldToken(StoredToken):
    holders: list[StoredUser]
    """Its user, or nobody for a partner's token."""
