"""Index builds and migrations: work on the stored data that takes as long as the data is large."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path

import pymongo
from pymongo.errors import OperationFailure, PyMongoError

from hexzones.service.logs import PROGRESS as PROGRESS
from hexzones.service.store import Database, Document

_REPORT_SECONDS = 3

log = logging.getLogger(__name__)


async def prepare(
    database: Database, task: str, work: Awaitable[object], health_file: Path | None = None
) -> None:
    """Awaits `work`, whose operations have no deadline, and reports on it at intervals."""
    reports = asyncio.create_task(_report(database, task, health_file))
    try:
        with pymongo.timeout(0):
            await work
    finally:
        reports.cancel()


async def _report(database: Database, task: str, health_file: Path | None) -> None:
    """Silent while the database does not answer, so that nobody waits for work that is stuck."""
    began = time.monotonic()
    while True:
        await asyncio.sleep(_REPORT_SECONDS)
        with suppress(PyMongoError):
            await database.command("ping")
            details = [f"{time.monotonic() - began:.0f} s so far", *await _builds(database)]
            log.warning("%s: %s", task, "; ".join(details), extra={PROGRESS: True})
            if health_file:
                health_file.touch()


async def _builds(database: Database) -> list[str]:
    """How far MongoDB is with each build's present step, if this user may ask."""
    running = {
        "command.createIndexes": {"$exists": True},
        "ns": {"$regex": f"^{re.escape(database.name)}\\."},
        "progress.total": {"$gt": 0},
    }
    try:
        pipeline: list[Document] = [{"$currentOp": {"allUsers": True}}, {"$match": running}]
        builds = await (await database.client["admin"].aggregate(pipeline)).to_list()
    except OperationFailure:
        return []
    return [
        "{createIndexes} at {done:,} of {total:,}".format_map(build["command"] | build["progress"])
        for build in builds
    ]
