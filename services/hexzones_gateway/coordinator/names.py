"""Who may use a name in a league: one connection at a time, with its password if it has one."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal

from pymongo.asynchronous.collection import AsyncCollection
from pymongo.errors import DuplicateKeyError
from typing_extensions import TypedDict

from hexzones.protocol.errors import Taken, Unavailable, WrongPassword
from hexzones.protocol.requests import ById
from hexzones.service.calls import SERVICES, Caller, Procedure
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password, verify_password
from hexzones.service.store import collection

_HOLDS = "internal.coordinator.holds."
_HANDOVER_TRIES, _HANDOVER_PAUSE = 8, 0.25
"""A bot can be back before its last connection is seen to be gone."""

_Use = Literal["connected", "leaving", "free"]


class _Answer(TypedDict):
    use: _Use


class Claim(TypedDict):
    hold: str
    """The replica, and its own id for the connection."""
    password: str | None
    """Hashed."""


class StoredName(Claim):
    _id: str
    """The user."""
    v: int


class Names:
    """A name's document says which connection took it last. Its replica knows if it still has."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._stored: AsyncCollection[StoredName] = collection(host.database, "coordinator_names")
        self._holds: dict[str, _Use] = {}
        host.serve({_HOLDS + host.instance: Procedure(ById, self._answer, SERVICES)})

    @asynccontextmanager
    async def hold(
        self, user_id: str, password: str | None, address: str, *, may_lock: bool
    ) -> AsyncIterator[Callable[[], None]]:
        """A name without a password gets one only if `may_lock`: else anyone could lock it.

        Gives a function to call once the connection is gone. From then on, whoever asks for the
        name waits for it and is not refused.
        """
        hold = f"{self._host.instance} {secrets.token_hex(8)}"
        self._holds[hold] = "connected"
        try:
            stored = await self._stored.find_one({"_id": user_id})
            before, hashed = (stored["hold"], stored["password"]) if stored else (None, None)
            if hashed is not None:
                with self._host.limiter.guess(user_id, address):
                    if not (password and await verify_password(password, hashed)):
                        raise WrongPassword("This name needs the user_password that it first gave.")
            elif password and may_lock:
                hashed = await hash_password(password)
            await self._take(user_id, before, {"hold": hold, "password": hashed})
            yield lambda: self._holds.update({hold: "leaving"})
        finally:
            del self._holds[hold]

    async def _take(self, user_id: str, before: str | None, claim: Claim) -> None:
        tries = _HANDOVER_TRIES
        while tries:
            use = "free" if before is None else await self._use_of(before)
            if use == "free":
                try:
                    change = {"$set": {**claim, "v": FORMAT}}
                    await self._stored.update_one({"_id": user_id, "hold": before}, change, True)
                except DuplicateKeyError:
                    break
                return
            tries -= use == "connected"
            await asyncio.sleep(_HANDOVER_PAUSE)
        raise Taken("A bot with this name is connected; choose another user_name.")

    async def _use_of(self, hold: str) -> _Use:
        instance = hold.partition(" ")[0]
        if instance == self._host.instance:
            return self._holds.get(hold, "free")
        try:
            answer: _Answer = await self._host.link.call_once(_HOLDS + instance, id=hold)
        except Unavailable:
            return "free" if self._host.link.connected else "connected"
        return answer["use"]

    async def _answer(self, caller: Caller, request: ById) -> _Answer:
        return {"use": self._holds.get(request.id, "free")}
