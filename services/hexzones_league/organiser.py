"""What the creator, an admin, or whoever holds the secret may do to a league."""

from hexzones.protocol.errors import Forbidden, GameOver, NotFound, Unavailable, WrongPassword
from hexzones.protocol.league_requests import Award, Check, Pair, Remove, Reset, Start, Unpair
from hexzones.protocol.messages import leagues as messages
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import verify_password
from hexzones_league import marks, views
from hexzones_league.editor import Editor
from hexzones_league.entries import Entries
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.store import Store
from hexzones_league.views import Views


class Organiser:
    def __init__(
        self, host: Host, store: Store, editor: Editor, games: Games, entries: Entries, views: Views
    ) -> None:
        self._host, self._store, self._editor = host, store, editor
        self._games, self._entries, self._views = games, entries, views

    async def check(self, league_id: str, caller: Caller, request: Check) -> messages.League:
        league = await self._editor.find(league_id)
        await self._check_secret(league, caller, request.secret)
        return self._views.league(league)

    async def start(self, league_id: str, caller: Caller, request: Start) -> messages.League:
        await self._authorize(league_id, caller, request.secret)
        await self._games.attend_all(await self._editor.change(league_id, League.started))
        return self._views.league(await self._editor.find(league_id))

    async def reset(self, league_id: str, caller: Caller, request: Reset) -> messages.League:
        await self._authorize(league_id, caller, request.secret)
        league = await self._editor.change(league_id, lambda x: x.reset(request.version))
        return self._views.league(league)

    async def remove(self, league_id: str, caller: Caller, request: Remove) -> messages.League:
        await self._authorize(league_id, caller, request.secret)
        return await self._entries.take_out(league_id, request.user, removed=True)

    async def award(self, league_id: str, caller: Caller, request: Award) -> messages.League:
        league = await self._authorize(league_id, caller, request.secret)
        index, seed = await self._index_of(league, request.game), league.seed
        mark = marks.FORFEITED[request.winner]

        def check_same_run(newest: League) -> None:
            if newest.seed != seed or not newest.marks:
                raise NotFound("The league has been reset since that game.", field="game")

        def award_if_pending(newest: League) -> League:
            check_same_run(newest)
            return newest.marked({index: mark} if newest.marks[index] == marks.PENDING else {})

        league = await self._editor.change(league_id, award_if_pending)
        for game in league.pairings:
            if game.index == index:
                if game.started_at is None:
                    raise Unavailable("The game is just starting; try again.")
                reason = "agreement" if request.winner is None else "abandoned"
                await self._games.end(league, game, request.winner, reason, "organiser")
        league = await self._editor.find(league_id)
        check_same_run(league)
        if league.marks[index] == marks.RUNNING:
            raise Unavailable("The game was aborted and is starting again; try again.")
        if marks.POINTS.get(league.marks[index]) != marks.POINTS[mark]:
            raise GameOver("The game is over, with another result.")
        return self._views.league(league)

    async def pair(self, league_id: str, caller: Caller, request: Pair) -> messages.LeagueGame:
        """It answers with the game alone, since a large league's table is slow to work out."""
        league, index = await self._authorize(league_id, caller, request.secret), request.game - 1
        if 0 <= index < len(league.marks):
            await self._attend_games_of(league, index)
        league = await self._editor.change(league_id, lambda x: x.paired(index))
        await self._attend_games_of(league, index)
        league = await self._editor.find(league_id)
        if league.status == "waiting":
            raise NotFound("The league has been reset since that game.", field="game")
        if league.marks[index] not in marks.POINTS:
            if (game := views.game(league, index, None))["status"] != "running":
                raise Unavailable("The game is just starting; try again.")
            return game
        played = await self._store.games(league, range(index, index + 1))
        return views.game(league, index, played.get(index))

    async def unpair(self, league_id: str, caller: Caller, request: Unpair) -> messages.League:
        await self._games.attend_all(await self._authorize(league_id, caller, request.secret))
        return self._views.league(await self._editor.change(league_id, League.unpaired))

    async def _attend_games_of(self, league: League, index: int) -> None:
        """Those of this game's two entrants, who hear of a game's end before the league does."""
        entrants = set(league.schedule[index].seats)
        for game in league.pairings:
            if not entrants.isdisjoint(league.schedule[game.index].seats):
                await self._games.attend(league, game)

    async def _index_of(self, league: League, game: str | int) -> int:
        indexes = range(len(league.marks))
        if isinstance(game, int):
            found = [game - 1] if game - 1 in indexes else []
        elif pairing := league.pairing(game):
            found = [pairing.index]
        else:
            found = [index for index in indexes if league.planned_id(index) == game]
            if not found:  # It may have been played under another id than was planned.
                played = await self._store.games(league, indexes)
                found = [index for index in played if played[index]["game"] == game]
        if not found:
            raise NotFound("This league has no such game.", field="game")
        return found[0]

    async def _authorize(self, league_id: str, caller: Caller, secret: str | None) -> League:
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

    async def _check_secret(self, league: League, caller: Caller, secret: str) -> None:
        with self._host.limiter.guess(league.id, await self._host.gate.address(caller)):
            if not await verify_password(secret, league.secret):
                raise WrongPassword("The league's secret is wrong.", field="secret")
