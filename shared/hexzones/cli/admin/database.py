"""The database that a command is for, whether or not its server is running."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from pymongo.errors import PyMongoError

from hexzones.cli.launcher import mongod
from hexzones.cli.launcher.folder import DataFolder, NoServer, scratch_folder
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.cli.options import load_settings
from hexzones.service.errors import StartError
from hexzones.service.settings import Settings
from hexzones.service.store import Database, durable, explain, open_database

_SECONDS = 120


@asynccontextmanager
async def stored_data(
    data: Path | None, mongo: str | None, *, to_replace: bool
) -> AsyncIterator[Database]:
    """The one at `--mongo`, else the running server's, else the one in the data folder."""
    settings = load_settings(data=data, mongo=mongo)
    async with AsyncExitStack() as stack:
        url = settings.mongo or _running_url(settings)
        if url is None:
            url = await stack.enter_async_context(_own_mongod(settings, create=to_replace))
        elif to_replace and not settings.mongo:
            raise StartError("Stop the server before you restore its data. Nothing was changed.")
        else:
            await mongod.check_reachable(url, settings.database_seconds)
        database = open_database(url, _SECONDS)
        stack.push_async_callback(database.client.close)
        try:
            yield await durable(database)
        except PyMongoError as error:
            cause = explain(error)
            raise StartError(f"The database failed ({cause}); run the command again.") from None


def _running_url(settings: Settings) -> str | None:
    try:
        return str(DataFolder(settings.data).running_server()["environment"]["HEXZONES_MONGO"])
    except NoServer:
        return None


@asynccontextmanager
async def _own_mongod(settings: Settings, *, create: bool) -> AsyncIterator[str]:
    folder = DataFolder(settings.data)
    if not create and not os.access(folder.path / "mongo", os.F_OK):
        raise StartError(f"There is no database in {folder.path}; name one with --data or --mongo.")
    lock = folder.claim()
    program, scratch = await mongod.find_mongod(settings.mongod), scratch_folder()
    supervisor = Supervisor(lock, scratch, lambda: None)
    try:
        command, url = mongod.private_mongod(program, folder.path / "mongo", scratch)
        supervisor.add(Child("mongod", command, os.environ, folder.logs / "mongod.log"))
        await supervisor.unless_failure(mongod.check_reachable(url, _SECONDS))
        yield url
    finally:
        await supervisor.stop()
        os.close(lock)
