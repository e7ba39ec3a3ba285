"""The collections `reports` and `admin_log`, and the admins' queries of `users`."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Literal

from pymongo import IndexModel
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.collation import Collation, CollationStrength

from hexzones.protocol import limits
from hexzones.protocol.admin_requests import Group
from hexzones.protocol.errors import Invalid
from hexzones.service import paging
from hexzones.service.store import Database, Document, collection, insert_new
from hexzones_auth.documents import StoredUser
from hexzones_auth.moderation.documents import StoredAction, StoredReport

Flag = Literal["admin", "banned", "muted"]

_KEPT_SECONDS = limits.MODERATION_DAYS * 24 * 3600
_ANY_CASE_OR_ACCENT = Collation("en", strength=CollationStrength.PRIMARY)
"""Guests have no folded name to search, so the index does the folding."""
_AFTER_EVERY_LETTER = "\uffff"
_NOT_DELETED: Document = {"deletedAt": {"$exists": False}}
_FLAGGED = {"$or": [{"admin": True}, {"banned": True}, {"muted": True}]}
_GROUPS: Mapping[Group | None, Document] = {
    None: {},
    "accounts": {"key": {"$exists": True}},
    "guests": {"key": {"$exists": False}},
    "admins": {"admin": True},
    "banned": {"banned": True},
    "muted": {"muted": True},
}


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._users: AsyncCollection[StoredUser] = collection(database, "users")
        self._reports: AsyncCollection[StoredReport] = collection(database, "reports")
        self._log: AsyncCollection[StoredAction] = collection(database, "admin_log")

    async def create_indexes(self) -> None:
        users = [
            IndexModel(["username", "_id"], collation=_ANY_CASE_OR_ACCENT),
            IndexModel(["createdAt", "_id"]),
            IndexModel(["createdAt", "_id"], name="flagged", partialFilterExpression=_FLAGGED),
        ]
        reports = [
            IndexModel(["closed", "createdAt", "_id"]),
            IndexModel("user"),
            IndexModel("by"),
            IndexModel("createdAt", expireAfterSeconds=_KEPT_SECONDS),
        ]
        log = [
            IndexModel(["at", "_id"]),
            IndexModel(["user", "at", "_id"]),
            IndexModel("at", expireAfterSeconds=_KEPT_SECONDS),
        ]
        await asyncio.gather(
            self._users.create_indexes(users),
            self._reports.create_indexes(reports),
            self._log.create_indexes(log),
        )

    async def user(self, user_id: str) -> StoredUser | None:
        """None for a deleted one too."""
        return await self._users.find_one({"_id": user_id} | _NOT_DELETED)

    async def users(self, ids: Iterable[str]) -> list[StoredUser]:
        return await self._users.find({"_id": {"$in": list(ids)}}).to_list()

    async def admins(self) -> list[StoredUser]:
        """It sorts so that the index of flagged users can serve it."""
        return await self._users.find(_GROUPS["admins"], sort=[("createdAt", 1)]).to_list()

    async def newest_users(
        self, group: Group | None, after: str | None
    ) -> tuple[list[StoredUser], str | None]:
        return await paging.page(self._users, _GROUPS[group] | _NOT_DELETED, "createdAt", after)

    async def users_named(
        self, start: str, group: Group | None, after: str | None
    ) -> tuple[list[StoredUser], str | None]:
        """In the order of their names. A cursor is the last user's id and name."""
        query = _GROUPS[group] | _NOT_DELETED
        least = start
        if after is not None:
            last_id, _, least = after.partition(" ")
            if not least:
                raise Invalid("'after' must be the 'next' of an earlier page.", field="after")
            query["$or"] = [{"username": {"$gt": least}}, {"_id": {"$gt": last_id}}]
        query["username"] = {"$gte": least, "$lt": start + _AFTER_EVERY_LETTER}
        found = await self._users.find(
            query,
            sort=[("username", 1), ("_id", 1)],
            limit=limits.PAGE + 1,
            collation=_ANY_CASE_OR_ACCENT,
        ).to_list()
        users = found[: limits.PAGE]
        return users, f"{users[-1]['_id']} {users[-1]['username']}" if found != users else None

    async def switch(self, user_id: str, flag: Flag, on: bool) -> bool:
        """Whether that changed anything."""
        different = {"_id": user_id, flag: {"$ne": True} if on else True} | _NOT_DELETED
        return (await self._users.update_one(different, {"$set": {flag: on}})).modified_count == 1

    async def add_report(self, report: StoredReport) -> None:
        await insert_new(self._reports, report)

    async def report(self, report_id: str) -> StoredReport | None:
        return await self._reports.find_one({"_id": report_id})

    async def reports(
        self, closed: bool, after: str | None
    ) -> tuple[list[StoredReport], str | None]:
        return await paging.page(self._reports, {"closed": closed}, "createdAt", after)

    async def count_open_reports(self, by: str | None = None) -> int:
        whose: Document = {} if by is None else {"by": by}
        return await self._reports.count_documents(whose | {"closed": False})

    async def close_report(self, report_id: str, closed: bool) -> bool:
        """Whether that changed anything."""
        done = await self._reports.update_one({"_id": report_id}, {"$set": {"closed": closed}})
        return done.modified_count == 1

    async def add_action(self, action: StoredAction) -> None:
        await insert_new(self._log, action)

    async def actions(
        self, user_id: str | None, after: str | None
    ) -> tuple[list[StoredAction], str | None]:
        return await paging.page(self._log, {"user": user_id} if user_id else {}, "at", after)

    async def erase(self, user_id: str) -> None:
        """All that could name or quote a user: reports of them, their notes, their old names."""
        await self._reports.delete_many({"user": user_id})
        await self._reports.update_many({"by": user_id}, {"$set": {"note": ""}})
        renames = {"user": user_id, "action": "rename"}
        await self._log.update_many(renames, {"$set": {"detail": None}})
