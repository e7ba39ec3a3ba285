import asyncio
from datetime import UTC, datetime

import pytest

from hexzones.client import Client
from hexzones.protocol.errors import Forbidden, Invalid, Taken, Unauthorized, WrongPassword
from tests.rig.players import PASSWORD, new_name


async def test_registering_again_with_the_same_password_logs_in(players):
    anonymous, name = await players.anonymous(), new_name()
    first = await anonymous.call("auth.register", username=name, password=PASSWORD)
    again = await anonymous.call("auth.register", name.upper(), PASSWORD)
    login = await anonymous.call("auth.login", name, PASSWORD)
    assert first["user"] == again["user"] == login["user"]
    assert first["user"] == {"id": first["user"]["id"], "username": name, "guest": False}
    assert len({first["token"], again["token"], login["token"]}) == 3


async def test_a_wrong_password_or_name_opens_nothing(players):
    anonymous, name = await players.anonymous(), new_name()
    await players.account(name)
    with pytest.raises(Taken):
        await anonymous.call("auth.register", name, "another password")
    for username in (name, new_name()):
        with pytest.raises(WrongPassword):
            await anonymous.call("auth.login", username, "another password")


@pytest.mark.parametrize("password", ["seven77", "x" * 257, {"$ne": ""}, 12345678, None])
async def test_a_bad_password_is_refused_beside_its_field(players, password):
    with pytest.raises(Invalid) as refusal:
        await (await players.anonymous()).call("auth.register", new_name(), password)
    assert refusal.value.field == "password"


async def test_one_account_per_name_however_it_is_spelled(players):
    anonymous, tail = await players.anonymous(), new_name()
    spellings = [f"{head}{tail}" for head in ("Bob\u00e9", "bob\u00e9", "Bobe\u0301", "BOB\u00c9")]
    answers = await asyncio.gather(
        *(anonymous.call("auth.register", n, f"password {i}") for i, n in enumerate(spellings)),
        return_exceptions=True,
    )
    assert sorted(type(answer).__name__ for answer in answers) == ["Taken"] * 3 + ["dict"]
    with pytest.raises(Invalid, match="invisible"):
        await anonymous.call("auth.register", f"Bob\u200b\u00e9{tail}", PASSWORD)


async def test_guests_may_share_a_name_and_are_shown_as_guests(players):
    name = new_name()
    clients = [await players.account(name), await players.guest(name), await players.guest(name)]
    users = [await client.call("auth.me") for client in clients]
    assert [user["guest"] for user in users] == [False, True, True]
    assert len({user["id"] for user in users}) == 3


async def test_a_token_opens_only_its_own_user(players, server):
    one, other = await players.guests(2)
    for authid, ticket in ((other.id, one.token), (one.id, "wrong"), ("service", one.token)):
        with pytest.raises(Unauthorized):
            await Client(server.url, authid, ticket).connect()


async def test_logout_ends_that_tokens_connections_and_no_others(players, server):
    name = new_name()
    client, elsewhere = await players.account(name), await players.account(name)
    tab = await players.again(client)
    await client.call("auth.logout")
    await tab.ended()
    assert isinstance(tab.failure, Unauthorized)
    assert (await elsewhere.call("auth.me"))["username"] == name


async def test_secrets_are_stored_hashed_and_a_token_expires(players, server):
    client, database = await players.account(), server.database()
    user = await database.users.find_one({"_id": client.id})
    token = await database.tokens.find_one({"authid": client.id})
    assert user["password"].startswith("$argon2id$")
    assert client.token not in str(token)
    assert round((token["expiresAt"] - token["createdAt"]).total_seconds() / 86400) == 30
    await database.tokens.update_one(token, {"$set": {"expiresAt": datetime.now(UTC)}})
    await database.client.close()
    with pytest.raises(Unauthorized):
        await players.again(client)


async def test_anonymous_may_read_the_catalog_but_not_accounts_or_the_lobby(players):
    anonymous = await players.anonymous()
    kinds = {game["kind"]: game for game in (await anonymous.call("catalog"))["games"]}
    assert kinds["othello"]["options"]["properties"]["size"]["default"] == 8
    for procedure in ("auth.me", "auth.ensure", "lobby.list", "internal.auth.profile"):
        with pytest.raises(Forbidden):
            await anonymous.call(procedure)


async def test_a_password_that_grows_when_spelled_out_still_works(players):
    anonymous, name, password = await players.anonymous(), new_name(), "\ufdfa" * 256
    user = (await anonymous.call("auth.register", name, password))["user"]
    assert (await anonymous.call("auth.login", name, password))["user"] == user
    with pytest.raises(WrongPassword):
        await anonymous.call("auth.login", name, password[:-1] + "x")
