"""Reads a session's room, which for us is a first game and then its rematches."""

from dataclasses import replace
from typing import NamedTuple

from hexzones.protocol import uris
from hexzones.protocol.messages.internal import UpcomingRoom
from hexzones.service.host import Host
from hexzones_gateway.acting import Actor
from hexzones_gateway.tictactoe.sessions import Session, Sessions
from hexzones_gateway.tictactoe.views import Mark, RoomView


class Reading(NamedTuple):
    session: Session
    view: RoomView
    users: dict[int, str]
    """Each player's user id."""


class Reader:
    def __init__(self, host: Host, sessions: Sessions) -> None:
        self._link, self._sessions = host.link, sessions

    async def read(self, session: Session, actor: Actor) -> Reading:
        room = await self._link.call("internal.lobby.upcoming", id=session.game)
        if len(room["rematchBy"]) == room["seats"]:
            rematch = await actor.call("lobby.rematch", id=session.game)
            return await self.read(
                await self._sessions.change(session, game=rematch["game"]), actor
            )
        numbers = {
            user["id"]: session.number if user["id"] == actor.id else 3 - session.number
            for user in room["players"]
        }
        names = {numbers[user["id"]]: user["username"] for user in room["players"]}
        users = {number: user for user, number in numbers.items()}
        if room["status"] in ("waiting", "closed"):
            closed = room["status"] == "closed"
            view = RoomView(session.number, names, 1, _premove_marks(room), True, is_blocked=closed)
            return Reading(session, view, users)

        state = await actor.call(uris.game(session.game, "state"))
        moves = (await actor.call(uris.game(session.game, "history")))["moves"][: state["ply"]]
        view = RoomView(
            session.number,
            names,
            first=numbers[room["players"][0]["id"]],
            marks=[Mark(move["move"], move["at"]) for move in moves],
            restarting=next((numbers[user] for user in room["rematchBy"]), None),
        )
        if state["result"] is None:
            return Reading(session, view, users)
        if state["result"]["reason"] != "rules":
            return Reading(session, replace(view, is_blocked=True), users)
        other = await self._sessions.of_user(users[view.other])
        view = replace(view, is_blocked=other is not None and other.room != session.room)
        if view.restarting == session.number:
            view = replace(view, first=view.turn, marks=_premove_marks(room), is_pending=True)
        else:
            view = replace(view, is_over=True, line=state["info"]["line"])
        return Reading(session, view, users)


def _premove_marks(room: UpcomingRoom) -> list[Mark]:
    early = room["premove"]
    return [Mark(early["move"], early["at"])] if early else []
