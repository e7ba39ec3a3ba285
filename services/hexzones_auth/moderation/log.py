"""The log of who did what."""

from collections.abc import Iterable
from uuid import uuid4

from hexzones.protocol import times
from hexzones.protocol.admin_requests import ReadLog
from hexzones.protocol.messages.admin import AdminAction, AdminLog, Deed
from hexzones.protocol.users import User
from hexzones.service.formats import FORMAT
from hexzones_auth.moderation.access import By
from hexzones_auth.moderation.store import ModerationStore
from hexzones_auth.tokens import public


async def users_by_id(store: ModerationStore, ids: Iterable[str | None]) -> dict[str, User]:
    """Under the names that they have now."""
    return {user["_id"]: public(user) for user in await store.users(set(filter(None, ids)))}


class Log:
    def __init__(self, store: ModerationStore) -> None:
        self._store = store

    async def add(
        self,
        by: By,
        action: Deed,
        user: str | None = None,
        detail: str | None = None,
        *,
        once: bool = False,
    ) -> None:
        """With `once`, it is logged only the first time for that `detail`."""
        await self._store.add_action(
            {
                "_id": f"{action}:{detail}" if once else uuid4().hex,
                "v": FORMAT,
                "at": times.now(),
                "by": by,
                "action": action,
                "user": user,
                "detail": detail,
            }
        )

    async def read(self, by: By, request: ReadLog) -> AdminLog:
        stored, following = await self._store.actions(request.user, request.after)
        users = await users_by_id(self._store, (i for a in stored for i in (a["by"], a["user"])))
        actions: list[AdminAction] = [
            {
                "id": action["_id"],
                "at": times.iso(action["at"]),
                "by": users.get(action["by"] or ""),
                "action": action["action"],
                "user": users.get(action["user"] or ""),
                "detail": action["detail"],
            }
            for action in stored
        ]
        return {"actions": actions, "next": following}
