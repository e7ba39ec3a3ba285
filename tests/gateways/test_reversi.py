import random

import aiohttp

from hexzones.client import Client, Follower
from tests.gateways.outside.reversi import Board, move, pair_by_id, paired, play_out
from tests.gateways.outside.wire import HANDSHAKE, NOT_OBJECTS, TOO_LARGE, Text, plain_connection
from tests.rig.players import Inbox, new_name

STUCK_EARLY = 11
"""A seed whose random game ends with a player stuck, where standard Othello would pass."""


async def test_two_random_clients_play_a_whole_game(outside, final_state):
    ann, bob = await outside.reversi(), await outside.reversi()
    for _ in range(2):
        await ann.send(type="connectRandomly", username="<img src=x> & 'Ann'")
    await ann.settle()
    await bob.send(type="connectRandomly", username="Bob")
    clients = await paired(ann, "&lt;img src=x&gt; &amp; &#x27;Ann&#x27;", bob, "Bob")

    await play_out(clients, board := Board(), STUCK_EARLY)

    state = await final_state()
    assert (state["scores"], state["result"]["reason"]) == (board.counts(), "rules")
    board.turn = 1 - board.turn
    assert board.legal()
    await ann.socket.close()
    assert await bob.next() == {"type": "unpair", "opponentId": ann.id}


async def test_two_clients_pair_by_id_play_and_pair_again(outside):
    ann, bob, eve = [await outside.reversi() for _ in range(3)]
    clients = await pair_by_id(ann, bob)

    for opponent in (eve.id, "nobody", "", ann.id):
        await eve.send(type="connectViaOpponentId", opponentId=opponent)
        assert await eve.next() == {"type": "pairError"}
    await play_out(clients, Board(), seed=1)

    await ann.send(type="connectViaOpponentId", opponentId=eve.id)
    clients = await paired(ann, "Ann", eve, "Anonymous")
    await bob.socket.close()
    await move(clients, Board(), (2, 4))


async def test_a_closed_socket_unpairs_and_loses(outside, final_state):
    first, second = await pair_by_id(await outside.reversi(), await outside.reversi())
    await move([first, second], Board(), (2, 4))

    await first.socket.close()

    assert await second.next() == {"type": "unpair", "opponentId": first.id}
    state = await final_state()
    assert (state["result"]["winner"], state["result"]["reason"]) == (1, "abandoned")
    assert state["lastMove"]["move"] == "d3"
    await pair_by_id(second, await outside.reversi())


async def test_a_false_game_end_is_a_resignation(outside, final_state):
    clients = await pair_by_id(await outside.reversi(), await outside.reversi())
    await move(clients, Board(), (2, 4))

    await clients[0].send(type="gameEnd")

    assert [await client.next() for client in clients] == [{"type": "gameEnd"}] * 2
    result = (await final_state())["result"]
    assert (result["winner"], result["reason"]) == (1, "resign")


async def test_whoever_stops_seeking_is_not_paired(outside):
    changed_mind, ann, bob = [await outside.reversi() for _ in range(3)]
    await changed_mind.send(type="connectRandomly", username="Eve")
    await changed_mind.send(type="prepareCustomConnection", username="Eve")
    await changed_mind.settle()

    await ann.send(type="connectRandomly", username="Ann")
    await bob.send(type="connectRandomly", username="Bob")

    await paired(ann, "Ann", bob, "Bob")
    await changed_mind.settle()


async def test_a_client_plays_against_the_native_api_but_never_with_passes(outside, players):
    old, standard, notices = await outside.reversi(), await players.guest(), Inbox()
    native = await players.guest(name := new_name())
    await native.notices(notices)
    await standard.call("lobby.seek", kind="othello")
    await old.send(type="connectRandomly", username="Ann")
    await old.settle()
    await standard.call("lobby.unseek")

    await native.call("lobby.seek", kind="othello", options={"passes": False})

    game = await native.follow((await notices.first(type="start"))["game"])
    assert await old.next() == {
        "type": "pairSuccess",
        "opponentId": native.id,
        "opponentName": name,
        "first": old.id if game.seat else native.id,
    }
    board, rng = Board(), random.Random(2)
    while legal := board.legal():
        (row, col), ply = rng.choice(legal), len(board.discs) - 4
        if board.turn == game.seat:
            await game.play(f"{'hgfedcba'[col]}{row + 1}", ply)
        else:
            await old.send(type="move", row=row, col=col)
        assert await old.next() == board.play(row, col)
    assert await old.next() == {"type": "gameEnd"}
    assert (await game.until(lambda state: state["result"]))["scores"] == board.counts()


