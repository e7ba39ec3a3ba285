import asyncio

import pytest

from hexzones.client import Client
from hexzones.client.link import websocket_url
from hexzones.protocol.errors import Invalid, Unavailable
from tests.rig.players import Inbox, eventually, play_moves
from tests.rig.proxy import Proxy
from tests.rig.server import free_port


@pytest.fixture
async def proxy(server):
    async with Proxy(server) as proxy:
        yield proxy


@pytest.fixture
async def pair(players, proxy):
    """A client behind the proxy, and one that is not."""
    return [players.keep(await Client.guest(proxy.url, "Remote")), await players.guest()]


@pytest.mark.parametrize(
    ("kind", "before", "move"),
    [("othello", [], "f5"), ("dots", ["a1-b1", "a1-a2", "b1-b2", "e6-f6"], "a2-b2")],
)
async def test_a_move_whose_reply_is_lost_is_applied_once(players, proxy, pair, kind, before, move):
    """In dots the move closes a box, so its player is to move again."""
    games = await players.game(kind, pair)
    await play_moves(games, *before)
    proxy.lose = {"replies"}
    playing = asyncio.create_task(games[0].play(move))
    await games[1].until(lambda state: state["ply"] > len(before))
    proxy.cut()
    assert (await playing)["move"] == move
    assert [played["move"] for played in (await games[1].call("history"))["moves"]] == [
        *before,
        move,
    ]


async def test_a_room_whose_reply_is_lost_is_made_once(proxy, pair):
    lobby = Inbox()
    await pair[1].subscribe("lobby.update", lobby)
    proxy.lose = {"replies"}
    creating = asyncio.create_task(pair[0].call("lobby.create", "dots", pair[0].id))
    await lobby.first(name=pair[0].id)
    proxy.cut()
    assert [await creating] == (await pair[0].call("lobby.mine"))["rooms"]


async def test_a_move_is_published_even_if_its_caller_is_gone(players):
    clients = await players.guests(2)
    x, o = await players.game(clients=clients)
    unanswered = clients[0].session.call(f"net.hexzones.game.{x.id}.play", ["b2", 0])
    clients[0].session.close()
    await asyncio.gather(unanswered, return_exceptions=True)
    assert (await o.until(lambda state: state["ply"] == 1))["lastMove"]["move"] == "b2"


async def test_a_stalled_link_shows_as_lost_on_both_sides_and_then_catches_up(players, proxy, pair):
    remote, local = await players.game(clients=pair)
    proxy.lose = {"requests", "replies"}
    await local.call("chat", text="Are you there?")
    await local.until(lambda state: state["online"] == [False, True])
    await eventually(lambda: not pair[0].connected)
    proxy.cut()
    state = await local.until(lambda state: state["status"] == "running")
    assert await remote.until(lambda seen: seen["seq"] == state["seq"]) == state


async def test_a_server_that_is_not_there_is_named():
    url = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(Unavailable, match=r"Cannot reach ws://127\.0\.0\.1"):
        await Client(url, patience=0.3).connect()


def test_a_pages_address_leads_to_its_websocket():
    assert websocket_url("https://games.example/league/1") == "wss://games.example/ws"
    assert websocket_url("localhost:8080") == "ws://localhost:8080/ws"
    with pytest.raises(Invalid):
        websocket_url("ftp://localhost")
