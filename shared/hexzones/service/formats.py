"""The version of the stored data, and the steps from each older one."""

from collections.abc import Awaitable, Callable, Mapping

from hexzones.service.errors import StartError
from hexzones.service.store import Database

FORMAT = 1
"""Every document carries the version that it was written in, as `v`."""

Migration = Callable[[Database], Awaitable[None]]

MIGRATIONS: Mapping[int, Migration] = {}
"""From each version to the next. Replicas start together and may die, so a step must be safe to
run twice, and at the same time."""


async def migrate(
    database: Database, target: int = FORMAT, steps: Mapping[int, Migration] = MIGRATIONS
) -> None:
    """Brings the data up to `target`, or refuses data that is newer."""
    meta = database["meta"]
    await meta.update_one({"_id": "format"}, {"$setOnInsert": {"v": target}}, upsert=True)
    while (stored := await meta.find_one({"_id": "format"})) and stored["v"] != target:
        version = stored["v"]
        if version > target:
            raise StartError(
                f"The data is in format {version}, and this Hexzones reads up to format "
                f"{target}: upgrade Hexzones."
            )
        await steps[version](database)
        await meta.update_one({"_id": "format", "v": version}, {"$set": {"v": version + 1}})
