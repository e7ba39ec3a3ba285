import asyncio
from uuid import UUID, uuid4

import aiohttp
import pytest

from tests.gateways.outside.hexode import PASSWORD, Table, just_now
from tests.gateways.outside.wire import NOT_OBJECTS, TOO_LARGE, Socket, Text

START = {"name": "start", "params": {}}
ERROR = {"error": Text()}


async def test_two_clients_play_a_whole_game_behind_a_password(outside, players):
    ann, bob = await outside.hexode(), await outside.hexode()
    table = await ann.create("Ann's <b>game</b>", password="sésame & co")
    waiting = await ann.listen(table)
    assert await ann.in_game("PUT", f"/games/{table.id}/join") == (200, None)
    await bob.unlock(table.id, password="sésame & co")
    await bob.check(table)
    assert table.view() in (await bob.as_user("GET", "/games"))[1]

    await bob.join(table, password="sésame & co")
    in_query = await bob.http.ws_connect(f"/games/{table.id}/events?token={bob.game_token}")
    sockets = [waiting, Socket(in_query)]
    assert [await socket.next() for socket in sockets] == [START, START]
    assert table.id not in [game["id"] for game in (await bob.as_user("GET", "/games"))[1]]
    for turn in range(12):
        event = await (ann, bob)[turn % 2].invade(table)
        assert [await socket.next() for socket in sockets] == [event, event]

    move = {"tileId": 0, "units": 1}
    assert await ann.in_game("PUT", f"/games/{table.id}/invade", move) == (404, ERROR)
    assert await ann.as_user("GET", "/games/authenticate", gameId=table.id) == (404, ERROR)
    state = await (await players.service()).call(f"game.{UUID(table.id)}.state")
    assert (state["status"], state["scores"]) == ("over", table.scores())


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_client_with_no_socket_plays_against_the_native_api(outside, players, seat):
    old, native = await outside.hexode(), await players.guest()
    if seat == 0:
        table = await old.create()
        await native.call("lobby.join", id=str(UUID(table.id)))
        table.players.append(native.id)
    else:
        room = await native.call("lobby.create", kind="hexzones", name="Hi", options={"bonus": 0})
        head = {"id": UUID(room["id"]).hex, "name": "Hi", "restricted": False}
        table = Table(head | {"createdAt": just_now(), "players": [{"id": native.id}]})
        assert table.view() in (await old.as_user("GET", "/games"))[1]
        await old.join(table)
    game = await native.follow(str(UUID(table.id)))

    for turn in range(12):
        if turn % 2 == seat:
            await old.invade(table)
        else:
            await game.play("{tileId}:{units}".format(**table.make_move()["params"]), turn)
            await old.check(table)

    assert (await game.until(lambda state: state["result"]))["scores"] == table.scores()


async def test_a_returning_player_gets_just_what_they_missed_in_order(outside):
    ann, bob = await outside.hexode(), await outside.hexode()
    table = await ann.create()
    await bob.join(table)
    events = [START, await ann.invade(table), await bob.invade(table)]

    for moves_while_away in (3, 7, 0):
        socket = await bob.listen(table)
        assert [await socket.next() for _ in events] == events
        await socket.send(name="move")
        assert await socket.next() == ERROR
        await socket.close()
        await bob.check(table)  # A request keeps him online for longer than the grace does.
        events = [await (ann, bob)[table.turns % 2].invade(table) for _ in range(moves_while_away)]

    assert table.turns == 12


async def test_a_resignation_on_the_native_api_comes_as_a_disconnect(outside, players):
    old, native = await outside.hexode(), await players.guest()
    table = await old.create()
    socket = await old.listen(table)
    await native.call("lobby.join", id=str(UUID(table.id)))
    assert await socket.next() == START

    await native.call(f"game.{UUID(table.id)}.resign")

    params = {"userId": native.id, "tileId": native.id}
    assert await socket.next() == {"name": "disconnect", "params": params}
    assert await old.as_user("GET", f"/games/{table.id}") == (404, ERROR)


async def test_its_users_are_ordinary_accounts(outside, players):
    ann = await outside.hexode()
    login = "/users/authenticate"

    in_query = await ann.ask("GET", login, username=ann.username, password=PASSWORD)
    in_header = await ann.ask("GET", login, None, f"password={PASSWORD}", username=ann.username)
    native = await (await players.anonymous()).call("auth.login", ann.username, PASSWORD)

    assert [in_query, in_header] == [(200, {"token": Text()})] * 2
    assert native["user"] == {"id": ann.id, "username": ann.username, "guest": False}
    for token in (in_query[1]["token"], in_header[1]["token"], native["token"]):
        assert (await ann.ask("GET", "/games", None, f"Bearer {token}"))[0] == 200
    assert await ann.ask("GET", login, username=ann.username, password="wrong") == (403, ERROR)
    assert await ann.ask("GET", login, username=uuid4().hex, password=PASSWORD) == (403, ERROR)
    assert await ann.ask("GET", login, username=ann.username) == (400, ERROR)
    for body, cause in [
        ({"username": ann.username.upper(), "password": PASSWORD}, "taken"),
        ({"username": uuid4().hex, "password": "short"}, "password"),
        ({"username": {"$ne": ""}, "password": PASSWORD}, "username"),
        ({"password": PASSWORD}, "username"),
    ]:
        assert await ann.ask("POST", "/users", body) == (400, {"error": Text(cause)})


