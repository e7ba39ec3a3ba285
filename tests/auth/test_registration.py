"""A server that takes members by invitation. `tests/browser/test_accounts.py` has a closed one."""

import asyncio

import pytest
from pydantic import ValidationError

from hexzones.protocol.errors import Forbidden, Invalid, NotFound, Taken
from hexzones.service.settings import Settings
from tests.rig.club import code_of
from tests.rig.players import PASSWORD, new_name


@pytest.fixture
def server(club):
    return club


async def test_every_way_to_an_account_needs_an_invitation(players):
    door, guest, service = await players.anonymous(), await players.guest(), await players.service()
    assert (await door.call("catalog"))["registration"] == "invitation"
    withdrawn = await service.call("admin.invite")
    await service.call("admin.withdraw", withdrawn["id"])
    for client, procedure in [(door, "auth.register"), (guest, "auth.upgrade")]:
        for code, error, reason in [
            (None, Forbidden, "needs an invitation"),
            ("0" * 32, NotFound, "not known"),
            (code_of(withdrawn), Forbidden, "withdrawn"),
        ]:
            with pytest.raises(error, match=reason):
                await client.call(procedure, new_name(), PASSWORD, code)
    with pytest.raises(Forbidden, match="needs an invitation"):
        await service.call("internal.auth.create", new_name(), PASSWORD)


async def test_only_a_new_account_takes_a_use_of_an_invitation(players):
    door, guest, service = await players.anonymous(), await players.guest(), await players.service()
    code, name = code_of(await service.call("admin.invite", uses=2)), new_name()
    with pytest.raises(Invalid):
        await door.call("auth.register", name, "short", code)
    twice = await asyncio.gather(*(door.call("auth.register", name, PASSWORD, code) for _ in "12"))
    assert twice[0]["user"] == twice[1]["user"]
    with pytest.raises(Taken):
        await guest.call("auth.upgrade", name, PASSWORD, code)
    assert not (await guest.call("auth.upgrade", new_name(), PASSWORD, code))["guest"]
    with pytest.raises(Forbidden, match="all 2 times"):
        await door.call("auth.register", new_name(), PASSWORD, code)
    # A bot that starts with `sign_up` each time goes on working.
    assert (await door.call("auth.register", name, PASSWORD))["user"] == twice[0]["user"]


@pytest.mark.parametrize("steps", [["rename"], ["delete"], ["rename", "delete"]])
async def test_an_invitation_stays_used_when_its_account_gives_up_the_name(players, steps):
    door, service, name = await players.anonymous(), await players.service(), new_name()
    link = await service.call("admin.invite", f"For {name}")
    user = (await door.call("auth.register", name, PASSWORD, code_of(link)))["user"]
    if "rename" in steps:
        await service.call("admin.rename", user["id"], new_name())
    if "delete" in steps:
        await service.call("internal.auth.delete", user["id"])
    with pytest.raises(Forbidden, match="used already"):
        await door.call("auth.register", name, PASSWORD, code_of(link))
    note = "" if "delete" in steps else link["note"]
    assert link | {"used": 1, "note": note} in (await service.call("admin.invitations"))["links"]


async def test_a_rush_on_an_invitation_makes_as_many_accounts_as_it_has_uses(players):
    door = await players.anonymous()
    code = code_of(await (await players.service()).call("admin.invite", uses=3))
    rush = (door.call("auth.register", new_name(), PASSWORD, code) for _ in range(30))
    answers = [type(answer) for answer in await asyncio.gather(*rush, return_exceptions=True)]
    assert (answers.count(dict), answers.count(Forbidden)) == (3, 27)


@pytest.mark.parametrize("mode", ["open", "invitation", "closed"])
def test_guests_onlookers_and_the_provider_follow_the_mode_unless_set(mode):
    settings = Settings(registration=mode)
    assert settings.guests == settings.anyone_may_watch == (mode == "open")
    assert settings.oidc_registration == mode
    settings = Settings(registration=mode, guests=True, oidc_registration="open")
    assert (settings.guests, settings.oidc_registration) == (True, "open")


def test_an_unknown_mode_is_refused_by_its_name():
    with pytest.raises(ValidationError) as refusal:
        Settings(registration="invite")
    assert refusal.value.errors()[0]["loc"] == ("registration",)
