"""The ways into a server."""

from typing import Literal

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Time
from hexzones.protocol.users import User

RegistrationMode = Literal["open", "invitation", "closed"]


class Provider(TypedDict):
    """An OpenID Connect provider."""

    name: str
    registration: RegistrationMode
    """For its users who have no account here yet."""


class Authorization(TypedDict):
    url: str
    """The provider's page, to send the browser to."""
    secret: str
    """For the browser to keep, and to pass to `auth.callback`."""


class LinkPreview(TypedDict):
    purpose: Literal["reset", "invitation", "first_admin"]
    user: User | None
    """Whose password it resets."""
    expiresAt: Time


class AccountNotice(TypedDict):
    """The answer of `auth.me` has changed."""

    type: Literal["account"]
