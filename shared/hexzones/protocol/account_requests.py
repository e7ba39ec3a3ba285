"""The arguments of the procedures that make an account, and that get a user into theirs."""

from typing import Annotated

from pydantic import Field

from hexzones.protocol.fields import Key, NewId, Request, Secret
from hexzones.protocol.requests import SignIn


class Register(SignIn):
    invitation: Key | None = None
    """The code in an invitation's link."""


class ChangePassword(Request):
    old: Secret
    new: Secret


class ByCode(Request):
    code: Key


class ResetPassword(ByCode):
    password: Secret
    id: NewId | None = None


class Callback(Request):
    secret: Key
    """What `auth.authorize` gave this browser."""
    state: Key
    code: Annotated[str, Field(min_length=1, max_length=8192)]
    invitation: Key | None = None
