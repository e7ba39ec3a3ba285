"""Finished games: putting a result on its game's document, and lists made from those alone."""

from datetime import timedelta

from hexzones.protocol import times, uris
from hexzones.protocol.messages.games import FinishedGames, PastGames, Result
from hexzones.protocol.messages.internal import LiveGames
from hexzones.protocol.requests import GamesOf, Page
from hexzones.service import paging
from hexzones.service.calls import Caller
from hexzones_worker import views
from hexzones_worker.documents import Ending, Setup
from hexzones_worker.progress import audience_of
from hexzones_worker.store import Store
from hexzones_worker.worker import Worker

_LATE_WRITES = timedelta(seconds=30)
"""A result can become visible after one that ended later, but not by this much."""


async def archive(
    worker: Worker, game: Setup, result: Result, *, scores: list[float], plies: int, all_moved: bool
) -> None:
    """Marks a game over, and announces the result if that is news."""
    listed = [player["id"] for player in game["players"] if "deleted" not in player]
    ending: Ending = {
        "result": result,
        "scores": scores,
        "plies": plies,
        "allMoved": all_moved,
        "listedFor": [] if audience_of(game) else listed,
    }
    stored = await worker.store.mark_over(game["_id"], ending)
    if stored is not None:
        worker.host.link.publish(uris.GAMES_OVER, views.past(stored), to=stored["partners"])


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def finished(self, caller: Caller, request: Page) -> FinishedGames:
        """Oldest first. `resume` is the `after` for next time, which may repeat some results."""
        partner = caller.authid if caller.role == uris.PARTNER else None
        games, following = await self._store.finished(partner, request.after)
        resume = request.after or paging.cursor_at(paging.EPOCH)
        if games:
            resume = paging.cursor_at(min(games[-1]["endedAt"], times.now() - _LATE_WRITES))
        return {"games": list(map(views.past, games)), "next": following, "resume": resume}

    async def of_user(self, caller: Caller, request: GamesOf) -> PastGames:
        is_own = caller.acting_for == request.user
        games, following = await self._store.finished_by(request.user, request.after, every=is_own)
        return {"games": list(map(views.past, games)), "next": following}

    async def live(self, caller: Caller, request: Page) -> LiveGames:
        games, following = await self._store.live(request.after)
        return {"games": list(map(views.listed, games)), "next": following}
