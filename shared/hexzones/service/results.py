"""Hands a service the result of every game, at least once, whatever events it missed."""

from collections.abc import Awaitable, Callable, Sequence

from pymongo.asynchronous.collection import AsyncCollection
from typing_extensions import TypedDict

from hexzones.protocol import uris
from hexzones.protocol.messages.games import PastGame
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.store import collection

Result = PastGame


class Cursor(TypedDict):
    _id: str
    v: int
    after: str


async def follow_results(
    host: Host, name: str, apply: Callable[[Sequence[PastGame]], Awaitable[None]]
) -> None:
    """Calls `apply` as games end, and with all that ended since its last success.

    `apply` gets results again, and at the same time as other replicas do. The place in the list
    is kept in the collection `<name>_cursor`.
    """
    cursors: AsyncCollection[Cursor] = collection(host.database, f"{name}_cursor")

    async def catch_up() -> None:
        stored = await cursors.find_one({"_id": "results"})
        after = stored["after"] if stored else None
        while True:
            page = await host.link.call("games.finished", after=after)
            if page["games"]:
                await apply(page["games"])
            if page["next"] is None:
                break
            after = page["next"]
        place = {"$set": {"after": page["resume"], "v": FORMAT}}
        await cursors.update_one({"_id": "results"}, place, upsert=True)

    catch_up_now = host.every(host.settings.sweep_seconds, catch_up)

    async def apply_one(result: PastGame) -> None:
        try:
            await apply([result])
        except Exception:
            catch_up_now()
            raise

    await host.link.subscribe(uris.GAMES_OVER, lambda result: host.spawn(apply_one(result)))
    await host.link.subscribe(uris.SERVICE_LEFT, lambda _: catch_up_now())
