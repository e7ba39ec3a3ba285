"""The first move of a game that waits for its other players, or for them to accept a rematch."""

import secrets

from hexzones.games import Match, MoveError
from hexzones.protocol import times
from hexzones.protocol.errors import MoveRefused, NotYourTurn, Stale
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import UpcomingRoom
from hexzones.protocol.requests import ById, Premove
from hexzones.service.calls import Caller
from hexzones.service.rules import rules_for
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.room import EarlyMove, Room


class Premoves:
    def __init__(self, lifecycle: Lifecycle) -> None:
        self._lifecycle = lifecycle

    async def make(self, caller: Caller, request: Premove) -> Empty:
        room, seed = await self._lifecycle.find(request.id), secrets.token_hex(16)
        rules = rules_for(room.kind, room.options)
        if rules.has_secrets:  # Trying a move until it is allowed would be choosing the deal.
            raise NotYourTurn("In a game with secrets, the first move waits for the start.")
        try:
            Match.start(rules, seed).play(request.move)
        except MoveError as error:
            raise MoveRefused(str(error), field="move") from None
        early = EarlyMove(user=caller.user, move=request.move, at=times.now(), seed=seed)
        await self._lifecycle.change(room, lambda r: _with_premove(r, early))
        return {}

    async def upcoming(self, caller: Caller, request: ById) -> UpcomingRoom:
        room = await self._lifecycle.started(await self._lifecycle.find(request.id))
        early = room.premove
        return {
            **room.view(),
            "premove": {"move": early.move, "at": times.iso(early.at)} if early else None,
            "rematchBy": room.rematch_by,
        }


def _with_premove(room: Room, early: EarlyMove) -> Room:
    if room.status == "waiting":
        is_first = room.seat == 0 and room.user_ids[0] == early.user
    elif room.awaits_rematch:
        is_first = early.user in room.rematch_by and room.rematch_seating[0]["id"] == early.user
    else:
        raise Stale("No game is waiting to start in this room.")
    if not is_first or (room.premove and room.premove.move != early.move):
        raise NotYourTurn("It is not your turn.")
    return room if room.premove else room.changed(premove=early)
