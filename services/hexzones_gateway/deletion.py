"""Forgets what a deleted user's client could come back with: a cookie, or a name's password."""

from hexzones.protocol.messages.internal import Rename
from hexzones.service.store import Database


async def forget_deleted(database: Database, change: Rename) -> None:
    """Also for a protocol that has been turned off since."""
    user = change["user"]
    if "deleted" in user:
        await database["coordinator_names"].delete_one({"_id": user["id"]})
        await database["tictactoe_sessions"].delete_many({"session.user": user["id"]})
