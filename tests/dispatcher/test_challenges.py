"""Challenges by name, and what a block keeps apart."""

import asyncio

import pytest

from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, RateLimited
from tests.rig.players import Inbox, eventually, new_id, new_name

FAST = {"initial": 300, "increment": 0}


async def notices(client):
    inbox = Inbox()
    await client.subscribe(f"user.{client.id}.notice", inbox)
    return inbox


async def challenges(client):
    return [room["id"] for room in (await client.call("lobby.pending")).get("challenges", [])]


async def test_only_the_challenged_user_sees_and_joins_and_the_call_is_safe_to_repeat(players):
    name = new_name()
    friend, (host, stranger) = await players.account(name), await players.guests(2)
    inbox, room_id = await notices(friend), new_id()
    for _ in range(2):
        room = await host.call("lobby.challenge", name.upper(), "chess", id=room_id, seat=1)
    assert (room["challenged"], room["private"], "takebacks" in room) == (friend.id, True, False)
    assert (await inbox.first(type="challenge"))["room"]["id"] == room_id
    assert await challenges(friend) == [room_id]
    for procedure in ("lobby.get", "lobby.join", "lobby.decline"):
        with pytest.raises(Forbidden):
            await stranger.call(procedure, room_id)
    for _ in range(2):
        room = await friend.call("lobby.join", room_id)
    assert (room["status"], [p["id"] for p in room["players"]]) == ("started", [friend.id, host.id])
    assert await challenges(friend) == []
    assert (await host.call("lobby.challenge", name.upper(), "chess", id=room_id, seat=1)) == room
    with pytest.raises(Forbidden, match="accepted"):
        await friend.call("lobby.decline", room_id)
    assert sum(notice["type"] == "challenge" for notice in inbox.events) == 1


async def test_it_waits_for_a_user_who_is_offline_and_can_be_declined_or_cancelled(players):
    host, friend = await players.guests(2)
    await friend.close()
    first, second = [await host.call("lobby.challenge", friend.id, "dots") for _ in range(2)]
    inbox, friend = await notices(host), await players.again(friend)
    assert await challenges(friend) == [first["id"], second["id"]]
    for _ in range(2):
        declined = await friend.call("lobby.decline", first["id"])
    assert (declined["status"], declined["declined"]) == ("closed", True)
    await inbox.first(room=declined)
    await host.call("lobby.leave", second["id"])
    assert await challenges(friend) == [] == (await host.call("lobby.mine"))["rooms"]
    for room in (first, second):
        with pytest.raises(NotFound):
            await friend.call("lobby.join", room["id"])


async def test_a_fast_one_closes_when_its_challenger_starts_another_fast_game(players):
    host, friend, other = await players.guests(3)
    await host.call("lobby.challenge", friend.id, "dots", clock=FAST)
    slow = await host.call("lobby.challenge", friend.id, "dots")
    await players.game(clients=[host, other], clock=FAST)

    async def only_the_slow_one_is_left():
        return await challenges(friend) == [slow["id"]]

    await eventually(only_the_slow_one_is_left)


async def test_refusals_name_their_cause(players):
    host, guest = await asyncio.gather(players.account(), players.guest())
    for error, cause, terms in [
        (NotFound, "No user", {"user": "nobody at all"}),
        (Invalid, "yourself", {"user": host.id}),
        (Invalid, "for two", {"kind": "hearts"}),
        (Forbidden, "is a guest", {"rated": True}),
    ]:
        with pytest.raises(error, match=cause):
            await host.call("lobby.challenge", **{"user": guest.id, "kind": "dots", **terms})
    burst = (host.call("lobby.challenge", guest.id, "dots") for _ in range(20))
    refused = [
        r for r in await asyncio.gather(*burst, return_exceptions=True) if type(r) is not dict
    ]
    assert {type(refusal) for refusal in refused} == {RateLimited}
    assert len(await challenges(guest)) == limits.CHALLENGES_BETWEEN_TWO


async def test_a_block_stops_challenges_rematches_and_chat_both_ways_until_it_is_undone(players):
    clients = one, other = await players.guests(2)
    games = await players.game(clients=clients)
    await games[1].call("chat", text="before")
    await games[0].call("resign")
    await other.call("lobby.rematch", games[0].id)
    await other.call("lobby.challenge", one.id, "dots")
    for _ in range(2):
        assert [u["id"] for u in (await one.call("auth.block", other.id))["users"]] == [other.id]
    assert await one.call("lobby.pending") == {"seek": None, "rematches": []}
    assert await other.call("auth.blocked") == {"users": []}
    for client, opponent, game in zip(clients, clients[::-1], games, strict=True):
        for call in (
            ("lobby.challenge", opponent.id, "dots"),
            ("lobby.rematch", game.id),
            (f"game.{game.id}.chat", "hello"),
        ):
            with pytest.raises(Forbidden, match="blocked"):
                await client.call(*call)
    with pytest.raises(Invalid):
        await one.call("auth.block", one.id)

    for _ in range(2):
        assert await one.call("auth.unblock", other.id) == {"users": []}
    await other.call("lobby.challenge", one.id, "dots")
    await games[1].call("chat", text="after")


async def test_a_deleted_user_leaves_no_challenge_no_block_and_no_sighting(players):
    name = new_name()
    leaver, (friend, foe) = await players.guest(name), await players.guests(2)
    await leaver.call("lobby.challenge", friend.id, "dots")
    await friend.call("lobby.challenge", leaver.id, "dots")
    await foe.call("auth.block", leaver.id)
    await (await players.service()).call("internal.auth.delete", leaver.id)

    async def have_closed():
        return await challenges(friend) == [] == (await friend.call("lobby.mine"))["rooms"]

    await eventually(have_closed)
    assert await foe.call("auth.blocked") == {"users": []}
    assert (await friend.call("auth.search", name))["users"] == []
    with pytest.raises(NotFound):
        await friend.call("lobby.challenge", leaver.id, "dots")


async def test_quick_match_gives_each_of_a_blocked_pair_the_next_who_fits(players):
    clients = one, other, *_ = await players.guests(4)
    inboxes = [await notices(client) for client in clients]
    await other.call("auth.block", one.id)
    for client in clients:
        await client.call("lobby.seek", "dots", {"perMove": 4321})
    a, b, c, d = [(await inbox.first(type="start"))["game"] for inbox in inboxes]
    assert a == c != b == d
