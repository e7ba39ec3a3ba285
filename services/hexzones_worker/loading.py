"""From a game's stored log to a table that can answer."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from hexzones.games import MoveError
from hexzones.protocol.errors import Invalid, Unavailable
from hexzones.service.rules import faulty_rules
from hexzones_worker import referee
from hexzones_worker.documents import Event, StoredGame
from hexzones_worker.log import Log
from hexzones_worker.progress import Header, advance
from hexzones_worker.reading import Reader
from hexzones_worker.referee import Step
from hexzones_worker.table import Table
from hexzones_worker.upkeep import who_is_online
from hexzones_worker.worker import Worker


async def replay(worker: Worker, stored: StoredGame, events: list[Event], reader: Reader) -> Table:
    """Raises `Invalid` if the installed rules do not fit the log."""
    header = Header.from_document(stored)
    try:
        log = Log(header)
    except Exception as error:
        raise faulty_rules(header.kind, error) from None
    if events:
        await worker.reading.each(reader, _replayed(header, log, events), owed=True)
    return Table(worker, header, log)


async def take_over(table: Table, *, is_new: bool) -> None:
    """Stores an event of the table's own, before anything is answered.

    What was read may not be durable yet, so it is confirmed first. It may never have been
    published: a write at the next `seq` settles that, and shuts out any earlier owner.
    """
    header, events = table.header, table.log.events
    if table.archived and events[-1]["type"] != "chat":
        return
    if not is_new and not await table.worker.store.confirm(header.id, events):
        raise Unavailable("The database is changing over; try again.")
    await table.timekeeper.take_over(events[-1] if events else None)
    kind: Literal["status", "start"] = "status" if events else "start"
    await table.commit(lambda game: Step({"type": kind, "online": who_is_online(table, game)}))
    for text in header.document["opening"][table.log.now.ply :]:
        if not table.log.now.result:
            await table.commit(partial(referee.move, text=text))


def _replayed(header: Header, log: Log, events: list[Event]) -> Iterator[None]:
    for event in events:
        try:
            if "move" in event and event["seat"] not in log.now.movers:
                raise MoveError("It is another seat's turn.")
            log.append(event, advance(log.now, event))
        except MoveError as error:
            number = len(log.moves) + 1
            if header.game.has_secrets:  # Any caller is told this.
                raise Invalid(f"Its move {number} is refused.") from None
            raise Invalid(f"Its move {number}, {event['move']!r}, is refused: {error}") from None
        except Exception as error:
            raise faulty_rules(header.kind, error) from None
        yield
