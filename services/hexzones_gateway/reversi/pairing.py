"""One client's side of one game."""

import asyncio
import html
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial

from hexzones.client import Follower
from hexzones.client.replica import State
from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, GameOver, MoveRefused, Paused, Stale, Unavailable
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying
from hexzones_gateway.following import after, moves_since, wait_at_most
from hexzones_gateway.reversi import messages
from hexzones_gateway.reversi.messages import Sent
from hexzones_gateway.sockets import Socket

_CLAIM_MARGIN_SECONDS = 0.5


class Pairing:
    def __init__(self, host: Host, socket: Socket[Sent], game: Follower, names: Mapping[str, str]):
        """`names` has the `clientId` of each player that has one. Others go by their user id."""
        self._host, self._socket, self._game = host, socket, game
        players = game.state["players"]
        self._ids = [names.get(user["id"], user["id"]) for user in players]
        self._other = 1 if game.seat == 0 else 0
        self.opponent = players[self._other]
        self.opponent_id = self._ids[self._other]
        self._is_native = self.opponent["id"] not in names
        self._held: asyncio.Task[bool] | None = None

    @property
    def is_over(self) -> bool:
        return self._game.state["result"] is not None

    async def relay(self) -> bool:
        """Tells the client the game, all but its end. False if it was left unfinished."""
        await self._socket.send(
            {
                "type": "pairSuccess",
                "opponentId": self.opponent_id,
                "opponentName": html.escape(self.opponent["username"]),
                "first": self._ids[0],
            }
        )
        game, ply = self._game, 0
        try:
            while True:
                state = game.state
                for move in await moves_since(game, ply):
                    await self._socket.send(messages.echo(move["move"]))
                ply = state["ply"]
                if result := state["result"]:
                    # At `gameEnd` the client names the winner by the discs, whoever resigned.
                    walked_out = self._is_native and result["winner"] == game.seat
                    reason = result["reason"]
                    return bool(reason == "rules" or (reason == "resign" and not walked_out))
                await self._wait_or_claim(state)
        finally:
            game.close()
            if self._held is not None:
                self._held.cancel()

    async def move(self, square: str) -> None:
        """The client sends a move once and waits for its echo, so one that cannot be stored just
        now is held until it can."""
        ply = self._game.state["ply"]
        try:
            try:
                await self._game.play(square, ply)
            except Stale:
                ply = (await self._game.call("state"))["ply"]
                await self._game.play(square, ply)
        except (Paused, Unavailable):
            if self._game.state["turn"] == self._other:
                raise
            if self._held is not None:
                self._held.cancel()
            self._held = asyncio.create_task(
                self._host.attempt(self._play_when_possible(square, ply))
            )

    async def give_up(self) -> None:
        """`gameEnd` is a resignation, unless the game has ended."""
        if not self.is_over:
            with suppress(GameOver):
                await self._game.call("resign")

    async def _wait_or_claim(self, state: State) -> None:
        """The client has no way to claim a game whose opponent stays offline."""
        claim_at = state["claimAt"][self._other]
        if claim_at is None or "claim" not in state["may"][1 - self._other]:
            await after(self._game, state)
            return
        seconds = (datetime.fromisoformat(claim_at) - times.now()).total_seconds()
        await wait_at_most(max(seconds, 0) + _CLAIM_MARGIN_SECONDS, after(self._game, state))
        with suppress(Forbidden, GameOver, Unavailable):
            await self._game.call("claim")

    async def _play_when_possible(self, square: str, ply: int) -> None:
        game = self._game
        try:
            while not self.is_over and game.state["ply"] == ply:
                await game.until(lambda state: state["status"] != "paused")
                await keep_trying(partial(game.play_if_current, square, ply))
        except MoveRefused as error:
            await self._socket.send({"type": "error", "message": str(error)})
