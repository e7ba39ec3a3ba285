"""Leaves the gateways' clients in the middle of their games, and brings them back to a dump."""

from datetime import UTC, datetime
from types import SimpleNamespace

from tests.coordinator.hall import Hall
from tests.gateways.outside.hexode import Hexode
from tests.gateways.outside.tictactoe import DRAW, TicTacToe, meet, play, winning

SETTINGS = {"HEXZONES_SECRET": "the secret of the dumps", "HEXZONES_TOKEN_DAYS": 36500}
"""Game tokens and CSRF tokens are made with the secret, which no backup holds."""
COLLECTIONS = {"coordinator_names", "hexammon_feeds", "hexode_listeners", "tictactoe_sessions"}

_BOT, _BOT_PASSWORD = "Amber", "sesame"


async def leave(players):
    """Returns what the clients hold."""
    held = {
        "tictactoe": await _leave_tictactoe(players),
        "hexode": await _leave_hexode(players),
        "coordinator": await _leave_coordinator(players),
    }
    database = players.server.database()
    for name in ("hexode_listeners", "tictactoe_sessions"):  # Else they expire after 30 days.
        await database[name].update_many({}, {"$set": {"at": datetime(2200, 1, 1, tzinfo=UTC)}})
    await database.client.close()
    return held


async def come_back(players, held):
    await _resume_tictactoe(players, **held["tictactoe"])
    await _resume_hexode(players, **held["hexode"])
    await _resume_coordinator(players, **held["coordinator"])


async def _leave_tictactoe(players):
    """In a room's second game, with X to move."""
    pair = [await players.keep(TicTacToe(players.server.gateway_url)).open() for _ in range(2)]
    await meet(*pair)
    await play(pair, winning(0))
    for client in pair:
        await client.restart()
    await play(pair, DRAW[:3])
    return {
        "cookies": [{c.key: c.value for c in client.http.cookie_jar} for client in pair],
        "token": pair[0].token,
        "room": (await pair[0].get("/game/room"))[1],
    }


async def _resume_tictactoe(players, cookies, token, room):
    ann, bob = pair = [players.keep(TicTacToe(players.server.gateway_url)) for _ in cookies]
    for client, cookie in zip(pair, cookies, strict=True):
        client.http.cookie_jar.update_cookies(cookie)
    ann.token = token

    assert await bob.get("/game/room") == (200, {"room": None})
    assert await ann.get("/game/room") == (200, room)
    assert (await ann.post("/game/status", {"coord": [2, 2]}))[0] == 200
    board = (await bob.get("/game/room"))[1]["room"]["gameStatus"]["board"]
    assert board == [[2, 1, 2], [0, 1, 0], [0, 0, 0]]


async def _leave_hexode(players):
    """Bob has yet to hear two moves of one game, and to join another that has a password."""
    ann, bob = [await players.keep(Hexode(players.server.gateway_url)).register() for _ in range(2)]
    waiting = await ann.create(password="sesame")
    await bob.unlock(waiting.id, password="sesame")
    invitation = {"id": waiting.id, "token": bob.game_token}
    table = await ann.create()
    await bob.join(table)
    socket = await bob.listen(table)
    heard = await ann.invade(table)
    assert [await socket.next(), await socket.next()][1] == heard
    await socket.close()
    missed = [await bob.invade(table), await ann.invade(table)]
    return {
        "game": table.view() | {"board": {"tiles": [dict(tile) for tile in table.tiles]}},
        "user_token": ann.user_token,
        "game_token": bob.game_token,
        "missed": missed,
        "next_move": table.make_move(),
        "invitation": invitation,
    }


async def _resume_hexode(players, game, user_token, game_token, missed, next_move, invitation):
    ann, bob = [players.keep(Hexode(players.server.gateway_url)) for _ in range(2)]
    ann.user_token, bob.game_token, path = user_token, game_token, f"/games/{game['id']}"

    assert await ann.as_user("GET", path) == (200, game)
    assert await bob.in_game("PUT", f"{path}/invade", next_move["params"]) == (200, None)
    socket = await bob.listen(SimpleNamespace(id=game["id"]))
    assert [await socket.next() for _ in range(3)] == [*missed, next_move]
    bob.game_token = invitation["token"]
    assert await bob.in_game("PUT", f"/games/{invitation['id']}/join") == (200, None)


async def _leave_coordinator(players):
    """A bot has locked its name in a league that has not started."""
    hall = Hall(players)
    try:
        club = await hall.league()
        await hall.player(club, _BOT, user_password=_BOT_PASSWORD)
    finally:
        await hall.close()
    return {"number": club.league["number"]}


async def _resume_coordinator(players, number):
    hall, club = Hall(players), SimpleNamespace(league={"number": number})
    try:
        assert (await (await hall.socket()).sign_in(club, _BOT))["status"] == 403
        await hall.player(club, _BOT, user_password=_BOT_PASSWORD)
    finally:
        await hall.close()
