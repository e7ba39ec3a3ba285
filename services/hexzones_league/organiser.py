"""What the creator, an admin, or whoever holds the secret may do to a league."""

from contextlib import suppress

from hexzones.protocol import league_requests as requests
from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, WrongPassword
from hexzones.protocol.messages import leagues as messages
from hexzones.protocol.messages.basic import Empty
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import verify_password
from hexzones_league import control
from hexzones_league.deletion import Deletion
from hexzones_league.editor import Editor, NoSuchLeague
from hexzones_league.entries import Entries
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.rounds import Rounds
from hexzones_league.store import Store
from hexzones_league.views import Views


class Organiser:
    def __init__(
        self, host: Host, store: Store, editor: Editor, games: Games, entries: Entries, views: Views
    ) -> None:
        self._host, self._editor = host, editor
        self._games, self._entries, self._views = games, entries, views
        self._rounds, self._deletion = Rounds(host, editor), Deletion(host, store, games, views)

    async def check(
        self, league_id: str, caller: Caller, request: requests.Check
    ) -> messages.League:
        league = await self._editor.find(league_id)
        await self._check_secret(league, caller, request.secret)
        return self._views.league(league)

    async def start(
        self, league_id: str, caller: Caller, request: requests.Start
    ) -> messages.League:
        await self.authorize(league_id, caller, request.secret)
        await self._editor.change(league_id, lambda x: control.started(x, times.now()))
        return await self._under_way(league_id)

    async def next(
        self, league_id: str, caller: Caller, request: requests.NextRound
    ) -> messages.League:
        await self._games.attend_all(await self.authorize(league_id, caller, request.secret))
        await self._editor.change(league_id, lambda x: control.with_round_called(x, request.round))
        return await self._under_way(league_id)

    async def pause(
        self, league_id: str, caller: Caller, request: requests.Pause
    ) -> messages.League:
        await self.authorize(league_id, caller, request.secret)
        league = await self._editor.change(
            league_id, lambda x: control.paused(x, request.paused, times.now())
        )
        return self._views.league(league)

    async def reset(
        self, league_id: str, caller: Caller, request: requests.Reset
    ) -> messages.League:
        await self.authorize(league_id, caller, request.secret)
        league = await self._editor.change(league_id, lambda x: control.reset(x, request.version))
        return self._views.league(league)

    async def remove(
        self, league_id: str, caller: Caller, request: requests.Remove
    ) -> messages.League:
        await self.authorize(league_id, caller, request.secret)
        return await self._entries.take_out(league_id, request.user, removed=True)

    async def delete(self, league_id: str, caller: Caller, request: requests.Delete) -> Empty:
        with suppress(NoSuchLeague):
            await self.authorize(league_id, caller, request.secret)
            league = await self._editor.change(league_id, control.deleted)
            await self._host.attempt(self._deletion.clear(league))
        return {}

    async def authorize(self, league_id: str, caller: Caller, secret: str | None) -> League:
        """A service needs no secret, but one that it relays for a client is checked."""
        league = await self._editor.find(league_id)
        if (user := caller.acting_for) is not None:
            is_creator = league.creator is not None and league.creator["id"] == user
            if is_creator or (await self._host.users.get(user)).admin:
                return league
        if secret is not None:
            await self._check_secret(league, caller, secret)
        elif not caller.is_service:
            raise Forbidden("Only the organiser may do this; pass the league's 'secret'.")
        return league

    async def _under_way(self, league_id: str) -> messages.League:
        """The League, once its new games have started."""
        await self._rounds.paired(league_id)
        await self._games.attend_all(await self._editor.find(league_id))
        return self._views.league(await self._editor.find(league_id))

    async def _check_secret(self, league: League, caller: Caller, secret: str) -> None:
        with self._host.limiter.guess(league.id, await self._host.gate.address(caller)):
            if not await verify_password(secret, league.secret):
                raise WrongPassword("The league's secret is wrong.", field="secret")
