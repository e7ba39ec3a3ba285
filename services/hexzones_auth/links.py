"""Links that work a set number of times: to reset a password, to register, to be the first admin.

The sign-in screen lets the holder of a first admin's link register, whatever the registration mode,
and then leads on to the link's page. That does not spend the link.

A link's code is stored only as a digest. It travels in the fragment of an address, which a browser
sends to no server, so no proxy logs it.
"""

import hashlib
import hmac
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, NotRequired
from uuid import uuid4

from pymongo import IndexModel, ReturnDocument
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.errors import DuplicateKeyError
from typing_extensions import TypedDict

from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, NotFound, Taken
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, collection
from hexzones_auth.documents import StoredUser

Purpose = Literal["reset", "invitation", "first_admin"]

_PAGES: dict[Purpose, str] = {"reset": "/reset", "invitation": "/join", "first_admin": "/admin"}
_KEPT_AFTER_EXPIRY = timedelta(days=30)
"""Until then a link can say that it has expired. Afterwards it is unknown."""
_LISTED = 1000


class StoredLink(TypedDict):
    _id: str
    v: int
    digest: str
    purpose: Purpose
    user: str | None
    """Whose password it resets."""
    by: str | None
    """The admin who made it."""
    note: str
    uses: int
    """How many it allows in all."""
    spentBy: list[str]
    """A digest for each use so far."""
    createdAt: datetime
    expiresAt: datetime
    revoked: NotRequired[bool]


class Issued(NamedTuple):
    link: StoredLink
    code: str

    @property
    def path(self) -> str:
        """What follows the server's address."""
        return f"{_PAGES[self.link['purpose']]}#link={self.code}"


