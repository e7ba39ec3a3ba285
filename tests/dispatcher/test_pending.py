"""Nobody is put into a game that they no longer expect."""

from datetime import datetime, timedelta

import pytest

from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, NotFound
from tests.rig.players import Inbox, eventually
from tests.rig.server import module_server

server = module_server("--workers=1", "--no-rate-limits", grace_seconds=0.3, sweep_seconds=0.3)
FAST, SLOW = {"initial": 300, "increment": 0}, {"perMove": 86400}
NOTHING = {"seek": None, "rematches": []}


@pytest.fixture
async def database(server):
    database = server.database()
    yield database
    await database.client.close()


async def listed(client):
    return {room["id"] for room in (await client.call("lobby.list"))["rooms"]}


async def offer(players, maker, other):
    """The id of a finished game, in which `maker` offers a rematch."""
    game, _ = await players.game(clients=[maker, other])
    await game.call("resign")
    await maker.call("lobby.rematch", game.id)
    return game.id


async def test_an_invitation_outlasts_its_hosts_absence_and_closes_after_14_days(players, database):
    host, friend = await players.guests(2)
    slow, private, plain = rooms = [
        await host.call("lobby.create", kind="dots", **terms)
        for terms in ({"clock": SLOW}, {"private": True}, {})
    ]
    assert "expiresAt" not in plain
    for room in (slow, private):
        start, end = (datetime.fromisoformat(room[key]) for key in ("createdAt", "expiresAt"))
        assert end - start == timedelta(days=14)
    await host.close()

    async def are_open_with_old(field, *expected):
        ids = [room["id"] for room in rooms]
        past = times.now() - timedelta(days=13)
        await database["rooms"].update_many({"_id": {"$in": ids}}, {"$set": {field: past}})
        now = [await friend.call("lobby.get", room_id) for room_id in ids]
        return [r["id"] for r in now if r["status"] == "waiting"] == [r["id"] for r in expected]

    await eventually(lambda: are_open_with_old("seenAt", slow, private))
    await eventually(lambda: are_open_with_old("expiresAt"))


async def test_a_room_is_unlisted_while_its_host_is_offline_unless_its_clock_is_slow(players):
    (host, viewer), lobby = await players.guests(2), Inbox()
    await viewer.subscribe("lobby.update", lobby)
    fast, slow = [await host.call("lobby.create", kind="dots", clock=c) for c in (FAST, SLOW)]
    both = {fast["id"], slow["id"]}
    await host.close()
    hidden = await lobby.first(id=fast["id"], hostOffline=True)
    assert await listed(viewer) & both == {slow["id"]}

    await players.again(host)
    await lobby.first(id=fast["id"], version=hidden["version"] + 1, hostOffline=None)
    assert await listed(viewer) >= both


async def test_who_goes_offline_gives_up_a_seat_that_a_fast_clock_would_run_on(players):
    (host, leaver), notices = await players.guests(2), Inbox()
    terms = {"kind": "hexammon", "options": {"players": 4}}
    fast, slow = [await host.call("lobby.create", **terms, clock=c) for c in (FAST, SLOW)]
    for room in (fast, slow):
        await leaver.call("lobby.join", room["id"])
    await host.subscribe("lobby.update", notices)
    await leaver.close()
    await notices.first(id=fast["id"], players=fast["players"])
    assert len((await host.call("lobby.get", slow["id"]))["players"]) == 2


async def test_an_offer_lapses_when_its_maker_goes_offline(players):
    (maker, other), notices = await players.guests(2), Inbox()
    await other.notices(notices)
    game_id = await offer(players, maker, other)
    await maker.close()
    await notices.first(type="rematchWithdrawn", game=game_id, by=maker.id)
    assert await other.call("lobby.rematch", game_id) == {"game": None}


async def test_a_logout_ends_offers_and_seeks_at_once_though_the_user_counts_as_online(players):
    maker, other = await players.account(), await players.guest()
    game_id = await offer(players, maker, other)
    await maker.call("lobby.seek", kind="dots", clock={"perMove": 701})
    invitation = await maker.call("lobby.create", kind="dots", private=True)
    await maker.call("auth.logout")

    assert await other.call("lobby.rematch", game_id) == {"game": None}
    await other.call("lobby.seek", kind="dots", clock={"perMove": 701})
    assert await other.call("lobby.mine") == {"rooms": []}
    assert (await other.call("lobby.get", invitation["id"]))["status"] == "waiting"


