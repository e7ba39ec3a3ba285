"""What needs an empty lobby, rate limits, short timers, or a server that may be broken."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from uuid import uuid4

import aiohttp
import psutil
import pytest

from hexzones.cli.launcher.folder import DataFolder
from hexzones.client import Link
from tests.gateways.outside import reversi
from tests.gateways.outside.hexode import PASSWORD
from tests.gateways.outside.tictactoe import DRAW, Room, TicTacToe, meet, play, winning
from tests.gateways.outside.wire import HANDSHAKE, Text, plain_connection
from tests.rig.players import Inbox, eventually, new_name, play_moves
from tests.rig.raw import ERROR, SUBSCRIBE, raw_session
from tests.rig.server import HEXZONES, Server, free_port

START = {"name": "start", "params": {}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (site := folder / "site").mkdir()
    for name in ("index.html", "game.js", ".env"):
        (site / name).write_text(f"This is {name}")
    (folder / "outside.txt").write_text("Not for the web")
    (site / "link.txt").symlink_to(folder / "outside.txt")
    settings = {
        "SERVICES": "auth,dispatcher,worker,gateway",
        "APART": "gateway",
        "WORKERS": 1,
        "GATEWAYS": "hexammon,hexode,reversi,tictactoe",
        "GATEWAY_FILES": site,
        "TRUSTED_PROXIES": "127.0.0.1",
        "GRACE_SECONDS": 0.5,
        "CLAIM_SECONDS": 0.5,
    }
    server = Server(folder, env={f"HEXZONES_{name}": value for name, value in settings.items()})
    try:
        yield server.start()
    finally:
        server.stop()


async def until_refused(attempt, at_most):
    """The answers to a repeated request, up to the first that is 429."""
    answers = []
    while not answers or answers[-1][0] != 429:
        assert len(answers) < at_most
        answers.append(await attempt())
    return answers


async def test_random_players_meet_and_skip_a_room_that_was_left(outside):
    eve, ann, bob = [await outside.tictactoe() for _ in range(3)]
    for path in ("/game/new", "/game/new", "/game/new/friend"):
        await eve.enter(path, "Eve", Room(), 1)

    await ann.enter("/game/new", "Ann", room := Room(), 1)
    await ann.mark((1, 1))
    await bob.enter("/game/new", "Bob", room, 2)

    await play([ann, bob], winning(7)[1:])


async def test_random_players_who_come_at_once_are_all_paired(outside):
    clients = [await outside.tictactoe() for _ in range(8)]

    answers = await asyncio.gather(*(c.post("/game/new", {"name": "Twin"}) for c in clients))

    assert Counter(answer["playerNumber"] for _, answer in answers) == {1: 4, 2: 4}


async def test_a_random_player_meets_one_on_the_native_api(outside, players):
    old, native, room = await outside.tictactoe(), await players.guest(name := new_name()), Room()
    await native.call("lobby.create", kind="tictactoe", password="sesame")
    await native.call("lobby.create", kind="tictactoe", clock={"perMove": 5})
    plain = await native.call("lobby.create", kind="tictactoe")
    room.names[1] = name

    await old.enter("/game/new", "Bob", room, 2)

    await (await native.follow(plain["id"])).play("b2")
    room.mark((2, 2))
    await old.check()


async def test_a_hexode_game_pauses_for_a_player_who_drops_and_loses_them_no_event(outside):
    ann, bob = await outside.hexode(), await outside.hexode()
    table = await ann.create()
    await bob.join(table)
    stays = await ann.listen(table)
    path = f"/games/{table.id}/events?token={bob.game_token}"
    deaf = await bob.http.ws_connect(path, autoping=False)
    assert await deaf.receive_json() == START
    missed = await ann.invade(table)
    assert [await stays.next(), await stays.next()] == [START, missed]

    await bob.close()
    params = {"userId": bob.id, "tileId": bob.id}
    assert await stays.next() == {"name": "disconnect", "params": params}
    paused = await ann.in_game("PUT", f"/games/{table.id}/invade", missed["params"])
    assert paused == (400, {"error": Text("paused")})
    bob.http = outside.browser().http
    returned = await bob.listen(table)

    assert [await returned.next(), await returned.next()] == [START, missed]
    assert await stays.next() == START
    event = await bob.invade(table)
    assert [await stays.next(), await returned.next()] == [event, event]


async def test_a_reversi_client_is_unpaired_from_a_native_player_who_stays_away(outside, players):
    old, native = await outside.reversi(), await players.guest()
    await native.call("lobby.seek", kind="othello", options={"passes": False})
    await old.send(type="connectRandomly", username="Ann")
    assert (await old.next())["opponentId"] == native.id

    await native.close()

    assert await old.next() == {"type": "unpair", "opponentId": native.id}


async def test_an_operators_folder_is_served_and_nothing_else(outside):
    http = outside.browser().http

    async def fetch(path):
        async with http.get(path) as answer:
            return answer.status, await answer.text()

    assert await fetch("/") == (200, "This is index.html")
    assert await fetch("/game.js") == (200, "This is game.js")
    for path in ("/.env", "/link.txt", "/..%2Foutside.txt", "/%00", "/" + "x" * 300, "/socket.io/"):
        assert await fetch(path) == (404, Text("no such route")), path


async def test_an_operators_pages_stand_in_for_tic_tac_toes_with_the_token(server, outside):
    site = server.data.parent / "site"
    (site / "game.html").write_text('<head><meta name="csrf-token" content=""></head>Own game')
    ann = await outside.tictactoe()
    invitation = await ann.enter("/game/new/friend", "Ann", room := Room(), 1)
    assert "Own game" in ann.page
    assert "Own game" in (await outside.browser(kind=TicTacToe).open(invitation)).page

    (site / "game/new").mkdir(parents=True)
    (site / "game/new/friend.html").write_text("<head></head>Own invitation")
    bob = await outside.browser(kind=TicTacToe).open(invitation + ").")
    await bob.enter(invitation, "Bob", room, 2)

    assert "Own invitation" in bob.page
    async with bob.http.get(invitation + ".") as answer:
        assert answer.url.path == invitation
        assert answer.headers["Content-Security-Policy"] == "frame-ancestors 'none'"


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="It needs Linux's prlimit.")
@pytest.mark.parametrize(("name", "port"), [("gateway", "gateway_port"), ("router", "port")])
async def test_running_out_of_file_descriptors_is_logged(server, name, port):
    process, log = psutil.Process(*server.pids(name)), server.data / "logs" / f"{name}.log"
    soft, hard = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (limit := process.num_fds() + 5, hard))
    async with AsyncExitStack() as held:
        held.callback(process.rlimit, psutil.RLIMIT_NOFILE, (soft, hard))

        async def is_logged_after_another():
            _, writer = await asyncio.open_connection("127.0.0.1", getattr(server, port))
            held.callback(writer.close)
            return f"may open {limit}" in log.read_text()

        await eventually(is_logged_after_another, 20)
    await server.healthy()


async def test_guessing_a_password_is_limited_by_address(outside):
    ann, guesser = await outside.hexode("10.0.0.1"), await outside.hexode("10.0.0.2")
    table = await ann.create(password="sesame")

    for path, query in [
        ("/users/authenticate", {"username": ann.username}),
        ("/games/authenticate", {"gameId": table.id}),
    ]:
        guess = partial(guesser.as_user, "GET", path, password="wrong", **query)
        answers = await until_refused(guess, 60)
        assert {status for status, _ in answers} == {403, 429}
        assert answers[-1][1] == {"error": Text("wrong passwords")}

    await ann.unlock(table.id, password="sesame")
    login = await ann.ask("GET", "/users/authenticate", username=ann.username, password=PASSWORD)
    assert login[0] == 200


async def test_new_rooms_are_limited(outside):
    hexode, polling = await outside.hexode("10.0.1.1"), await outside.tictactoe("10.0.1.2")

    games = await until_refused(lambda: hexode.as_user("POST", "/games", {"name": "More"}), 60)
    rooms = await until_refused(lambda: polling.post("/game/new/friend", {"name": "Ann"}), 200)

    assert (len(games), games[-1][1]) == (51, {"error": Text("50 waiting rooms")})
    assert len(rooms) > 60
    assert rooms[-1][1] == {"message": Text("new rooms")}
    assert await polling.get("/player/other") == (200, {"otherPlayer": None})


async def test_names_are_limited_also_where_no_room_comes_of_them(outside):
    polling = await outside.tictactoe("10.0.1.3")

    answers = await until_refused(lambda: polling.post("/game/new/friend/x", {"name": "Ann"}), 300)

    assert answers[-1][1] == {"message": Text("names given")}


async def test_new_users_are_limited_in_every_protocol(outside, players):
    service, address = await players.service(), "10.0.2.1"
    socket, polling = await outside.reversi(address), await outside.tictactoe(address)
    hexode = await outside.hexode(address)

    async def with_the_allowance_spent(attempt):
        """It comes back at one user a second, so the attempt may slip through and be repeated."""
        for _ in range(20):
            users = (
                service.call("auth.ensure", uuid4().hex, "Crowd", fromAddress=address)
                for _ in range(50)
            )
            outcomes = await asyncio.gather(*users, return_exceptions=True)
            is_spent = any(isinstance(outcome, Exception) for outcome in outcomes)
            if is_spent and "new users" in str(await attempt()):
                return True
        return False

    async def register():
        return await hexode.ask("POST", "/users", {"username": new_name(), "password": PASSWORD})

    async def seek():
        nonlocal socket
        await socket.send(type="prepareCustomConnection", username="Ann")
        await socket.send(type="connectViaOpponentId", opponentId="")
        answer, socket = await socket.next(), await outside.reversi(address)
        return answer

    async def invite():
        nonlocal polling
        answer = await polling.post("/game/new/friend", {"name": "Ann"})
        polling = await outside.tictactoe(address)
        return answer

    for attempt in (register, seek, invite):
        assert await with_the_allowance_spent(attempt)
    await outside.hexode("10.0.2.2")


async def test_a_flood_of_requests_is_refused_and_others_go_on(server, outside):
    request = b"GET /games HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 10.0.3.1\r\n\r\n"
    reader, writer = await asyncio.open_connection("127.0.0.1", server.gateway_port)

    for _ in range(500):
        writer.write(request * 20)
        answers = [await reader.readuntil(b'"}') for _ in range(20)]
        if refused := [answer for answer in answers if b" 429 " in answer]:
            break
    writer.close()

    assert b"Too many requests from one address" in refused[0]
    await outside.hexode("10.0.3.2")


async def test_a_flood_of_messages_closes_its_socket(server, outside):
    """In one write: a later one could meet the closed socket, and lose the unread close frame."""
    other, text_frame, close_frame = await outside.reversi(), b"\x81\x82\0\0\0\0{}", b"\x88"

    async with plain_connection(server.gateway_port, HANDSHAKE) as (reader, writer):
        await reader.readuntil(b'"}')
        writer.write(text_frame * 4000)
        while await reader.readexactly(1) != close_frame:
            await reader.readuntil(b'"}')
        code = int.from_bytes((await reader.readexactly(3))[1:])

    assert code == aiohttp.WSCloseCode.POLICY_VIOLATION
    await other.settle()


async def test_no_query_string_reaches_a_log(server, outside):
    ann, secret = await outside.hexode(), uuid4().hex
    await ann.ask("GET", "/users/authenticate", username=ann.username, password=secret)
    for line in (
        f"GET /users/authenticate?password={secret} HTTP/9",
        f"GET /users/authenticate?password={secret}\x01 HTTP/1.1",
        f"GET /users/authenticate?password={secret}{'x' * 9000} HTTP/1.1",
        f"GET /games HTTP/1.1\r\nAuthorization: password={secret}\x00",
    ):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.gateway_port)
        writer.write(f"{line}\r\nHost: x\r\n\r\n".encode())
        assert b" 400 " in await reader.readline()
        writer.close()

    assert secret not in "".join(log.read_text() for log in (server.data / "logs").iterdir())


async def test_hexammon_clients_hear_the_moves_made_while_the_gateway_was_dead(server, players):
    clients = await players.guests(2)
    games = await players.game("hexammon", clients, options={"steps": 1})
    link = players.keep(await Link(server.url, clients[0].identity, realm="hexammon").connect())
    await link.subscribe(f"net.hexammon.game.{games[0].id}.update", updates := Inbox())
    await play_moves(games, "replenish 1.8")
    await updates.first(move=1)

    server.kill("gateway", signal.SIGSTOP)
    await play_moves(games, "replenish 8.1", "replenish 1.8")
    await games[1].call("resign")
    server.kill("gateway")

    await updates.first(state="over")
    heard = dict.fromkeys((update["move"], update["state"]) for update in updates.events)
    assert list(heard) == [(1, "during"), (2, "during"), (3, "during"), (3, "over")]
    await server.healthy()


async def test_a_new_gateway_wakes_no_resting_game_of_hexammon_but_follows_it_later(
    server, players
):
    service, leavers, stayers = await players.service(), *[await players.guests(2) for _ in "ab"]
    resting, _ = await players.game("hexammon", leavers)
    busy = await players.game("hexammon", stayers)
    link = players.keep(await Link(server.url, stayers[0].identity, realm="hexammon").connect())
    heard = {game.id: Inbox() for game in (resting, busy[0])}
    for game_id, updates in heard.items():
        await link.subscribe(f"net.hexammon.game.{game_id}.update", updates)
    for client in leavers:
        await client.close()

    async def is_deserted():
        return not any((await service.call(f"game.{resting.id}.state"))["online"])

    await eventually(is_deserted)
    server.kill("gateway", signal.SIGSTOP)
    server.kill("worker")
    await play_moves(busy, "replenish 1.8")
    server.kill("gateway")
    await heard[busy[0].id].first(move=1)
    assert await service.call("internal.router.unowned", [resting.id]) == [resting.id]

    back = [await players.again(client) for client in leavers]
    game = await back[0].follow(resting.id)
    await game.until(lambda state: state["status"] == "running")
    await game.play("replenish 1.8")
    await heard[resting.id].first(move=1)
    await server.healthy()


async def test_a_game_of_hexammon_that_pauses_has_each_update_told_once(server, players):
    clients, updates = await players.guests(4), Inbox()
    games = await players.game("hexammon", clients, options={"steps": 1, "players": 4})
    link = players.keep(await Link(server.url, clients[0].identity, realm="hexammon").connect())
    await link.subscribe(f"net.hexammon.game.{games[0].id}.update", updates)

    async def pause(client):
        await client.close()
        await games[0].until(lambda state: state["status"] == "paused")

    await games[0].play(games[0].state["legal"][0])
    await games[3].call("resign")
    await games[1].call("resign")
    await eventually(lambda: len(updates.events) >= 2)
    await pause(clients[2])
    returned = await players.again(clients[2])
    game = await returned.follow(games[0].id)
    await game.until(lambda state: state["status"] == "running")
    await game.play(game.state["legal"][0])
    await games[0].until(lambda state: state["ply"] == 2)
    await pause(returned)
    await games[0].call("resign")
    await updates.first(state="over")

    to_move = [u["nextAction"] and u["nextAction"]["player"]["uuid"] for u in updates.events]
    assert to_move == [clients[1].id, clients[2].id, clients[0].id, None]


async def test_a_second_gateway_stands_by_for_hexammon_and_takes_over(server, players):
    variables = DataFolder(server.data).running_server()["environment"]
    variables["HEXZONES_GATEWAY_PORT"] = str(free_port())
    clients = await players.guests(2)
    games = await players.game("hexammon", clients, options={"steps": 3})
    link = players.keep(await Link(server.url, clients[0].identity, realm="hexammon").connect())
    prefix, updates = f"net.hexammon.game.{games[0].id}.", Inbox()
    await link.subscribe(prefix + "update", updates)
    second = await asyncio.create_subprocess_exec(
        *HEXZONES, "run", "gateway", env=server.env | variables, stderr=asyncio.subprocess.PIPE
    )
    try:
        while b"Joined the router" not in await second.stderr.readuntil():
            pass
        played = [await link.call(prefix + "replenish", "1.8") for _ in range(2)]
        await updates.first(**played[1])
        assert updates.events == played

        (first,) = server.kill("gateway", signal.SIGTERM)
        await eventually(lambda: server.pids("gateway") not in ([], [first]))
        (restarted,) = server.kill("gateway", signal.SIGSTOP)
        try:
            await updates.first(**await link.call(prefix + "replenish", "1.8"))
        finally:
            os.kill(restarted, signal.SIGCONT)
    finally:
        second.kill()
        await second.wait()
    await server.healthy()


async def test_the_flood_guard_holds_in_the_realm_hexammon(server, players):
    client = await players.guest()
    async with raw_session(server, client.id, client.token, realm="hexammon") as session:
        for number in range(1, 1002):
            await session.send(SUBSCRIBE, number, {}, f"net.hexammon.game.{number}.update")
        answers = [await session.receive() for _ in range(1001)]

    refusals = [answer[4] for answer in answers if answer[0] == ERROR]
    assert refusals == ["net.hexzones.error.rate_limited"]


async def test_a_gateway_that_stops_says_so_and_names_no_winner(server, outside, final_state):
    clients = await reversi.pair_by_id(await outside.reversi(), await outside.reversi())

    stopped = server.kill("gateway", signal.SIGTERM)

    for client in clients:
        assert await client.next() is None
        assert client.socket.close_code == aiohttp.WSCloseCode.GOING_AWAY
    result = (await final_state())["result"]
    assert (result["winner"], result["reason"]) == (None, "aborted")
    await eventually(lambda: server.pids("gateway") not in ([], stopped))
    await server.healthy()


async def test_polling_games_go_on_across_a_restart_of_the_server(server, outside, players):
    pair = [await outside.tictactoe(), await outside.tictactoe()]
    await meet(*pair)
    await play(pair, DRAW[:4])
    early = await outside.tictactoe()
    invitation = await early.enter("/game/new/friend", "Eve", Room(), 1)
    await early.mark((2, 2))
    ann, bob = await outside.hexode(), await outside.hexode()
    table = await ann.create(password="sesame")
    await bob.join(table, password="sesame")
    socket = await bob.listen(table)
    first = await ann.invade(table)
    assert [await socket.next(), await socket.next()] == [START, first]
    await socket.close()
    await bob.check(table)
    missed = [await bob.invade(table), await ann.invade(table)]

    await server.restart()
    service = await players.service()

    async def are_leases_restored():
        return ann.id in (await service.call("internal.router.online"))["users"]

    await eventually(are_leases_restored)

    await play(pair, DRAW[4:])
    for client in pair:
        await client.restart()
    friend = await outside.browser(kind=TicTacToe).open(invitation)
    await friend.enter(invitation, "Fay", early.room, 2)
    await play([early, friend], [(1, 1)])
    socket = await bob.listen(table)
    assert [await socket.next(), await socket.next()] == missed
    while table.turns < 12:
        event = await (ann, bob)[table.turns % 2].invade(table)
        assert await socket.next() == event


async def test_none_of_this_logged_an_error(server):
    assert [line for line in server.logs() if line["level"] == "error"] == []
