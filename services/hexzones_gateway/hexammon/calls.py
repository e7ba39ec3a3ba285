"""`games.create` and the six actions."""

import re
from functools import partial
from uuid import uuid4

from hexzones.client.session import Invocation
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.fields import Request
from hexzones.protocol.users import computer_level
from hexzones.service.calls import PARTNERS, Caller, Procedure, named
from hexzones.service.host import Host
from hexzones_gateway.acting import Actors
from hexzones_gateway.hexammon import views
from hexzones_gateway.hexammon.realm import PREFIX
from hexzones_gateway.hexammon.requests import ACTIONS, Create
from hexzones_gateway.hexammon.views import Game, GameState
from hexzones_gateway.queueing import Queues

KIND = "hexammon"

_ACTION = re.compile(rf"game\.([0-9A-Za-z-]+)\.({'|'.join(ACTIONS)})")


class Calls:
    def __init__(self, host: Host, actors: Actors) -> None:
        self._host, self._actors = host, actors
        self._callers = Queues()
        """By game and caller, so that a stranger's calls cannot run down a player's clock."""

    async def answer(self, call: Invocation) -> object:
        name = call.procedure.removeprefix(PREFIX)
        if name == "games.create":
            return await self._host.gate.answer(Procedure(Create, self._create, PARTNERS), call)
        if found := _ACTION.fullmatch(name):
            game_id, action = found.groups()
            procedure = Procedure(ACTIONS[action], partial(self._act, game_id, action))
            return await self._host.gate.answer(procedure, call)
        choices = f"games.create, or game.<uuid> with one of {', '.join(ACTIONS)}"
        raise named(Invalid(f"There is no such procedure; call {choices}."), call.procedure)

    async def _create(self, caller: Caller, request: Create) -> Game:
        link, game_id = self._host.link, str(uuid4())
        users = [player.uuid for player in request.players]
        for user in users if caller.role == uris.PARTNER else ():
            if not computer_level(user):
                await self._host.gate.check_own_user(caller.authid, user)
        options = {
            "players": len(users),
            "board": request.board_type,
            "rows": request.number_of_rows,
            "columns": request.number_of_columns,
        }
        room = await link.call("lobby.start", id=game_id, kind=KIND, players=users, options=options)
        layout = (await link.call(uris.game(game_id, "state")))["layout"]
        start = (await link.call(uris.game(game_id, "history")))["start"]["cells"]
        cells = {cell["name"]: start.get(cell["name"]) for cell in layout["cells"]}
        return {
            "uuid": game_id,
            "players": [views.player(user) for user in room["players"]],
            "board": views.board(room["players"], cells),
        }

    async def _act(self, game_id: str, action: str, caller: Caller, request: Request) -> GameState:
        actor = self._actors.of(caller.user)
        move = " ".join([action, *map(str, request.model_dump().values())])
        async with self._callers.turn(f"{game_id} {caller.authid}"):
            state = await actor.call(uris.game(game_id, "state"))
            if state["kind"] != KIND:
                raise NotFound("There is no game of Hexammon with that id.")
            await actor.call(uris.game(game_id, "play"), move=move, ply=state["ply"])
        history = await actor.call(uris.game(game_id, "history"), after=state["ply"], detailed=True)
        played = history["moves"][0]
        return views.game_state(state["players"], played, played)
