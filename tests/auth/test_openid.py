"""Signing in through a provider. The server has two replicas of auth, which take turns."""

import asyncio
import subprocess
import sys

import pytest
from pydantic import ValidationError

from hexzones.client import Client
from hexzones.protocol.errors import Forbidden, ProviderFailed, Unauthorized, WrongPassword
from hexzones.service.settings import Settings
from hexzones_auth import provider as client_side
from tests.erasure.traces import backup, lines_with
from tests.protocol.test_traffic import Traffic
from tests.rig.club import code_of
from tests.rig.players import PASSWORD, eventually, new_id, new_name
from tests.rig.provider import new_key, query_of
from tests.rig.server import free_port


@pytest.fixture
def server(club):
    return club


@pytest.fixture
async def invitation(players):
    return code_of(await (await players.service()).call("admin.invite", uses=20))


@pytest.fixture
async def door(players):
    return await players.anonymous()


@pytest.fixture
def sign_in(door, provider, invitation):
    async def sign_in(subject, *, client=door, invitation=invitation, **claims):
        begun = await client.call("auth.authorize")
        back = provider.consent(begun["url"], subject, **claims)
        return await client.call("auth.callback", begun["secret"], **back, invitation=invitation)

    return sign_in


async def connect(players, credentials):
    client = Client(players.server.url, credentials["user"]["id"], credentials["token"])
    return await players.keep(client).connect()


async def test_a_first_sign_in_needs_an_invitation_and_later_ones_find_the_account(
    players, door, sign_in
):
    subject, name = new_id(), new_name()
    with pytest.raises(Forbidden, match="needs an invitation"):
        await sign_in(subject, invitation=None)
    first = await sign_in(subject, preferred_username=name)
    assert (await sign_in(subject, invitation=None, name="Another"))["user"] == first["user"]
    me = await (await connect(players, first)).call("auth.me")
    assert (me["username"], me["guest"], me["passwordless"]) == (name, False, True)
    with pytest.raises(WrongPassword):
        await door.call("auth.login", name, "")
    with pytest.raises(Forbidden, match="no password here"):
        await (await connect(players, first)).call("auth.password", "", PASSWORD)

    await (await players.service()).call("admin.ban", me["id"])
    with pytest.raises(Forbidden, match="banned"):
        await sign_in(subject)


async def test_a_name_from_the_provider_obeys_the_rules_and_opens_nobodys_account(
    door, sign_in, invitation
):
    taken, free, asked = new_name(), new_name(), new_name()
    await door.call("auth.register", taken, PASSWORD, invitation)
    for claims, expected in [
        ({"preferred_username": taken}, f"{taken} 2"),
        ({"nickname": "x", "name": 7, "email": f"{free}@example.org"}, free),
        ({"userinfo": {"name": asked}}, asked),
        ({"name": free * 3}, free * 2),
        ({"name": "Computer (hard)"}, "Member"),
    ]:
        assert (await sign_in(new_id(), **claims))["user"]["username"] == expected


async def test_a_guest_becomes_the_providers_account(players, sign_in):
    guest, other, subject = await players.guest(), await players.guest(), new_id()
    user = (await sign_in(subject, client=guest, name=new_name()))["user"]
    assert (user["id"], user["guest"]) == (guest.id, False)
    assert (await sign_in(subject, client=other))["user"] == user
    assert (await other.call("auth.me"))["guest"]
    assert (await sign_in(new_id(), client=guest, name=new_name()))["user"]["id"] != guest.id


async def test_an_account_without_a_password_is_deleted_and_its_owner_starts_afresh(
    players, sign_in
):
    subject, name = new_id(), new_name()
    first = await sign_in(subject, name=name)
    assert (await (await connect(players, first)).call("auth.delete"))["deleted"]
    user = (await sign_in(subject, name=name))["user"]
    assert user["id"] != first["user"]["id"] and user["username"] == name


async def test_two_tabs_that_sign_in_at_once_get_one_account(sign_in):
    subject, name = new_id(), new_name()
    first, second = await asyncio.gather(sign_in(subject, name=name), sign_in(subject, name=name))
    assert first["user"] == second["user"]


