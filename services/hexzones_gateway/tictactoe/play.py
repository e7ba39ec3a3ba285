"""Polling, marking and restarting."""

from typing import Annotated, Any

from aiohttp import web
from pydantic import BeforeValidator, Field

from hexzones.games.boards import square_name
from hexzones.protocol import uris
from hexzones.protocol.errors import GameOver, Invalid, NotYourTurn, Stale
from hexzones_gateway.acting import Actor
from hexzones_gateway.messages import Message, read_body
from hexzones_gateway.tictactoe.messages import OtherPlayer, Poll
from hexzones_gateway.tictactoe.reader import Reader
from hexzones_gateway.tictactoe.sessions import Session, Sessions
from hexzones_gateway.tictactoe.views import RoomView


def _from_digits(value: Any) -> Any:
    return int(value) if value in ("1", "2", "3") else value


Line = Annotated[int, Field(ge=1, le=3), BeforeValidator(_from_digits)]


class Marking(Message):
    coord: Annotated[list[Line], Field(min_length=2, max_length=2)]


class Play:
    def __init__(self, sessions: Sessions, reader: Reader) -> None:
        self._sessions, self._reader = sessions, reader

    async def other_player(self, request: web.Request) -> web.Response:
        view = (await self._reader.read(*await self._sessions.resume(request))).view
        return web.json_response(OtherPlayer(otherPlayer=view.player(view.other)))

    async def poll(self, request: web.Request) -> web.Response:
        """A player hears how the game ended even if the opponent has left since."""
        session, view, _ = await self._reader.read(*await self._sessions.resume(request))
        other_moved_last = bool(view.marks) and view.turn == view.number
        if other_moved_last and view.is_over and session.seen_end != session.game:
            await self._sessions.change(session, seen_end=session.game)
        elif view.is_blocked:
            return web.json_response(Poll(room={"blocked": True}))
        return web.json_response(Poll(room=view.on_polling() if other_moved_last else None))

    async def mark(self, request: web.Request) -> web.Response:
        row, column = (await read_body(request, Marking)).coord
        session, actor = await self._sessions.resume(request)
        square = square_name(column - 1, row - 1)
        try:
            view = await self._mark(session, actor, square)
        except Stale:  # The game started just then.
            view = await self._mark(session, actor, square)
        return web.json_response(view.on_moving())

    async def restart(self, request: web.Request) -> web.Response:
        await read_body(request, Message)
        session, actor = await self._sessions.resume(request)
        session, view, users = await self._reader.read(session, actor)
        _check_open(view)
        if view.is_over:
            await actor.call("lobby.rematch", id=session.game, first=users[view.turn])
            view = (await self._reader.read(session, actor)).view
        elif not _has_just_restarted(session, view):
            raise Invalid("The game is not over yet.")
        return web.json_response(view.on_entering())

    async def _mark(self, session: Session, actor: Actor, square: str) -> RoomView:
        session, view, _ = await self._reader.read(session, actor)
        _check_open(view)
        if view.marks and view.marks[-1].square == square and view.turn == view.other:
            return view  # Sent again, by a client that did not get the answer.
        if view.is_over:
            raise GameOver("The game is over; restart it, or join a new room.")
        if not view.is_my_turn:
            raise NotYourTurn("It is not your turn.")
        ply = len(view.marks)
        if view.is_pending:
            await actor.call("internal.lobby.premove", id=session.game, move=square)
        else:
            await actor.call(uris.game(session.game, "play"), move=square, ply=ply)
        return (await self._reader.read(session, actor)).view.up_to(ply + 1)


def _check_open(view: RoomView) -> None:
    if view.is_blocked:
        raise Invalid("A player has left this room; join a new one.")


def _has_just_restarted(session: Session, view: RoomView) -> bool:
    """A request that is sent twice gets its answer twice."""
    is_rematch = session.game != session.room
    return view.restarting == view.number or (is_rematch and len(view.marks) < 2)