class Links:
    def __init__(self, database: Database, secret: str) -> None:
        self._links: AsyncCollection[StoredLink] = collection(database, "links")
        self._secret = secret.encode()

    async def create_indexes(self) -> None:
        kept = int(_KEPT_AFTER_EXPIRY.total_seconds())
        await self._links.create_indexes(
            [
                IndexModel("digest"),
                IndexModel(["purpose", "user"]),
                IndexModel("expiresAt", expireAfterSeconds=kept),
            ]
        )

    async def issue(
        self,
        purpose: Purpose,
        lifetime: timedelta,
        *,
        uses: int = 1,
        user: str | None = None,
        by: str | None = None,
        note: str = "",
        link_id: str | None = None,
    ) -> Issued:
        """A repeat with the same `link_id` gives the same link.

        For that, the code follows from the id and the server's secret, which is not in the data.
        """
        link_id, now = link_id or str(uuid4()), times.now()
        code = self._code(link_id)
        terms = {"v": FORMAT, "note": note, "uses": uses, "spentBy": [], "createdAt": now}
        try:
            link = await self._links.find_one_and_update(
                {"_id": link_id, "purpose": purpose, "user": user, "by": by},
                {
                    "$set": {"digest": _digest(code)},
                    "$setOnInsert": terms | {"expiresAt": now + lifetime},
                },
                upsert=True,
                return_document=ReturnDocument.AFTER,
            )
        except DuplicateKeyError:
            raise Taken("Another link has that id.", field="id") from None
        assert link is not None
        return Issued(link, code)

    def path(self, link: StoredLink) -> str | None:
        """As when it was issued. None if that was under another secret."""
        code = self._code(link["_id"])
        return Issued(link, code).path if _digest(code) == link["digest"] else None

    def _code(self, link_id: str) -> str:
        return hmac.digest(self._secret, f"link {link_id}".encode(), "sha256").hex()[:32]

    async def current(self, purpose: Purpose) -> list[StoredLink]:
        """Those that have neither expired nor been revoked, used up or not, the newest first."""
        found = self._links.find({"purpose": purpose} | _in_force())
        return await found.sort("createdAt", -1).to_list(_LISTED)

    async def revoke(self, link_id: str) -> StoredLink:
        link = await self._links.find_one_and_update({"_id": link_id}, {"$set": {"revoked": True}})
        if link is None:
            raise NotFound("There is no link with that id.")
        return link

    async def revoke_all(
        self, purpose: Purpose, user: str | None = None, *, but: str | None = None
    ) -> None:
        """`but` is the id of a link to leave alone."""
        await self._links.update_many(
            {"purpose": purpose, "user": user, "_id": {"$ne": but}}, {"$set": {"revoked": True}}
        )

    async def revoke_made_by(self, purpose: Purpose, admin: str) -> None:
        await self._links.update_many(
            {"purpose": purpose, "by": admin}, {"$set": {"revoked": True}}
        )

    async def erase(self, user_id: str) -> None:
        """For a deleted user."""
        await self._links.delete_many({"purpose": "reset", "user": user_id})
        await self.revoke_made_by("reset", user_id)

    async def release_name(self, user: StoredUser) -> None:
        """Before an account is renamed: its use of an invitation goes from its name to its id.

        Otherwise, registering the old name again would pass for a repeat, and take no use.
        """
        if "key" in user:
            async for link, use in self._uses_by([user["key"]]):
                await self._change_use(link, use, _use(self._code(link["_id"]), _renamed(user)))

    async def forget_spender(self, user: StoredUser) -> None:
        """Their use of an invitation still counts, but can no longer be repeated.

        One that was for them alone loses its note, which may name them.
        """
        spenders = filter(None, (user.get("key"), user.get("subject"), _renamed(user)))
        async for link, use in self._uses_by(list(spenders)):
            note = {"note": ""} if link["uses"] == 1 else {}
            await self._change_use(link, use, uuid4().hex, **note)

    async def _uses_by(self, spenders: list[str]) -> AsyncIterator[tuple[StoredLink, str]]:
        async for link in self._links.find({"purpose": "invitation"}):
            for spender in spenders:
                if (use := _use(self._code(link["_id"]), spender)) in link["spentBy"]:
                    yield link, use

    async def _change_use(self, link: StoredLink, old: str, new: str, **fields: str) -> None:
        change = {"$set": {"spentBy.$": new} | fields}
        await self._links.update_one({"_id": link["_id"], "spentBy": old}, change)

    async def check(self, code: str, *purposes: Purpose, spender: str | None = None) -> StoredLink:
        """The link, if `spender` could use it now. Otherwise the error says why not."""
        link = await self._links.find_one({"digest": _digest(code)})
        if link is None or link["purpose"] not in purposes:
            raise NotFound("This link is not known here. Check that all of it was copied.")
        is_repeat = spender is not None and _use(code, spender) in link["spentBy"]
        if len(link["spentBy"]) >= link["uses"] and not is_repeat:
            raise _used_up(link)
        if link.get("revoked"):
            raise Forbidden("This link has been withdrawn. Ask for a new one.")
        if link["expiresAt"] <= times.now():
            raise Forbidden("This link has expired. Ask for a new one.")
        return link

    async def spend(self, code: str, purpose: Purpose, spender: str) -> StoredLink:
        """Takes one use, or raises as `check` does. A repeat by the same `spender` takes none."""
        link, use = await self.check(code, purpose, spender=spender), _use(code, spender)
        has_room = {f"spentBy.{link['uses'] - 1}": {"$exists": False}}
        spent = await self._links.find_one_and_update(
            {"_id": link["_id"], "$or": [has_room, {"spentBy": use}]},
            {"$addToSet": {"spentBy": use}},
            return_document=ReturnDocument.AFTER,
        )
        if spent is None:
            raise _used_up(link)
        return spent


def _in_force() -> Document:
    return {"revoked": {"$ne": True}, "expiresAt": {"$gt": times.now()}}


def _used_up(link: StoredLink) -> Forbidden:
    how = "already" if link["uses"] == 1 else f"all {link['uses']} times"
    return Forbidden(f"This link has been used {how}. Ask for a new one.")


def _renamed(user: StoredUser) -> str:
    """As a spender. No name has a line break, so nobody can register as this."""
    return f"renamed\n{user['_id']}"


def _use(code: str, spender: str) -> str:
    return _digest(f"{code} {spender}")[:16]


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
