"""For work that has nobody to report a failure to, and so must outlast an outage."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from pymongo.errors import PyMongoError

from hexzones.client.retry import retry
from hexzones.protocol.errors import Unavailable

T = TypeVar("T")


async def keep_trying(work: Callable[[], Awaitable[T]]) -> T:
    """Repeats `work`, which must be safe to repeat, while a service or the database is away."""
    return await retry(work, on=(Unavailable, PyMongoError))
