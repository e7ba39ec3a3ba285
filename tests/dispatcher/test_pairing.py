"""Quick match and rematch. Each test seeks with a clock of its own, to have a queue to itself."""

import asyncio

import pytest

from hexzones.protocol.errors import Forbidden, Invalid
from tests.rig.players import Inbox, new_id


async def rooms_of(client):
    return (await client.call("lobby.mine"))["rooms"]


async def seek(client, seconds, **more):
    await client.call("lobby.seek", kind="tictactoe", clock={"perMove": seconds}, **more)


async def test_two_who_seek_the_same_game_are_paired_by_notice(players):
    one, other, notices = await players.account(), await players.account(), Inbox()
    await one.notices(notices)
    await seek(one, 601)
    await seek(other, 601)
    room = await other.call("lobby.get", (await notices.first(type="start"))["game"])
    assert {player["id"] for player in room["players"]} == {one.id, other.id}
    assert (room["clock"], room["rated"]) == ({"perMove": 601}, True)


async def test_two_tabs_hold_one_ticket_and_one_seat(players):
    user, second, third = await players.guests(3)
    tab = await players.again(user)
    await asyncio.gather(seek(user, 602), seek(tab, 602))
    assert await rooms_of(user) == []
    await seek(second, 602)
    await seek(third, 602)
    assert [len(await rooms_of(client)) for client in (user, second, third)] == [1, 1, 0]

    invitation = await user.call("lobby.create", kind="othello", private=True)
    assert await tab.call("lobby.join", invitation["id"]) == invitation


async def test_a_new_seek_or_an_unseek_drops_the_old_ticket(players):
    fickle, gone, other = await players.guests(3)
    await seek(fickle, 603)
    await seek(fickle, 604)
    await seek(gone, 603)
    await gone.call("lobby.unseek")
    await seek(other, 603)
    assert await rooms_of(other) == []


async def test_a_repeated_seek_does_not_pair_its_user_twice(players):
    first, second, third = await players.guests(3)
    ticket = new_id()
    await seek(first, 605)
    await seek(second, 605, id=ticket)
    await seek(second, 605, id=ticket)
    await seek(third, 605)
    assert len(await rooms_of(second)) == 1


async def test_a_crowd_that_seeks_at_once_gets_one_game_each(players):
    crowd = await players.guests(20)
    await asyncio.gather(*(seek(client, 606) for client in crowd))
    assert [len(await rooms_of(client)) for client in crowd] == [1] * 20


async def test_a_rematch_is_offered_by_notice_and_rotates_the_seats(players):
    *clients, stranger = await players.guests(3)
    game, _ = await players.game("othello", clients, options={"size": 4}, password="x")
    notices = Inbox()
    await clients[1].notices(notices)
    with pytest.raises(Invalid):
        await clients[0].call("lobby.rematch", game.id)
    await game.call("resign")
    with pytest.raises(Forbidden):
        await stranger.call("lobby.rematch", game.id)
    assert await clients[0].call("lobby.rematch", game.id) == {"game": None}
    await notices.first(type="rematch", game=game.id, by=clients[0].id)
    room = await clients[1].call(
        "lobby.get", (await clients[1].call("lobby.rematch", game.id))["game"]
    )
    assert [player["id"] for player in room["players"]] == [clients[1].id, clients[0].id]
    assert (room["status"], room["locked"], room["options"]["size"]) == ("started", True, 4)


async def test_asking_for_a_rematch_at_once_makes_one_game(players):
    clients, inboxes = await players.guests(2), (Inbox(), Inbox())
    game, _ = await players.game(clients=clients)
    await game.call("resign")
    for client, inbox in zip(clients, inboxes, strict=True):
        await client.notices(inbox)
    await asyncio.gather(*(client.call("lobby.rematch", game.id) for client in clients * 3))
    (landed,) = {(await inbox.first(type="start"))["game"] for inbox in inboxes}
    assert [room["id"] for room in await rooms_of(clients[0])] == [landed]
