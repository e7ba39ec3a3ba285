"""The connection to MongoDB. Every write waits for the journal, of a majority if there is one."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from pymongo import AsyncMongoClient, WriteConcern
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.asynchronous.database import AsyncDatabase
from pymongo.errors import ConfigurationError, DuplicateKeyError, OperationFailure, PyMongoError
from pymongo.read_concern import ReadConcern

from hexzones.service.errors import StartError
from hexzones.service.logs import without_password

Document = dict[str, Any]
"""A query, an update, or a document on its way to or from a model or a backup."""
Database = AsyncDatabase[Document]
D = TypeVar("D", bound=Mapping[str, Any])

_OLDEST_WIRE_VERSION = 17
"""MongoDB 6.0, the first to allow `$in` in a partial index."""
_TOO_OLD = "This MongoDB is too old: Hexzones needs 6.0 or newer."
_OUT_OF_DISK_SPACE = 14031
_JOURNALLED = WriteConcern(w=1, j=True)
"""For a lone mongod. Asked for a majority, it starts the journal's flush and answers at once."""
_REPLICATED = WriteConcern(w="majority", j=True)
_CONFIRMED = ReadConcern("linearizable")
"""Else a repeated call could find its own unreplicated write, and report a success that a failover
takes back. `majority` would not do: on a new primary it lags behind what was acknowledged."""


def open_database(url: str, seconds: float, *, direct: bool = False) -> Database:
    """The URL's database, or `hexzones`. An operation fails after `seconds`.

    Whatever stores the server's data passes it through `durable` first. With `direct`, it is the
    URL's one host that answers, whatever its part in a replica set.
    """
    options: Document = {"directConnection": True, "replicaSet": None} if direct else {}
    try:
        client: AsyncMongoClient[Document] = AsyncMongoClient(
            url,
            timeoutMS=round(seconds * 1000),
            tz_aware=True,
            readPreference="primary",
            heartbeatFrequencyMS=2000,
            **options,
        )
        return client.get_default_database("hexzones", write_concern=_JOURNALLED)
    except (ConfigurationError, ValueError) as error:
        reason = str(error).rstrip(".")
        raise StartError(without_password(f"{url} is not a MongoDB URL: {reason}.")) from None


async def durable(database: Database) -> Database:
    """The database with the concerns that suit its server, which a URL need not reveal.

    A server that is too old is refused.
    """
    try:
        hello = await database.command("hello")
    except (ConfigurationError, OperationFailure) as error:
        # The driver itself refuses a server before 4.4, and the first of 4.4 lack `hello`.
        if "reports wire version" in str(error) or "no such command" in str(error):
            raise StartError(_TOO_OLD) from None
        raise
    if hello["maxWireVersion"] < _OLDEST_WIRE_VERSION:
        raise StartError(_TOO_OLD)
    if "setName" in hello or hello.get("msg") == "isdbgrid":
        return database.with_options(write_concern=_REPLICATED, read_concern=_CONFIRMED)
    return database


def is_sharded(database: AsyncDatabase[Any]) -> bool:
    """Whether it is reached through mongos. That is known once the server has answered."""
    return database.client.topology_description.topology_type_name == "Sharded"


def explain(error: PyMongoError) -> str:
    """What went wrong, as part of a sentence for the operator."""
    said = without_password(str(error)).partition(", full error")[0].partition(", Timeout:")[0]
    if isinstance(error, OperationFailure) and error.code == _OUT_OF_DISK_SPACE:
        return f"MongoDB's disk is too full ({said.rpartition(' :: ')[2]}); free some space"
    return said[:200].rstrip(".")


def collection(database: Database, name: str) -> AsyncCollection[D]:
    """A collection, typed as the variable that takes it says."""
    return cast(AsyncCollection[D], database[name])


async def insert_new(collection: AsyncCollection[D], document: D) -> bool:
    """False, with nothing stored, if a unique index already holds one of the document's keys."""
    try:
        await collection.insert_one(document)
    except DuplicateKeyError:
        return False
    return True