async def test_a_token_opens_only_its_own_door_and_dies_with_a_ban(outside, players):
    ann, bob = await outside.hexode(), await outside.hexode()
    table, other = await ann.create(password="sesame"), await bob.create()
    join, unlock = f"/games/{table.id}/join", "/games/authenticate"

    assert await bob.as_user("GET", unlock, gameId=table.id) == (403, ERROR)
    assert await bob.as_user("GET", unlock, gameId=table.id, password="no") == (403, ERROR)
    assert await bob.as_user("GET", unlock, gameId=uuid4().hex) == (404, ERROR)
    forged = ann.game_token[:-9] + ann.game_token[-9:][::-1]
    for token in (bob.game_token, bob.user_token, forged, "é", "x" * 5000, ""):
        assert await bob.ask("PUT", join, None, f"gameToken={token}") == (401, ERROR)
    for token in (bob.game_token, "é", "x" * 5000, ""):
        assert await bob.ask("GET", "/games", None, f"userToken={token}") == (401, ERROR)
    assert await bob.ask("GET", "/games") == (401, ERROR)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        await bob.listen(table)
    await ann.check(table)

    await (await players.service()).call("internal.auth.ban", bob.username, True)
    assert await bob.in_game("DELETE", f"/games/{other.id}") == (401, ERROR)


async def test_a_ban_closes_the_sockets_that_keep_a_player_online(outside, players):
    ann, bob = await outside.hexode(), await outside.hexode()
    waiting = await ann.listen(await ann.create())
    table = await ann.create()
    await bob.join(table)
    playing = await ann.listen(table)
    assert await playing.next() == START

    await (await players.service()).call("internal.auth.ban", ann.username)

    for socket in (waiting, playing):
        assert await socket.next() is None
        assert socket.close_code == aiohttp.WSCloseCode.POLICY_VIOLATION


async def test_the_first_two_get_the_seats(outside):
    ann, *others = [await outside.hexode() for _ in range(3)]
    table = await ann.create(password="sesame")
    for client in others:
        await client.unlock(table.id, password="sesame")
    sockets = [await client.listen(table) for client in others]

    answers = await asyncio.gather(*(c.in_game("PATCH", f"/games/{table.id}/join") for c in others))

    assert sorted(answers, key=lambda answer: answer[0]) == [(200, None), (403, ERROR)]
    heard = [await socket.next() for socket in sockets]
    assert heard == [START if status == 200 else None for status, _ in answers]
    late = others[heard.index(None)]
    move = {"tileId": 0, "units": 1}
    assert await late.in_game("PUT", f"/games/{table.id}/invade", move) == (403, ERROR)
    assert await late.as_user("GET", f"/games/{table.id}") == (404, ERROR)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await late.listen(table)


async def test_only_a_player_who_is_alone_deletes_a_game(outside):
    ann, bob = await outside.hexode(), await outside.hexode()
    table = await ann.create()
    await bob.unlock(table.id)
    assert await bob.in_game("DELETE", f"/games/{table.id}") == (403, ERROR)

    assert await ann.in_game("DELETE", f"/games/{table.id}") == (200, None)

    assert await ann.as_user("GET", f"/games/{table.id}") == (404, ERROR)
    assert await bob.in_game("PUT", f"/games/{table.id}/join") == (404, ERROR)
    started = await ann.create()
    await bob.join(started)
    assert await ann.in_game("DELETE", f"/games/{started.id}") == (403, ERROR)


async def test_games_by_other_rules_are_not_shown(outside, players):
    old, native = await outside.hexode(), await players.guest()
    for room in (
        {"kind": "othello"},
        {"kind": "hexzones"},
        {"kind": "hexzones", "options": {"map": "random", "bonus": 0}},
    ):
        id_ = UUID((await native.call("lobby.create", **room))["id"]).hex
        assert id_ not in [game["id"] for game in (await old.as_user("GET", "/games"))[1]]
        assert await old.as_user("GET", f"/games/{id_}") == (404, ERROR)


async def test_bad_requests_get_an_error_and_change_nothing(outside):
    ann, bob = await outside.hexode(), await outside.hexode()
    table = await ann.create()
    invade = f"/games/{table.id}/invade"
    early = await ann.in_game("PUT", invade, {"tileId": 0, "units": 1})
    assert early == (400, {"error": Text("not started")})
    await bob.join(table)
    first, second = [(await client.invade(table))["params"] for client in (ann, bob)]
    free = next(tile["id"] for tile in table.tiles if not tile["units"])
    good = {"tileId": free, "units": table.hands[0][0]}

    for body in [
        *NOT_OBJECTS,
        {},
        good | {"tileId": second["tileId"]},
        good | {"tileId": 12},
        good | {"tileId": str(free)},
        good | {"tileId": 2**70},
        good | {"units": first["units"]},
        good | {"units": 7},
        good | {"units": True},
        good | {"units": {"$gt": 0}},
    ]:
        assert await ann.in_game("PUT", invade, body) == (400, ERROR), body
    assert await bob.in_game("PUT", invade, good) == (400, {"error": Text("not your turn")})
    assert await ann.in_game("PUT", invade, TOO_LARGE) == (413, {"error": Text("64 KiB")})
    for body in [{}, {"name": ""}, {"name": 7}, {"name": "x" * 61}, {"name": "a", "password": []}]:
        assert await ann.as_user("POST", "/games", body) == (400, ERROR), body
    for path in ("/games/nothing", f"/games/{uuid4().hex}", f"/games/{table.id}/x", "/users/x"):
        assert await ann.as_user("GET", path) == (404, ERROR)
    assert await ann.as_user("POST", invade) == (405, ERROR)
    assert await ann.request("GET", "/games") == (400, {"error": Text("X-Requested-With")})
    assert await ann.in_game("GET", f"/games/{table.id}/events") == (400, ERROR)
    not_gzip = {"X-Requested-With": "XMLHttpRequest", "Content-Encoding": "gzip"}
    assert await ann.request("POST", "/users", b"plain text", not_gzip) == (400, ERROR)

    await ann.check(table)
    await ann.invade(table)
