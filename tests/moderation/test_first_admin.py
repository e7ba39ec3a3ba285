"""On a server of its own, which has no admin, and whose rate limits are on."""

import asyncio
import re

import pytest

from hexzones.protocol.errors import Forbidden, NotFound, RateLimited
from tests.moderation.calls import deeds
from tests.rig.players import eventually
from tests.rig.server import module_server

server = module_server("--small")


def code_in(text, server):
    found = re.search(rf"^  {server.url}/admin#link=(\w+)$", text, re.MULTILINE)
    return found and found[1]


async def test_the_printed_link_makes_one_admin_and_no_more(players, server):
    printed = await eventually(lambda: code_in(server.output.read_text(), server))
    code = code_in((await server.run("admin", "first")).stdout, server)
    rivals, guest = [await players.account() for _ in range(3)], await players.guest()
    with pytest.raises(Forbidden, match="withdrawn"):
        await rivals[0].call("auth.appoint", printed)
    with pytest.raises(NotFound, match="copied"):
        await rivals[0].call("auth.appoint", code[:-1])
    with pytest.raises(Forbidden, match="make an account"):
        await guest.call("auth.appoint", code)

    tries = (rival.call("auth.appoint", code) for rival in rivals)
    answers = await asyncio.gather(*tries, return_exceptions=True)
    are_admins = [(await rival.call("auth.me"))["admin"] for rival in rivals]
    assert are_admins == [answer == {} for answer in answers] and sum(are_admins) == 1
    admin = rivals[are_admins.index(True)]
    await admin.call("auth.appoint", code)
    assert await deeds(admin, admin) == ["appoint"]
    operator = await players.service()
    assert await operator.call("internal.auth.first_admin") == {"path": None}
    assert (await server.run("admin", "first", "--quiet")).stdout == ""

    await operator.call("internal.auth.promote", admin.id, False)
    with pytest.raises(Forbidden):
        await admin.call("auth.appoint", code)
    path = (await operator.call("internal.auth.first_admin"))["path"]
    await operator.call("internal.auth.promote", admin.id)
    await operator.call("internal.auth.promote", admin.id, False)
    with pytest.raises(Forbidden, match="withdrawn"):
        await admin.call("auth.appoint", path.partition("=")[2])


async def test_reports_are_rate_limited_but_their_repeats_are_not(players):
    user, reporter = await players.guests(2)
    for number in range(10):
        await reporter.call("auth.report", user.id, "other", str(number))
    with pytest.raises(RateLimited, match="Too many reports"):
        await reporter.call("auth.report", user.id, "other")
    await reporter.call("auth.report", user.id, "other", "0")