async def test_a_guest_who_logs_out_leaves_no_invitation_behind(players):
    guest, friend = await players.guests(2)
    room = await guest.call("lobby.create", kind="dots", private=True, clock=SLOW)
    await guest.call("auth.logout")
    with pytest.raises(NotFound):
        await friend.call("lobby.join", room["id"])


async def test_every_connection_is_told_of_seeks_and_offers_and_can_end_them(players):
    (user, other), notices = await players.guests(2), Inbox()
    game_id = await offer(players, user, other)
    tab = await players.again(user)
    await tab.notices(notices)
    await user.call("lobby.seek", kind="tictactoe", clock={"perMove": 702})
    await notices.first(type="pending")

    offers = [{"game": game_id, "by": [user.id]}]
    seek = {"kind": "tictactoe", "clock": {"perMove": 702}, "options": {}}
    assert await tab.call("lobby.pending") == {"seek": seek, "rematches": offers}
    assert await other.call("lobby.pending") == {"seek": None, "rematches": offers}
    await tab.call("lobby.unseek")
    await tab.call("lobby.leave", game_id)
    assert await user.call("lobby.pending") == NOTHING


@pytest.mark.parametrize(("clock", "ends"), [(FAST, True), (SLOW, False), (None, False)])
async def test_only_a_game_on_a_fast_clock_ends_its_players_seeks_and_offers(players, clock, ends):
    user, other, third = await players.guests(3)
    await offer(players, user, other)
    await user.call("lobby.seek", kind="dots", clock={"perMove": 703})
    before = await user.call("lobby.pending")
    await players.game(clients=[user, third], clock=clock)
    assert await user.call("lobby.pending") == (NOTHING if ends else before)
    await user.call("lobby.unseek")


@pytest.mark.parametrize("is_told", [True, False])
async def test_a_ban_ends_all_that_the_user_waited_in_even_if_nobody_tells_the_lobby(
    players, database, is_told
):
    (banned, other), service = await players.guests(2), await players.service()
    await offer(players, banned, other)
    await banned.call("lobby.seek", kind="dots", clock={"perMove": 704})
    await banned.call("lobby.create", kind="dots", clock=SLOW)
    shared = await other.call("lobby.create", kind="hexammon", options={"players": 4})
    await banned.call("lobby.join", shared["id"])

    async def waits_in_nothing():
        pending = await service.call("lobby.pending", asUser=banned.id)
        mine = await service.call("lobby.mine", asUser=banned.id)
        return pending == NOTHING and mine == {"rooms": []}

    if is_told:
        await service.call("internal.auth.ban", banned.id)
        assert await waits_in_nothing()
    else:
        await database["users"].update_one({"_id": banned.id}, {"$set": {"banned": True}})
        await eventually(waits_in_nothing)
    assert (await other.call("lobby.get", shared["id"]))["players"] == shared["players"]


async def test_a_fast_challenge_cannot_start_while_its_challenger_is_away(players):
    host, friend = await players.guests(2)
    room = await host.call("lobby.challenge", friend.id, "dots", clock={"perMove": 30})
    await host.close()

    async def is_away():
        return (await friend.call("lobby.get", room["id"])).get("hostOffline")

    await eventually(is_away)
    with pytest.raises(Forbidden, match="offline"):
        await friend.call("lobby.join", room["id"])
    await players.again(host)
    assert (await friend.call("lobby.join", room["id"]))["status"] == "started"


async def test_a_guest_is_found_and_listed_only_while_online(players):
    client, guest = await players.guest(), await players.guest("Passing by")

    async def sightings():
        lists = [await client.call("auth.online"), await client.call("auth.search", "passing")]
        return [guest.id in [user["id"] for user in each["users"]] for each in lists]

    async def has_gone():
        return await sightings() == [False, False]

    assert await sightings() == [True, True]
    await guest.close()
    await eventually(has_gone)
