import pytest

from hexzones.protocol.errors import Forbidden, Invalid
from hexzones.protocol.users import DELETED_NAME
from tests.erasure.traces import answers, lines_with, reading_games
from tests.league.entrants import Club, row_of
from tests.rig.players import PASSWORD, eventually, new_name, play_moves


async def test_a_guests_new_name_reaches_games_rooms_and_leagues(players):
    old, new = new_name(), new_name()
    clients = guest, other = await players.guest(old), await players.guest()
    ended, running = [await players.game(clients=clients) for _ in range(2)]
    await ended[0].call("resign")
    await running[0].call("chat", text="Hello")
    waiting = await guest.call("lobby.create", kind="dots")
    club = await Club.open(players, 0)
    await club.call_as(guest, "join")
    own = await guest.call("league.create", kind="dots")
    ids = ended[0].id, running[0].id
    calls = [
        *reading_games(ids),
        *(("lobby.get", id_) for id_ in (*ids, waiting["id"])),
        *((f"league.{id_}.state",) for id_ in (club.id, own["id"])),
        ("games.of", guest.id),
        ("auth.user", guest.id),
    ]
    before = lines_with([old], await answers(other, calls))

    for _ in range(2):
        assert await guest.call("auth.rename", new) == {
            "id": guest.id,
            "username": new,
            "guest": True,
        }

    async def is_mended():
        return not lines_with([old], await answers(other, calls))

    await eventually(is_mended)
    assert len(lines_with([new], await answers(other, calls))) == len(before) >= 10
    await running[1].until(lambda state: state["players"][0]["username"] == new)
    await play_moves(running, running[0].state["legal"][0])
    [line] = (await running[1].call("history"))["chat"]
    assert line["text"] == "Hello"
    await guest.call("lobby.leave", waiting["id"])


async def test_an_upgrade_and_an_admins_rename_reach_a_running_game(players):
    guest, other = await players.guests(2)
    own, others = await players.game(clients=[guest, other])
    member = await guest.call("auth.upgrade", new_name(), PASSWORD)
    assert not member["guest"]
    await others.until(lambda state: state["players"][0] == member)
    member["username"] = new_name()
    await (await players.service()).call("admin.rename", guest.id, member["username"])
    await others.until(lambda state: state["players"][0] == member)
    await own.call("resign")


async def test_a_partners_new_name_for_its_user_reaches_their_room(players):
    partner, name = await players.partner(), new_name()
    user = (await partner.call("auth.ensure", "7", new_name()))["user"]["id"]
    room = await partner.call("lobby.create", kind="dots", private=True, asUser=user)
    await partner.call("auth.ensure", "7", name)

    async def is_mended():
        return (await partner.call("lobby.get", room["id"]))["players"][0]["username"] == name

    await eventually(is_mended)


async def test_no_entrant_passes_for_another_by_a_new_name(players):
    club = await Club.open(players, 2)
    first, second = club.entrants
    name = (await first.call("auth.me"))["username"]
    await second.call("auth.rename", name)
    await club.until(lambda league: row_of(league, second)["user"]["username"] == f"{name} (2)")


async def test_only_a_guest_renames_themselves_and_only_to_a_good_name(players):
    with pytest.raises(Forbidden, match="ask an admin"):
        await (await players.account()).call("auth.rename", new_name())
    guest = await players.guest()
    for name, cause in (("x", "2 to 32"), (DELETED_NAME.upper(), "have been deleted")):
        with pytest.raises(Invalid, match=cause):
            await guest.call("auth.rename", name)
