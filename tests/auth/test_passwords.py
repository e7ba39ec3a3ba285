"""Changing and resetting a password, and a guest's getting one."""

import asyncio

import pytest

from hexzones.client import Client
from hexzones.protocol.errors import (
    Forbidden,
    Invalid,
    NotFound,
    Taken,
    Unauthorized,
    WrongPassword,
)
from tests.rig.club import code_of
from tests.rig.players import PASSWORD, Inbox, new_id, new_name, play_moves

NEW = "battery staple"


async def login(players, name, password):
    return players.keep(await Client.login(players.server.url, name, password))


async def is_logged_out(players, client):
    """On its open connection, and on a new one."""
    for attempt in (lambda: client.call("auth.me"), lambda: players.again(client)):
        with pytest.raises(Unauthorized):
            await attempt()
    return True


async def outcomes(*calls):
    return await asyncio.gather(*calls, return_exceptions=True)


async def test_a_new_password_ends_the_other_sessions_and_any_reset_link(players):
    client = await players.account(name := new_name())
    other = await login(players, name, PASSWORD)
    code = code_of(await (await players.service()).call("admin.reset", client.id))
    for old, new, error, field in [
        ("not my password", NEW, WrongPassword, "old"),
        (PASSWORD, "short", Invalid, "new"),
    ]:
        with pytest.raises(error) as refusal:
            await client.call("auth.password", old, new)
        assert refusal.value.field == field
    await other.call("auth.me")

    for _ in range(2):
        await client.call("auth.password", PASSWORD, NEW)
    assert await is_logged_out(players, other)
    assert (await (await players.again(client)).call("auth.me"))["username"] == name
    assert (await login(players, name, NEW)).id == client.id
    with pytest.raises(WrongPassword):
        await login(players, name, PASSWORD)
    with pytest.raises(Forbidden, match="withdrawn"):
        await client.call("auth.reset", code, PASSWORD)


async def test_no_login_that_races_a_change_of_password_outlives_it(players):
    client, door = await players.account(name := new_name()), await players.anonymous()

    async def log_in_until_refused():
        tokens = []
        with pytest.raises(WrongPassword):
            for _ in range(200):
                tokens.append((await door.call("auth.login", name, PASSWORD))["token"])
        return tokens

    changing = client.call("auth.password", PASSWORD, NEW)
    _, *found = await asyncio.gather(changing, log_in_until_refused(), log_in_until_refused())
    service = await players.service()
    held = await outcomes(*(service.call("internal.auth.holder", t) for ts in found for t in ts))
    assert {type(each) for each in held} == {Unauthorized}


async def test_a_reset_link_works_once_and_logs_the_account_out_everywhere(players):
    client, door = await players.account(name := new_name()), await players.anonymous()
    code = code_of(await (await players.service()).call("admin.reset", client.id))
    preview = await door.call("auth.link", code)
    assert (preview["purpose"], preview["user"]["username"]) == ("reset", name)
    with pytest.raises(NotFound, match="all of it was copied"):
        await door.call("auth.reset", code[:-1], NEW)
    with pytest.raises(Invalid, match="8 to"):
        await door.call("auth.reset", code, "short")

    attempts = [(NEW, new_id()), (NEW + "!", new_id())]
    answers = await outcomes(*(door.call("auth.reset", code, *each) for each in attempts))
    [winner] = [a for a, answer in zip(attempts, answers, strict=True) if isinstance(answer, dict)]
    assert await is_logged_out(players, client)
    repeat = await door.call("auth.reset", code, *winner)
    await players.keep(Client(players.server.url, client.id, repeat["token"])).connect()
    assert (await login(players, name, winner[0])).id == client.id
    with pytest.raises(Forbidden, match="used already"):
        await door.call("auth.link", code)


async def test_neither_an_invitation_nor_a_banned_users_link_resets_a_password(players):
    client, service = await players.account(), await players.service()
    door, invitation = await players.anonymous(), await service.call("admin.invite")
    with pytest.raises(NotFound):
        await door.call("auth.reset", code_of(invitation), NEW)
    code = code_of(await service.call("admin.reset", client.id))
    await service.call("admin.ban", client.id)
    with pytest.raises(Forbidden):
        await door.call("auth.reset", code, NEW)


async def test_a_guest_becomes_an_account_in_the_middle_of_a_game(players):
    clients, name, notices = await players.guests(2), new_name(), Inbox()
    guest, games = clients[0], await players.game(clients=clients)
    await play_moves(games, "a1")
    await (await players.again(guest)).notices(notices)
    with pytest.raises(Forbidden, match="A guest has no password"):
        await guest.call("auth.password", "", NEW)

    user = {"id": guest.id, "username": name, "guest": False}
    twice = (guest.call("auth.upgrade", name, PASSWORD) for _ in range(2))
    assert await asyncio.gather(*twice) == [user, user]
    assert await guest.call("auth.upgrade", name, PASSWORD) == user
    await notices.first(type="account")
    await play_moves(games, "b2", "c3")
    elsewhere = await login(players, name.upper(), PASSWORD)
    assert [room["id"] for room in (await elsewhere.call("lobby.mine"))["rooms"]] == [games[0].id]
    assert (await guest.call("lobby.create", "dots", rated=True, private=True))["rated"]
    for other in [(new_name(), PASSWORD), (name, NEW)]:
        with pytest.raises(Forbidden, match="account already"):
            await guest.call("auth.upgrade", *other)


async def test_of_two_guests_who_want_one_name_one_stays_a_guest(players):
    guests, name = await players.guests(2), new_name()
    for wish in [("x", PASSWORD), (name, "short")]:
        with pytest.raises(Invalid):
            await guests[0].call("auth.upgrade", *wish)
    answers = await outcomes(*(guest.call("auth.upgrade", name, PASSWORD) for guest in guests))
    assert {type(answer) for answer in answers} == {dict, Taken}
    assert {(await guest.call("auth.me"))["guest"] for guest in guests} == {True, False}


async def test_a_partners_user_cannot_become_an_account(players):
    partner = await players.partner()
    made = await partner.call("auth.ensure", "1", "Blue")
    own = Client(players.server.url, made["user"]["id"], made["token"])
    with pytest.raises(Forbidden, match="another service"):
        await (await players.keep(own).connect()).call("auth.upgrade", new_name(), PASSWORD)
    with pytest.raises(Forbidden):
        await partner.call("auth.upgrade", new_name(), PASSWORD, asUser=own.id)
