import asyncio

import pytest

from hexzones.client import Client
from hexzones.protocol.api import PROCEDURES
from hexzones.protocol.errors import Forbidden, Invalid
from tests.moderation.calls import admin_calls
from tests.rig.players import new_name


async def test_everyone_but_an_admin_is_refused_every_admin_call(players, server):
    calls = await admin_calls(players)
    assert set(calls) == {name for name in PROCEDURES if name.startswith("admin.")}

    admin, demoted = await players.admin(), await players.admin()
    service, partner, player = (
        await players.service(),
        await players.partner(),
        await players.account(),
    )
    await demoted.call("admin.users")
    await admin.call("admin.promote", demoted.id, False)
    # The command line can promote a partner's user, who may then run leagues.
    own = await partner.call("auth.ensure", "1", new_name())
    await service.call("internal.auth.promote", own["user"]["id"])
    as_own = players.keep(await Client(server.url, own["user"]["id"], own["token"]).connect())
    callers = {
        "anonymous": (await players.anonymous(), None),
        "guest": (await players.guest(), None),
        "player": (player, None),
        "player as an admin": (player, admin.id),
        "demoted admin": (demoted, None),
        "partner": (partner, None),
        "partner as its user": (partner, as_own.id),
        "partner as an admin": (partner, admin.id),
        "partner with its user's token": (as_own, None),
        "gateway as an admin": (service, admin.id),
    }
    before = await admin.call("admin.log")
    for procedure, arguments in calls.items():
        for who, (client, as_user) in callers.items():
            with pytest.raises(Forbidden):
                await client.call(procedure, **arguments, asUser=as_user)
                pytest.fail(f"{who} got through {procedure}")
    assert await admin.call("admin.log") == before
    for procedure, arguments in calls.items():
        await admin.call(procedure, **arguments)


async def test_a_ban_holds_before_the_connection_has_ended(players, server):
    admin, database = await players.admin(), server.database()
    await admin.call("admin.users")
    await database["users"].update_one({"_id": admin.id}, {"$set": {"banned": True}})
    await database.client.close()
    with pytest.raises(Forbidden, match="Only an admin"):
        await admin.call("admin.users")


async def test_an_admin_can_neither_demote_themself_nor_ban_an_admin(players):
    admin, other = await players.admin(), await players.admin()
    with pytest.raises(Forbidden, match="yourself"):
        await admin.call("admin.promote", admin.id, False)
    for target in (admin, other):
        with pytest.raises(Forbidden, match="demote them first"):
            await admin.call("admin.ban", target.id)
    with pytest.raises(Invalid, match="guest"):
        await admin.call("admin.promote", (await players.guest()).id)


async def test_of_two_admins_who_demote_each_other_at_once_one_is_left(players):
    pair, service = [await players.admin(), await players.admin()], await players.service()
    for _ in range(5):
        demotions = (a.call("admin.promote", b.id, False) for a, b in (pair, pair[::-1]))
        await asyncio.gather(*demotions, return_exceptions=True)
        assert any([(await each.call("auth.me"))["admin"] for each in pair])
        for each in pair:
            await service.call("admin.promote", each.id)


async def test_a_demoted_admins_reset_links_are_withdrawn(players):
    admin, other = await players.admin(), await players.admin()
    link = await other.call("admin.reset", admin.id)
    assert (await admin.call("admin.users", admin.id))["users"][0]["resetLink"] == link["id"]
    await admin.call("admin.promote", other.id, False)
    assert (await admin.call("admin.users", admin.id))["users"][0]["resetLink"] is None
