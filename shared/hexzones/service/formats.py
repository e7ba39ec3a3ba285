"""The version of the stored data, and the steps from each older one."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Literal

from pymongo.asynchronous.collection import AsyncCollection
from typing_extensions import TypedDict

from hexzones.service.errors import StartError
from hexzones.service.store import Database, Document, collection

FORMAT = 2
"""Every document carries the version that it was written in, as `v`."""

RESTORING = {"_id": "restoring"}
"""In `meta` while a restore swaps the collections."""


class Meta(TypedDict):
    _id: Literal["format", "restoring"]
    v: int


Migration = Callable[[Database], Awaitable[None]]


async def _give_leagues_formats(database: Database) -> None:
    """Every league so far is a round robin. Its `marks` now hold outcomes alone, with `.` for a
    running game too, and it keeps counts of them. Each document changes in one write."""
    marks = {"$replaceAll": {"input": "$marks", "find": "*", "replacement": "."}}
    over = {"$replaceAll": {"input": marks, "find": ".", "replacement": ""}}
    fields: Document = {
        "v": 2,
        "format": "round_robin",
        "stamp": {"$concat": ["migrated ", {"$toString": "$version"}]},
        "marks": marks,
        "drawn": {"$strLenBytes": "$marks"},
        "total": {"$strLenBytes": "$marks"},
        "over": {"$strLenBytes": over},
    }
    await database["leagues"].update_many({"v": 1}, [{"$set": fields}])


MIGRATIONS: Mapping[int, Migration] = {1: _give_leagues_formats}
"""From each version to the next. Replicas start together and may die, so a step must be safe to
run twice, and at the same time."""


def check_readable(version: int, target: int = FORMAT) -> None:
    if version > target:
        raise StartError(
            f"The data is in format {version}, and this Hexzones reads up to format {target}: "
            "upgrade Hexzones."
        )


async def stored_format(database: Database) -> int | None:
    """None for a database that no service has opened yet."""
    meta: AsyncCollection[Meta] = collection(database, "meta")
    if await meta.find_one(RESTORING):
        raise StartError("A restore was cut short; run `hexzones admin restore --replace` again.")
    stored = await meta.find_one({"_id": "format"})
    return None if stored is None else stored["v"]


async def migrate(
    database: Database, target: int = FORMAT, steps: Mapping[int, Migration] = MIGRATIONS
) -> None:
    """Brings the data up to `target`, or refuses data that is newer."""
    meta: AsyncCollection[Meta] = collection(database, "meta")
    await meta.update_one({"_id": "format"}, {"$setOnInsert": {"v": target}}, upsert=True)
    while (version := await stored_format(database)) and version != target:
        check_readable(version, target)
        await steps[version](database)
        await meta.update_one({"_id": "format", "v": version}, {"$set": {"v": version + 1}})
