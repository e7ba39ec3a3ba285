"""Polling, marking and restarting."""

from typing import Annotated, Any

from aiohttp import web
from pydantic import BeforeValidator, Field

from hexzones.games.boards import square_name
from hexzones.protocol import uris
from hexzones.protocol.errors import GameOver, Invalid, NotYourTurn, Stale
from hexzones_gateway.acting import Actor
from hexzones_gateway.messages import Message, read_body
from hexzones_gateway.tictactoe.sessions import Session, Sessions
from hexzones_gateway.tictactoe.sights import Sights
from hexzones_gateway.tictactoe.views import Sight


def _from_digits(value: Any) -> Any:
    return int(value) if value in ("1", "2", "3") else value


Line = Annotated[int, Field(ge=1, le=3), BeforeValidator(_from_digits)]


class Marking(Message):
    coord: Annotated[list[Line], Field(min_length=2, max_length=2)]


class Play:
    def __init__(self, sessions: Sessions, sights: Sights) -> None:
        self._sessions, self._sights = sessions, sights

    async def other_player(self, request: web.Request) -> web.Response:
        sight = (await self._sights.look(*await self._sessions.resume(request))).sight
        return web.json_response({"otherPlayer": sight.player(sight.other)})

    async def poll(self, request: web.Request) -> web.Response:
        """A player hears how the game ended even if the opponent has left since."""
        session, sight, _ = await self._sights.look(*await self._sessions.resume(request))
        other_moved_last = bool(sight.marks) and sight.turn == sight.number
        if other_moved_last and sight.is_over and session.seen_end != session.game:
            await self._sessions.change(session, seen_end=session.game)
        elif sight.is_blocked:
            return web.json_response({"room": {"blocked": True}})
        return web.json_response({"room": sight.on_polling() if other_moved_last else None})

    async def mark(self, request: web.Request) -> web.Response:
        row, column = (await read_body(request, Marking)).coord
        session, actor = await self._sessions.resume(request)
        square = square_name(column - 1, row - 1)
        try:
            sight = await self._mark(session, actor, square)
        except Stale:  # The game started just then.
            sight = await self._mark(session, actor, square)
        return web.json_response(sight.on_moving())

    async def restart(self, request: web.Request) -> web.Response:
        await read_body(request, Message)
        session, actor = await self._sessions.resume(request)
        session, sight, users = await self._sights.look(session, actor)
        _check_open(sight)
        if sight.is_over:
            await actor.call("lobby.rematch", id=session.game, first=users[sight.turn])
            sight = (await self._sights.look(session, actor)).sight
        elif not _has_just_restarted(session, sight):
            raise Invalid("The game is not over yet.")
        return web.json_response(sight.on_entering())

    async def _mark(self, session: Session, actor: Actor, square: str) -> Sight:
        session, sight, _ = await self._sights.look(session, actor)
        _check_open(sight)
        if sight.marks and sight.marks[-1].square == square and sight.turn == sight.other:
            return sight  # Sent again, by a client that did not get the answer.
        if sight.is_over:
            raise GameOver("The game is over; restart it, or join a new room.")
        if not sight.is_my_turn:
            raise NotYourTurn("It is not your turn.")
        ply = len(sight.marks)
        if sight.is_pending:
            await actor.call("internal.lobby.premove", id=session.game, move=square)
        else:
            await actor.call(uris.game(session.game, "play"), move=square, ply=ply)
        return (await self._sights.look(session, actor)).sight.up_to(ply + 1)


def _check_open(sight: Sight) -> None:
    if sight.is_blocked:
        raise Invalid("A player has left this room; join a new one.")


def _has_just_restarted(session: Session, sight: Sight) -> bool:
    """A request that is sent twice gets its answer twice."""
    is_rematch = session.game != session.room
    return sight.restarting == sight.number or (is_rematch and len(sight.marks) < 2)
