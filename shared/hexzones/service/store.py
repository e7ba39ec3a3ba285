"""The connection to MongoDB. Every write waits for the journal, of a majority if there is one."""

from typing import Any

from pymongo import AsyncMongoClient, WriteConcern
from pymongo.asynchronous.database import AsyncDatabase
from pymongo.errors import ConfigurationError

from hexzones.service.errors import StartError
from hexzones.service.logs import without_password

Document = dict[str, Any]
Database = AsyncDatabase[Document]

DURABLE = WriteConcern(w="majority", j=True)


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
        return client.get_default_database("hexzones", write_concern=DURABLE)
    except (ConfigurationError, ValueError) as error:
        reason = str(error).rstrip(".")
        raise StartError(without_password(f"{url} is not a MongoDB URL: {reason}.")) from None
