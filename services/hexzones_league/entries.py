"""What anyone may ask of a league, and what its entrants do."""

from hexzones.protocol import league_requests as requests
from hexzones.protocol.errors import NotFound
from hexzones.protocol.messages import leagues as messages
from hexzones.protocol.requests import Nothing, Page
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_league import entering
from hexzones_league.editor import Editor
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.ratings.store import Store as RatingStore
from hexzones_league.store import Store
from hexzones_league.views import Views


class Entries:
    def __init__(
        self, host: Host, store: Store, editor: Editor, games: Games, views: Views
    ) -> None:
        self._host, self._store, self._editor = host, store, editor
        self._games, self._views = games, views
        self._ratings = RatingStore(host.database)

    async def list(self, caller: Caller, request: Page) -> messages.LeaguePage:
        leagues, following = await self._store.listed(request.after)
        return {"leagues": [self._views.summary(league) for league in leagues], "next": following}

    async def mine(self, caller: Caller, request: Nothing) -> messages.Leagues:
        leagues = await self._store.entered_by(caller.user)
        return {"leagues": [self._views.league(league) for league in leagues]}

    async def find(self, caller: Caller, request: requests.FindLeague) -> messages.League:
        league = await self._store.numbered(request.number)
        if league is None:
            raise NotFound(f"There is no league number {request.number}.", field="number")
        return self._views.league(league)

    async def state(
        self, league_id: str, caller: Caller, request: requests.Look
    ) -> messages.League:
        league = await self._editor.find(league_id)
        return self._views.league(league, only=caller.identity if request.brief else None)

    async def invitation(
        self, league_id: str, caller: Caller, request: requests.Invited
    ) -> messages.Invitation:
        return {"name": entering.row_with(await self._editor.find(league_id), request.code).name}

    async def join(self, league_id: str, caller: Caller, request: requests.Join) -> messages.League:
        user = (await self._host.users.get(caller.user)).user
        league, rating = await self._editor.find(league_id), None
        await self._attend_game_of(league, caller.user)
        if not user["guest"]:
            (skill,) = await self._ratings.skills(league.kind, [caller.user])
            rating = skill.rating if skill.games else None
        league = await self._editor.change(
            league_id, lambda x: entering.joined(x, user, request.code, rating)
        )
        return self._views.league(league, only=caller.user if request.brief else None)

    async def ready(
        self, league_id: str, caller: Caller, request: requests.Ready
    ) -> messages.League:
        user = caller.user
        await self._attend_game_of(await self._editor.find(league_id), user)
        league = await self._editor.change(league_id, lambda x: entering.ready(x, user))
        return self._views.league(league, only=user if request.brief else None)

    async def rest(self, league_id: str, caller: Caller, request: requests.Rest) -> messages.League:
        user, resting = caller.user, request.resting
        if not resting:
            await self._attend_game_of(await self._editor.find(league_id), user)
        league = await self._editor.change(league_id, lambda x: entering.rested(x, user, resting))
        return self._views.league(league)

    async def withdraw(
        self, league_id: str, caller: Caller, request: requests.Withdraw
    ) -> messages.League:
        user = caller.user
        if not request.if_waiting:
            return await self.take_out(league_id, user)
        league = await self._editor.change(
            league_id, lambda x: entering.without(x, user, if_waiting=True)
        )
        return self._views.league(league)

    async def take_out(
        self, league_id: str, user_id: str, *, removed: bool = False
    ) -> messages.League:
        league = await self._editor.change(
            league_id, lambda x: entering.without(x, user_id, removed=removed)
        )
        await self._attend_game_of(league, user_id)
        return self._views.league(await self._editor.find(league_id))

    async def _attend_game_of(self, league: League, user_id: str) -> None:
        """Players hear that their game is over before the league does."""
        if game := league.pairing_of(user_id):
            await self._games.attend(league, game)
