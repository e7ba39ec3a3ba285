"""One league's state, followed across lost events and reconnections, and its games."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from typing import cast

from hexzones.client.link import Link
from hexzones.protocol import uris
from hexzones.protocol.errors import Unavailable
from hexzones.protocol.messages.leagues import League as League
from hexzones.protocol.messages.leagues import LeagueGame

_ASK_SECONDS = 5


async def follow_league(link: Link, league_id: str) -> AsyncGenerator[League, None]:
    """Yields the League now, and whenever it has changed. Use it in `contextlib.aclosing`."""
    newest = cast(League, {"version": -1})  # Until the first `take`.
    changed = asyncio.Event()

    def take(league: League) -> None:
        nonlocal newest
        if league["version"] >= newest["version"] and league != newest:
            newest = league
            changed.set()

    subscription = await link.subscribe(uris.league(league_id, "update"), take)
    try:
        while True:
            if not changed.is_set():
                with suppress(Unavailable):
                    take(await link.call(uris.league(league_id, "state")))
            if changed.is_set():
                changed.clear()
                yield newest
            with suppress(TimeoutError):
                async with asyncio.timeout(_ASK_SECONDS):
                    await changed.wait()
    finally:
        subscription.cancel()


async def league_games(link: Link, league_id: str, **choice: object) -> AsyncIterator[LeagueGame]:
    """Page by page. `choice` holds arguments of `league.<id>.games`."""
    while True:
        page = await link.call(uris.league(league_id, "games"), **choice)
        for game in page["games"]:
            yield game
        if page["next"] is None:
            return
        choice["after"] = page["next"]
