"""The organiser's events."""

from hexzones.client import Link
from hexzones.client.scoreboard import League
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, NotFound
from hexzones_gateway.coordinator.messages import Unstuck, game_number, number, read
from hexzones_gateway.coordinator.tournament import started_games

EVENTS = ("start_tournament", "reset_tournament", "unstuck_game")
NEEDS_SECRET = "Sign in to this tournament as admin, with the organiser's secret as user_password."


class Admin:
    def __init__(self, link: Link, league: League, secret: str | None, address: str) -> None:
        if not secret:
            raise Forbidden(NEEDS_SECRET)
        self._link, self._league = link, league
        self._credentials = {"secret": secret, "fromAddress": address}

    async def check(self) -> None:
        await self._call("check")

    async def handle(self, event: str, data: object) -> None:
        unstuck = read(Unstuck, data) if event == "unstuck_game" else None
        if (unstuck.tournament_id if unstuck else number(data)) != self._league["number"]:
            raise Forbidden(NEEDS_SECRET)
        if unstuck is not None:
            await self._award(unstuck)
        elif event == "start_tournament":
            await self._call("start")
        else:
            league = await self._link.call(uris.league(self._league["id"], "state"))
            await self._call("reset", version=league["version"])

    async def _award(self, request: Unstuck) -> None:
        winner = request.winner_turn_id - 1 if request.winner_turn_id else None
        for game in await started_games(self._link, self._league):
            if game_number(game["id"]) == request.game_id:
                return await self._call("award", game=game["id"], winner=winner)
        raise NotFound("This tournament has no such game.")

    async def _call(self, action: str, **arguments: object) -> None:
        procedure = uris.league(self._league["id"], action)
        await self._link.call(procedure, **arguments, **self._credentials)
