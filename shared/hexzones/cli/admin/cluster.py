"""Commands that set up a MongoDB of several servers."""

import asyncio

from hexzones.cli.admin.backups import Mongo
from hexzones.cli.options import load_settings
from hexzones.service.errors import StartError


def replica_set(mongo: Mongo = None) -> None:
    """Make a replica set of the hosts in the URL, unless they are one."""
    from pymongo.errors import PyMongoError

    from hexzones.cli.admin.topology import form_replica_set
    from hexzones.service.store import explain

    try:
        asyncio.run(form_replica_set(_url(mongo)))
    except PyMongoError as error:
        raise StartError(f"The replica set was not formed: {explain(error)}.") from None
    print("The replica set has a primary.")


def shard(mongo: Mongo = None) -> None:
    """Spread games and their events over a sharded cluster. The server may be running."""
    from hexzones.cli.admin.database import stored_data
    from hexzones.cli.admin.topology import shard_all

    async def spread() -> list[str]:
        async with stored_data(None, _url(mongo), to_replace=False) as database:
            return await shard_all(database)

    print(f"Sharded {' and '.join(asyncio.run(spread()))}.")


def _url(mongo: str | None) -> str:
    if not (url := load_settings(mongo=mongo).mongo):
        raise StartError("Name the MongoDB with --mongo URL or HEXZONES_MONGO.")
    return url