async def test_a_native_opponents_resignation_unpairs(outside, players):
    """After `gameEnd` the client would count the discs, and could name the loser as the winner."""
    old, native, notices = await outside.reversi(), await players.guest(), Inbox()
    await native.notices(notices)
    await native.call("lobby.seek", kind="othello", options={"passes": False})
    await old.send(type="connectRandomly", username="Ann")
    assert (await old.next())["opponentId"] == native.id

    await native.call(f"game.{(await notices.first(type='start'))['game']}.resign")

    assert await old.next() == {"type": "unpair", "opponentId": native.id}


async def test_a_bad_handshake_is_refused_and_none_is_logged(server):
    for name in ("Connection", "Sec-WebSocket-Version", "Sec-WebSocket-Key"):
        async with plain_connection(server.gateway_port, HANDSHAKE | {name: "\xff"}) as (reader, _):
            assert b" 400 " in await reader.readline(), name

    unknown = {"Sec-WebSocket-Protocol": (protocol := new_name())}
    async with plain_connection(server.gateway_port, HANDSHAKE | unknown) as (reader, _):
        assert b" 101 " in await reader.readline()
    assert protocol not in (server.data / "logs" / "gateway.log").read_text()


async def test_bad_messages_get_an_error_and_disturb_nobody(outside):
    ann, bob = await outside.reversi(), await outside.reversi()

    async def refused(client, kind, *messages):
        for message in messages:
            if isinstance(message, bytes):
                await client.socket.socket.send_bytes(message)
            else:
                await client.send(**message)
            assert await client.next() == {"type": kind, "message": Text()}, message

    nonsense = [*NOT_OBJECTS, {}, {"type": "dance"}, {"type": ["move"]}]
    await refused(
        ann,
        "pairError",
        *nonsense,
        {"type": "connectRandomly"},
        {"type": "prepareCustomConnection", "username": {"$ne": ""}},
        {"type": "connectViaOpponentId", "opponentId": 7},
        {"type": "move", "row": 2, "col": 4},
    )
    clients = await pair_by_id(ann, bob)
    places = [(0, 0), (3, 3), (2, 3), (8, 0), (2, -4), ("2", "4"), (2.5, 4), (None, 4)]
    moves = [{"type": "move", "row": row, "col": col} for row, col in places]
    seek = {"type": "connectRandomly", "username": "Ann"}
    await refused(clients[0], "error", *nonsense, *moves, seek)
    await refused(clients[1], "error", {"type": "move", "row": 2, "col": 4})
    eve = await outside.reversi()
    await eve.socket.socket.send_str(TOO_LARGE.decode())

    assert await eve.next() is None
    assert eve.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    await move(clients, Board(), (2, 4))


async def test_a_move_made_while_the_opponent_is_offline_is_played_on_their_return(
    server, outside, players
):
    old, service = await outside.reversi(), await players.service()
    made = await service.call("auth.ensure", externalId=new_name(), username="Bob")
    native = Client(server.url, made["user"]["id"], made["token"])
    await service.call("presence.set", users=[native.id], seconds=120)
    await service.call("lobby.seek", kind="othello", options={"passes": False}, asUser=native.id)
    await old.send(type="connectRandomly", username="Ann")
    assert (await old.next())["opponentId"] == native.id
    (room,) = (await service.call("lobby.mine", asUser=native.id))["rooms"]
    game, board = await Follower.open(service, room["id"], as_user=native.id), Board()
    if game.seat == 0:
        await game.play("d3")
        assert await old.next() == board.play(2, 4)
    await service.call("presence.set", users=[native.id], seconds=0)
    await game.until(lambda state: state["status"] == "paused")

    await old.send(**(message := board.play(*board.legal()[0])))
    await old.settle()
    await players.again(native)

    assert await old.next() == message


async def test_a_person_who_opens_its_address_is_led_to_the_web_client(server, outside):
    async with outside.browser().http.get("/", allow_redirects=False) as answer:
        assert (answer.status, answer.headers["Location"]) == (302, server.url)
