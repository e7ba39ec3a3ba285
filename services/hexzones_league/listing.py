"""A league's games, which lie partly in its document and partly in `league_games`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.league_requests import LeagueGamesPage
from hexzones.protocol.messages import leagues as messages
from hexzones.protocol.messages.games import GameRecord
from hexzones.protocol.requests import Page
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.rates import Rate
from hexzones_league import views
from hexzones_league.documents import Played
from hexzones_league.editor import Editor
from hexzones_league.formats.fixtures import Fixture
from hexzones_league.league import League
from hexzones_league.results import outcome_of
from hexzones_league.store import Store

RECORD_PAGES = Rate("pages of records", 2000, 300)
"""The worker does not charge a service for its reading. The largest round robin fits at once."""

_RECORDS_PER_PAGE = 20


class Found(NamedTuple):
    fixture: Fixture
    played: Played | None


class Listing:
    def __init__(self, host: Host, store: Store, editor: Editor) -> None:
        self._host, self._store, self._editor = host, store, editor

    async def games(
        self, league_id: str, caller: Caller, request: LeagueGamesPage
    ) -> messages.LeagueGames:
        league = await self._editor.find(league_id)
        page, following = _page(league, request, limits.PAGE)
        listed = await self.at(league, page)
        games = [views.game(league, index, *game) for index, game in listed.items()]
        return {"games": games, "next": following}

    async def records(
        self, league_id: str, caller: Caller, request: Page
    ) -> messages.LeagueRecords:
        self._host.limiter.spend(RECORD_PAGES, caller.identity)
        league = await self._editor.find(league_id)
        page, following = _page(league, LeagueGamesPage(after=request.after), _RECORDS_PER_PAGE)
        listed = (await self.at(league, page)).values()
        ids = [played["game"] for fixture, played in listed if played and fixture.outcome]
        records = await asyncio.gather(*map(self._record, ids))
        return {"records": [record for record in records if record], "next": following}

    async def at(self, league: League, indexes: Sequence[int]) -> dict[int, Found]:
        """Those of these games that there are."""
        stored, listed = await self._store.games(league, indexes), {}
        for index in indexes:
            fixture, played = league.fixtures.get(index), stored.get(index)
            if fixture is None and played and league.format == "arena" and index < league.drawn:
                fixture = Fixture(1, tuple(played["seats"]), outcome_of(played["result"]))
            if fixture is not None:
                listed[index] = Found(fixture, played)
        return listed

    async def named(self, league: League, game: str | int) -> tuple[int, Found]:
        """The game with this id or number, and its index."""
        index: int | None
        if isinstance(game, int):
            index = game - 1
        elif pairing := league.pairing(game):
            index = pairing.index
        elif (index := await self._store.index_of(league, game)) is None:
            index = next((i for i in league.fixtures if league.planned_id(i) == game), None)
        if index is None or not (listed := await self.at(league, [index])):
            raise NotFound("This league has no such game.", field="game")
        return index, listed[index]

    async def _record(self, game_id: str) -> GameRecord | None:
        """None if the server no longer has the game's rules."""
        with suppress(Invalid, NotFound):
            return await self._host.link.call(uris.game(game_id, "record"))
        return None


def _page(league: League, request: LeagueGamesPage, size: int) -> tuple[Sequence[int], str | None]:
    """A page's indexes, and the first of the next."""
    after = request.after
    if after is not None and not (after.isascii() and after.isdigit() and len(after) < 10):
        raise Invalid("'after' must be the 'next' of an earlier page.", field="after")
    indexes: Sequence[int]
    if request.newest_first:
        indexes = range(min(league.drawn - 1, int(after or league.drawn)), -1, -1)
    else:
        indexes = range(int(after or 0), league.drawn)
    if league.format != "arena" and request.round is not None:
        games = league.fixtures
        indexes = [i for i in indexes if i in games and games[i].round == request.round]
    return indexes[:size], str(indexes[size]) if len(indexes) > size else None
