"""Pages ordered by a time and the id, so that an index serves any page as fast as the first."""

from datetime import UTC, datetime, timedelta

from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid
from hexzones.service.store import D, Document

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MS = timedelta(milliseconds=1)


def cursor_at(moment: datetime, id_: str = "") -> str:
    return f"{(moment - EPOCH) // _MS}_{id_}"


def read_cursor(cursor: str) -> tuple[datetime, str]:
    try:
        milliseconds, id_ = cursor.split("_", 1)
        return EPOCH + int(milliseconds) * _MS, id_
    except (ValueError, OverflowError):
        raise Invalid("'after' must be the 'next' of an earlier page.", field="after") from None


async def page(
    collection: AsyncCollection[D],
    query: Document,
    by: str,
    after: str | None,
    *,
    newest_first: bool = True,
    fields: Document | None = None,
    size: int = limits.PAGE,
) -> tuple[list[D], str | None]:
    """One page, and the cursor of the next. It needs an index that ends in `by` and `_id`."""
    order, beyond = (-1, "$lt") if newest_first else (1, "$gt")
    if after is not None:
        moment, id_ = read_cursor(after)
        tie = [{by: {beyond: moment}}, {"_id": {beyond: id_}}]
        query = {"$and": [query, {by: {beyond + "e": moment}}, {"$or": tie}]}
    found = collection.find(query, fields, sort=[(by, order), ("_id", order)], limit=size + 1)
    rows = await found.to_list()
    if len(rows) <= size:
        return rows, None
    last = rows[size - 1]
    return rows[:size], cursor_at(last[by], last["_id"])
