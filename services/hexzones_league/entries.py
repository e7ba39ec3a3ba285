"""What anyone may ask of a league, and what its entrants do."""

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.league_requests import FindLeague, Withdraw
from hexzones.protocol.messages import leagues as messages
from hexzones.protocol.requests import Nothing, Page
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_league import views
from hexzones_league.editor import Editor
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.store import Store
from hexzones_league.views import Views


class Entries:
    def __init__(
        self, host: Host, store: Store, editor: Editor, games: Games, views: Views
    ) -> None:
        self._host, self._store, self._editor = host, store, editor
        self._games, self._views = games, views

    async def list(self, caller: Caller, request: Page) -> messages.LeaguePage:
        leagues, following = await self._store.listed(request.after)
        return {"leagues": [self._views.summary(league) for league in leagues], "next": following}

    async def mine(self, caller: Caller, request: Nothing) -> messages.Leagues:
        leagues = await self._store.entered_by(caller.user)
        return {"leagues": [self._views.league(league) for league in leagues]}

    async def find(self, caller: Caller, request: FindLeague) -> messages.League:
        league = await self._store.numbered(request.number)
        if league is None:
            raise NotFound(f"There is no league number {request.number}.", field="number")
        return self._views.league(league)

    async def state(self, league_id: str, caller: Caller, request: Nothing) -> messages.League:
        return self._views.league(await self._editor.find(league_id))

    async def games(self, league_id: str, caller: Caller, request: Page) -> messages.LeagueGames:
        league, after = await self._editor.find(league_id), request.after or "0"
        if not (after.isascii() and after.isdigit() and len(after) < 10):
            raise Invalid("'after' must be the 'next' of an earlier page.", field="after")
        page = range(int(after), min(int(after) + limits.PAGE, len(league.marks)))
        played = await self._store.games(league, page)
        return {
            "games": [views.game(league, index, played.get(index)) for index in page],
            "next": str(page.stop) if page.stop < len(league.marks) else None,
        }

    async def join(self, league_id: str, caller: Caller, request: Nothing) -> messages.League:
        user = (await self._host.users.get(caller.user)).user
        await self._attend_game_of(await self._editor.find(league_id), caller.user)
        return self._views.league(await self._editor.change(league_id, lambda x: x.joined_by(user)))

    async def ready(self, league_id: str, caller: Caller, request: Nothing) -> messages.League:
        user = caller.user
        await self._attend_game_of(await self._editor.find(league_id), user)
        league = await self._editor.change(league_id, lambda x: x.with_ready(user))
        return self._views.league(league)

    async def withdraw(self, league_id: str, caller: Caller, request: Withdraw) -> messages.League:
        user = caller.user
        if not request.if_waiting:
            return await self.take_out(league_id, user)
        league = await self._editor.change(league_id, lambda x: x.without(user, if_waiting=True))
        return self._views.league(league)

    async def take_out(
        self, league_id: str, user_id: str, *, removed: bool = False
    ) -> messages.League:
        league = await self._editor.change(league_id, lambda x: x.without(user_id, removed=removed))
        await self._attend_game_of(league, user_id)
        return self._views.league(await self._editor.find(league_id))

    async def _attend_game_of(self, league: League, user_id: str) -> None:
        """Players hear that their game is over before the league does."""
        if game := league.pairing_of(user_id):
            await self._games.attend(league, game)