async def test_only_the_browser_that_began_a_sign_in_ends_it_and_may_repeat_that(
    players, door, provider, invitation
):
    traffic = Traffic()
    call = traffic.caller(door)
    mine, theirs = await call("auth.authorize"), await call("auth.authorize")
    assert mine["secret"] not in mine["url"]
    back = provider.consent(mine["url"], new_id(), name=new_name()) | {"invitation": invitation}
    with pytest.raises(Unauthorized, match="not begun in this browser"):
        await call("auth.callback", secret=theirs["secret"], **back)
    credentials = await call("auth.callback", secret=mine["secret"], **back)
    assert await call("auth.callback", secret=mine["secret"], **back) == credentials
    await (await connect(players, credentials)).call("auth.logout")
    with pytest.raises(Unauthorized, match="finished already"):
        await call("auth.callback", secret=mine["secret"], **back)

    code = provider.consent(mine["url"], new_id())["code"]
    with pytest.raises(Unauthorized, match="Start again"):  # It lacks that code's verifier.
        await door.call("auth.callback", theirs["secret"], query_of(theirs["url"])["state"], code)
    assert traffic.faults == []


async def test_a_token_that_is_not_for_this_sign_in_is_refused(sign_in):
    await sign_in(new_id(), name=new_name())
    for fault in [
        {"nonce": "another"},
        {"nonce": None},
        {"aud": "another client"},
        {"aud": "another client", "azp": "hexzones"},
        {"iss": "https://example.org"},
        {"exp": 1},
        {"key": new_key()},
    ]:
        with pytest.raises(ProviderFailed, match="your school was not accepted"):
            await sign_in(new_id(), name=new_name(), **fault)


async def test_a_stalled_provider_holds_up_nobody_else(door, provider, invitation):
    with provider.stalled():
        before = provider.requests
        waiting = asyncio.gather(*(door.call("auth.authorize") for _ in range(4)))
        await eventually(lambda: provider.requests == before + 4)
        for _ in range(2):
            await door.call("auth.register", new_name(), PASSWORD, invitation)
        assert not waiting.done()
    await waiting


async def test_a_slow_or_dead_provider_is_named_and_its_queue_is_bounded(provider, caplog):
    async def ask(issuer, times=1):
        terms = {"oidc_issuer": issuer, "oidc_name": "your school", "oidc_seconds": 0.3}
        asked = client_side.Provider(Settings(**terms))
        calls = (asked.authorization_url(asked.flow("secret")) for _ in range(times))
        return [str(each) for each in await asyncio.gather(*calls, return_exceptions=True)]

    silence = "There is no answer from your school. Try again later."
    with provider.stalled():
        queued = await ask(provider.url, 201)
    assert queued == [silence] * 200 + ["200 sign-ins are waiting for your school."]
    assert await ask(f"http://127.0.0.1:{free_port()}") == [silence]
    assert "ConnectionError" in caplog.text


@pytest.mark.parametrize(
    "issuer", ["example.org", "http://example.org", "http://localhost.example"]
)
def test_a_provider_on_another_machine_needs_https(issuer):
    with pytest.raises(ValidationError, match="https://"):
        Settings(oidc_issuer=issuer)


def test_a_server_without_a_provider_does_not_load_authlib():
    probe = "import sys, hexzones_auth.openid; sys.exit('authlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0


async def test_a_deleted_user_leaves_no_identity_and_no_invitation_to_come_back_with(
    players, sign_in, tmp_path
):
    subject, name = new_id(), new_name()
    code = code_of(await (await players.service()).call("admin.invite", note=f"For {name}"))
    first = await sign_in(subject, invitation=code, name=name)
    await (await connect(players, first)).call("auth.delete")
    assert lines_with([subject, name], await backup(players.server, tmp_path)) == []
    with pytest.raises(Forbidden, match="has been used"):
        await sign_in(subject, invitation=code)
    assert (await sign_in(subject, name=name))["user"]["id"] != first["user"]["id"]
