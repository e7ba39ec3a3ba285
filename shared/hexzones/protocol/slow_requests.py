"""The arguments of `games.turns` and of the procedures under `push.`."""

from typing import Annotated

from pydantic import Field

from hexzones.protocol import limits
from hexzones.protocol.fields import Key, Request
from hexzones.protocol.messages.slow import PushKind

Endpoint = Annotated[str, Field(min_length=1, max_length=limits.PUSH_ENDPOINT)]


class Turns(Request):
    ids: Annotated[list[Key], Field(max_length=limits.TURNS)] | None = None


class PushKeys(Request):
    """As a browser's `PushSubscription.toJSON()` gives them."""

    p256dh: Key = Field(alias="p256dh")
    auth: Key


class Subscribe(Request):
    endpoint: Endpoint
    keys: PushKeys
    kinds: Annotated[list[PushKind], Field(min_length=1, max_length=16)]


class Unsubscribe(Request):
    endpoint: Endpoint
