import asyncio

import pytest

from hexzones.protocol.errors import (
    Forbidden,
    Full,
    Invalid,
    NotFound,
    RateLimited,
    Taken,
    WrongPassword,
)
from tests.rig.players import Inbox, new_id


async def listed(client, **filters):
    page, rooms = {"next": None}, []
    while True:
        page = await client.call("lobby.list", after=page["next"], **filters)
        assert len(page["rooms"]) <= 100
        rooms += [room["id"] for room in page["rooms"]]
        if page["next"] is None:
            return rooms


async def test_a_room_goes_from_waiting_to_started_to_over(players):
    host, guest = await players.guests(2)
    lobby, notices = Inbox(), Inbox()
    await guest.subscribe("lobby.update", lobby)
    await host.notices(notices)
    room = await host.call("lobby.create", kind="othello", name="Friday", options={"size": 6})
    assert set(room) == {
        *("id", "version", "kind", "name", "options", "clock", "rated", "locked", "private"),
        *("seats", "players", "status", "createdAt"),
    }
    assert await lobby.first(id=room["id"]) == room == await guest.call("lobby.get", room["id"])
    assert room["id"] in await listed(guest, kind="othello")

    started = await guest.call("lobby.join", room["id"])
    assert (await guest.call_once(f"game.{room['id']}.state"))["options"]["size"] == 6
    assert [player["id"] for player in started["players"]] == [host.id, guest.id]
    await notices.first(type="start", game=room["id"])
    assert room["id"] not in await listed(guest)
    assert room["id"] in await listed(guest, status="started")
    assert (await host.call("lobby.mine"))["rooms"] == [started]

    await guest.call(f"game.{room['id']}.resign")
    over = await lobby.first(id=room["id"], status="over")
    assert room["version"] < started["version"] < over["version"]
    assert await host.call("lobby.mine") == {"rooms": []}


async def test_a_locked_room_takes_its_password(players):
    host, guest = await players.guests(2)
    room = await host.call("lobby.create", kind="tictactoe", password="x")
    assert room["locked"]
    for password in (None, "", "y"):
        with pytest.raises(WrongPassword):
            await guest.call("lobby.join", room["id"], password)
    assert await guest.call("lobby.get", room["id"]) == room
    assert (await guest.call("lobby.join", room["id"], "x"))["status"] == "started"


async def test_creating_again_with_an_id_is_a_repeat_only_if_nothing_differs(players):
    host, other = await players.guests(2)
    arguments = {"kind": "tictactoe", "password": "x", "id": new_id()}
    rooms = await asyncio.gather(*(host.call("lobby.create", **arguments) for _ in range(3)))
    assert rooms[0] == rooms[1] == rooms[2]
    for client, change in ((other, {}), (host, {"kind": "othello"}), (host, {"password": "y"})):
        with pytest.raises(Taken):
            await client.call("lobby.create", **arguments | change)


async def test_the_creator_takes_the_seat_asked_for_and_others_the_rest_in_order(players):
    clients = await players.guests(4)
    games = await players.game("hexammon", clients, options={"players": 4}, seat=2)
    assert [game.seat for game in games] == [2, 0, 1, 3]


async def test_leaving_frees_a_seat_and_the_last_one_out_closes_the_room(players):
    host, guest = await players.guests(2)
    room = await host.call("lobby.create", kind="hexammon", options={"players": 4})
    await guest.call("lobby.join", room["id"])
    assert [p["id"] for p in (await host.call("lobby.leave", room["id"]))["players"]] == [guest.id]
    for _ in range(2):
        assert (await guest.call("lobby.leave", room["id"]))["status"] == "closed"
    with pytest.raises(NotFound):
        await host.call("lobby.join", room["id"])


async def test_a_started_room_can_be_neither_joined_nor_left(players):
    clients = await players.guests(3)
    game, _ = await players.game(clients=clients[:2])
    with pytest.raises(Full):
        await clients[2].call("lobby.join", game.id)
    with pytest.raises(Forbidden, match="resign"):
        await clients[0].call("lobby.leave", game.id)


async def test_a_rated_game_is_for_accounts(players):
    account, guest = await players.account(), await players.guest()
    room = await account.call("lobby.create", kind="tictactoe", rated=True)
    with pytest.raises(Forbidden):
        await guest.call("lobby.join", room["id"])
    with pytest.raises(Forbidden):
        await guest.call("lobby.create", kind="tictactoe", rated=True)


async def test_a_room_that_opens_as_a_client_arrives_is_in_its_list_or_its_events(players):
    host, viewer = await players.guests(2)
    opening = asyncio.gather(*(host.call("lobby.create", kind="dots") for _ in range(30)))
    events = Inbox()
    await viewer.subscribe("lobby.update", events)
    in_list = await listed(viewer, kind="dots")
    for room in await opening:
        assert room["id"] in in_list or await events.first(id=room["id"])


async def test_a_user_has_at_most_50_waiting_rooms_and_pages_hold_them_all(players):
    hosts = await players.guests(3)
    answers = await asyncio.gather(
        *(host.call("lobby.create", kind="connect4") for host in hosts for _ in range(55)),
        return_exceptions=True,
    )
    refusals = [answer for answer in answers if isinstance(answer, RateLimited)]
    rooms = [answer["id"] for answer in answers if isinstance(answer, dict)]
    assert (len(rooms), len(refusals)) == (150, 15)
    assert "50" in str(refusals[0])
    assert sorted(r for r in await listed(hosts[0], kind="connect4") if r in rooms) == sorted(rooms)
    await asyncio.gather(*(hosts[i // 50].call("lobby.leave", r) for i, r in enumerate(rooms)))
    assert (await hosts[0].call("lobby.create", kind="connect4"))["status"] == "waiting"


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"kind": "shogi"}, "kind"),
        ({"kind": {"$ne": ""}}, "kind"),
        ({"kind": None}, "kind"),
        ({"name": "x" * 61}, "name"),
        ({"name": "two\nlines"}, "name"),
        ({"private": 1}, "private"),
        ({"options": {"size": 7}}, "options"),
        ({"options": {"colour": "red"}}, "options"),
        ({"clock": {"initial": -1, "increment": 0}}, "clock"),
        ({"clock": {"perMove": float("nan")}}, "clock"),
        ({"clock": {"perMove": True}}, "clock"),
        ({"clock": {"perMove": 5, "initial": 5}}, "clock"),
        ({"seat": 2}, "seat"),
        ({"computer": "grandmaster"}, "computer"),
        ({"computer": "easy", "rated": True}, "rated"),
        ({"id": "1"}, "id"),
        ({"colour": "red"}, "colour"),
        ({"fun": 1}, "fun"),
    ],
)
async def test_a_bad_argument_is_named_and_opens_no_room(players, arguments, field):
    client = await players.guest()
    with pytest.raises(Invalid) as refusal:
        await client.call("lobby.create", **{"kind": "othello"} | arguments)
    assert refusal.value.field == field
    assert await client.call("lobby.mine") == {"rooms": []}
