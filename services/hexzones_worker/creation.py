"""`games.create`, which is safe to repeat."""

import secrets
from typing import cast

from hexzones.games import Match, MoveError
from hexzones.protocol import times, uris
from hexzones.protocol.errors import Invalid, Taken
from hexzones.protocol.messages.basic import TimeControl
from hexzones.protocol.messages.games import State
from hexzones.protocol.requests import CreateGame
from hexzones.service.calls import Caller
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.rules import all_options, faulty_rules, rules_for
from hexzones_worker.documents import LiveGame, Setup
from hexzones_worker.ownership import Ownership
from hexzones_worker.reading import Reader
from hexzones_worker.renames import resign_for
from hexzones_worker.store import Store
from hexzones_worker.unplayable import Unplayable


class Creation:
    def __init__(self, host: Host, store: Store, ownership: Ownership) -> None:
        self._host, self._store, self._ownership = host, store, ownership

    async def create(self, caller: Caller, request: CreateGame) -> State:
        game = _document(request)
        is_new = await self._store.add_game(game)
        if not is_new:
            stored = await self._store.game(request.id)
            if stored is None or _terms(stored) != _terms(game):
                raise Taken("Another game has this id.", field="id")
        for player in request.players:
            if "deleted" in player:  # They went just as the seats were frozen.
                self._host.spawn(resign_for(self._host, request.id, player["id"]))
        try:
            return await self._first_state(caller, request.id, game if is_new else None)
        except (Invalid, Unplayable) as error:
            if is_new:  # Nobody will ever be told of this game.
                await self._host.link.call(uris.game(request.id, "end"))
            raise Invalid(str(error)) from None

    async def _first_state(self, caller: Caller, game_id: str, new: LiveGame | None) -> State:
        if table := await self._ownership.adopt(game_id, Reader(caller.role, caller.authid), new):
            return table.state(None)
        return await self._host.link.call(uris.game(game_id, "state"))


def _terms(game: Setup) -> object:
    users = [player["id"] for player in game["players"]]
    return game["kind"], game["options"], game["clock"], game["private"], game["rated"], users


def _document(request: CreateGame) -> LiveGame:
    rules, staging = rules_for(request.kind, request.options), request.staging
    if not len({player["id"] for player in request.players}) == len(request.players) == rules.seats:
        raise Invalid(f"This game takes {rules.seats} different players.", field="players")
    seed = staging.seed or secrets.token_hex(16)
    try:
        match = Match.start(rules, seed)
        for move in staging.opening:
            match = match.play(move)
    except MoveError as error:
        raise Invalid(f"The opening cannot be played: {error}", field="staging") from None
    except Exception as error:
        raise faulty_rules(request.kind, error) from None
    game: LiveGame = {
        "_id": request.id,
        "v": FORMAT,
        "status": "live",
        "createdAt": times.now(),
        "options": all_options(rules),
        "rulesVersion": rules.rules_version,
        "seed": seed,
        "league": staging.league,
        "opening": staging.opening,
        "chargeFirstMove": staging.charge_first_move,
        "kind": request.kind,
        "players": request.players,
        "clock": cast(TimeControl | None, request.clock),
        "private": request.private,
        "rated": request.rated,
        "locked": request.locked,
        "partners": request.partners,
    }
    if request.takebacks:
        game["takebacks"] = True
    if request.partner_of and rules.has_views:
        game["partnerOf"] = request.partner_of
    return game
