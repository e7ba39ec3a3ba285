"""A signed-in bot's games: `ready` and `finish` go out, `play` and `player_ready` come in."""

import asyncio
from contextlib import closing
from functools import partial

from hexzones.client import Follower
from hexzones.client.entrant import Entrant
from hexzones.client.replica import State
from hexzones.service.outages import keep_trying
from hexzones_gateway.coordinator.boards import Notation, winner_turn
from hexzones_gateway.coordinator.events import Position, event
from hexzones_gateway.coordinator.messages import game_number, number
from hexzones_gateway.coordinator.transport import Connection


class Player:
    def __init__(self, connection: Connection, entrant: Entrant, notation: Notation) -> None:
        self._connection, self._entrant, self._notation = connection, entrant, notation
        self._asked: tuple[int, asyncio.Future[object]] | None = None
        self._is_playing = False

    async def run(self) -> None:
        self._entrant.ready()
        while True:
            with closing(await self._entrant.next_game()) as game:
                self._is_playing = True
                async for state in game.turns():
                    await self._turn(game, state)
                self._is_playing = False
                winner = winner_turn(await game.result())
                position = self._position(game, game.state)
                await self._connection.send(event("finish", {**position, "winner_turn_id": winner}))

    def played(self, data: object) -> None:
        """A `play` names no position, so it counts only as the answer to an open `ready`."""
        if self._asked is not None and isinstance(data, dict):
            game, answer = self._asked
            if number(data.get("game_id", game)) == game and not answer.done():
                answer.set_result(data.get("movement"))

    def ready(self) -> None:
        if not self._is_playing:
            self._entrant.ready()

    async def _turn(self, game: Follower, state: State) -> None:
        """After an illegal move it is still this player's turn, and they are asked again."""
        ply, answer = state["ply"], asyncio.get_running_loop().create_future()
        self._asked = game_number(game.id), answer
        moved_on = asyncio.create_task(game.until(lambda now: now["result"] or now["ply"] != ply))
        try:
            position = self._position(game, state)
            await self._connection.send(event("ready", {**position, "movementNumber": ply}))
            await asyncio.wait([answer, moved_on], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._asked = None
            moved_on.cancel()
        move = self._notation.move(answer.result()) if answer.done() else None
        if move is not None and move in state["legal"]:
            await keep_trying(partial(game.play_if_current, move, ply))

    def _position(self, game: Follower, state: State) -> Position:
        return {
            "game_id": game_number(game.id),
            "player_turn_id": (game.seat or 0) + 1,
            "board": self._notation.board(state["cells"]),
        }
