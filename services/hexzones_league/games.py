"""Sees each pairing through: has its game started, ended if need be, and its result entered."""

import asyncio
import logging
from contextlib import suppress

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Forbidden, GameOver, Invalid, NotFound, Taken
from hexzones.protocol.messages.games import PastGame, Result
from hexzones.service.host import Host
from hexzones.service.rules import faulty_rules, rules_for
from hexzones_league import results
from hexzones_league.documents import Played
from hexzones_league.editor import Editor, NoSuchLeague
from hexzones_league.league import League, Pairing
from hexzones_league.openings import opening
from hexzones_league.store import Store

_AUDIT_SECONDS = 5

log = logging.getLogger(__name__)


class Games:
    def __init__(self, host: Host, store: Store, editor: Editor) -> None:
        self._host, self._store, self._editor = host, store, editor
        self.audit_now = host.every(_AUDIT_SECONDS, self._audit)
        editor.on_change.append(self._league_changed)

    async def attend(self, league: League, game: Pairing) -> None:
        """Does whatever a pairing is waiting for. Any replica may, at any time."""
        seated = league.seated(game.index)
        stayed = [seat for seat, entrant in enumerate(seated) if not entrant.withdrawn]
        try:
            if game.started_at is None and not await self._start(league, game):
                return
            resigns = any(entrant.is_deleted for entrant in seated)  # As from their other games.
            if league.seats == 2 and len(stayed) < 2 and not resigns:
                detail = "removed" if any(entrant.removed for entrant in seated) else "withdrawn"
                await self.end(league, game, stayed[0] if stayed else None, "abandoned", detail)
                return
            for entrant in seated:
                # A resignation is rated, so no organiser may cause one in a rated game.
                if entrant.withdrawn and not (entrant.removed and league.rated):
                    with suppress(GameOver, Forbidden):  # The others play on.
                        resign = uris.game(game.id, "resign")
                        await self._host.link.call(resign, asUser=entrant.user["id"])
            await self._look_at(league, game)
        except NoSuchLeague:
            await self.abort(game, "organiser")
        except (Invalid, NotFound) as error:
            log.error("A league's game cannot be played: %s", error, extra={"game": game.id})
            await self._editor.change(league.id, lambda x: results.with_game_over(x, game.id, None))

    async def attend_all(self, league: League) -> bool:
        """False if some of it has to be tried again."""
        attempts = (self._host.attempt(self.attend(league, game)) for game in league.pairings)
        return all(await asyncio.gather(*attempts))

    async def end(
        self, league: League, game: Pairing, winner: int | None, reason: str, detail: str
    ) -> None:
        """A result that the game has already stands."""
        try:
            ended = await self._host.link.call(
                uris.game(game.id, "end"), winner=winner, reason=reason, detail=detail
            )
        except GameOver:
            await self._look_at(league, game)
        else:
            await self._enter(league, game, ended["result"])

    async def abort(self, game: Pairing, detail: str = "reset") -> None:
        with suppress(GameOver, NotFound):
            await self._host.link.call(uris.game(game.id, "end"), reason="aborted", detail=detail)

    def game_ended(self, result: PastGame) -> None:
        async def enter(league_id: str) -> None:
            with suppress(NoSuchLeague):
                league = await self._editor.find(league_id)
                if game := league.pairing(result["id"]):
                    await self._enter(league, game, result["result"])

        if result["league"] is not None:
            self._host.spawn(enter(result["league"]))

    async def _start(self, league: League, game: Pairing) -> bool:
        """Whether the game exists, and is still the league's."""
        try:
            await self._host.link.call(
                "lobby.start",
                id=game.id,
                players=[entrant.user["id"] for entrant in league.seated(game.index)],
                staging=_staging(league, game),
                **league.model_dump(include={"kind", "name", "options", "clock"}),
            )
        except Taken:
            await self._editor.change(league.id, lambda x: results.with_game_replaced(x, game.id))
            return False
        now = times.now()
        league = await self._editor.change(
            league.id, lambda x: results.with_game_started(x, game.id, now)
        )
        if league.pairing(game.id) is None:  # Over already, or reset in the meantime.
            await self.abort(game)
            return False
        return True

    async def _look_at(self, league: League, game: Pairing) -> None:
        if result := (await self._host.link.call(uris.game(game.id, "state")))["result"]:
            await self._enter(league, game, result)

    async def _enter(self, league: League, game: Pairing, result: Result) -> None:
        if result["reason"] == "aborted":
            await self._editor.change(league.id, lambda x: results.with_game_replaced(x, game.id))
            return
        played: Played = {
            "game": game.id,
            "result": result,
            "startedAt": game.started_at or times.now(),
            "seats": league.fixtures[game.index].seats,
        }
        await self._store.add_game(league, game.index, played)
        await self._editor.change(league.id, lambda x: results.with_game_over(x, game.id, result))

    def _league_changed(self, before: League, after: League) -> None:
        known = {game.id for game in before.pairings}
        for game in after.pairings:
            if game.id not in known and not after.manual:  # `pair` attends to those.
                self._host.spawn(self._attend_or_audit(after, game))
        is_reset = after.seed != before.seed or after.status == "waiting"
        for game in before.pairings:
            if game.started_at and (is_reset or (after.manual and after.is_pending(game.index))):
                self._host.spawn(self.abort(game, "reset" if is_reset else "organiser"))

    async def _attend_or_audit(self, league: League, game: Pairing) -> None:
        if not await self._host.attempt(self.attend(league, game)):
            self.audit_now()

    async def _audit(self) -> None:
        """Makes up for lost events, and for replicas that died between two steps."""
        await asyncio.gather(*map(self.attend_all, await self._store.running()))


def _staging(league: League, game: Pairing) -> dict[str, object]:
    staging = {"league": league.id, "chargeFirstMove": True, "rated": league.rated}
    if not league.openings:
        return staging
    rules = rules_for(league.kind, league.options)
    pair_seed, own_seed = league.opening_seed(game.index), league.game_seed(game.id)
    try:
        seed, moves = opening(rules, league.openings, pair_seed=pair_seed, own_seed=own_seed)
    except Exception as error:
        raise faulty_rules(league.kind, error) from None
    return staging | {"seed": seed, "opening": moves}
