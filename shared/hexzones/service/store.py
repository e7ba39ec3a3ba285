"""The connection to MongoDB. Every write waits for the journal, of a majority if there is one."""

import re
from typing import Any

from pymongo import AsyncMongoClient, WriteConcern
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.asynchronous.database import AsyncDatabase
from pymongo.errors import ConfigurationError, DuplicateKeyError
from pymongo.read_concern import ReadConcern

from hexzones.service.errors import StartError
from hexzones.service.logs import without_password

Document = dict[str, Any]
Database = AsyncDatabase[Document]

DURABLE = WriteConcern(w="majority", j=True)

_REPLICA_SET = re.compile(r"^mongodb\+srv:|[?&;]replicaSet=", re.IGNORECASE)
_CONFIRMED = ReadConcern("linearizable")
"""Else a repeated call could find its own unreplicated write, and report a success that a failover
takes back. `majority` would not do: on a new primary it lags behind what was acknowledged."""


def open_database(url: str, seconds: float) -> Database:
    """The URL's database, or `hexzones`. An operation fails after `seconds`."""
    try:
        client: AsyncMongoClient[Document] = AsyncMongoClient(
            url,
            timeoutMS=round(seconds * 1000),
            tz_aware=True,
            readPreference="primary",
            heartbeatFrequencyMS=2000,
        )
        reads = _CONFIRMED if _REPLICA_SET.search(url) else None
        return client.get_default_database("hexzones", write_concern=DURABLE, read_concern=reads)
    except (ConfigurationError, ValueError) as error:
        reason = str(error).rstrip(".")
        raise StartError(without_password(f"{url} is not a MongoDB URL: {reason}.")) from None


async def insert_new(collection: AsyncCollection[Document], document: Document) -> bool:
    """False, with nothing stored, if a unique index already holds one of the document's keys."""
    try:
        await collection.insert_one(document)
    except DuplicateKeyError:
        return False
    return True
