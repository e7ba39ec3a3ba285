"""Finding people by name, and who is online."""

import pytest

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid
from tests.rig.players import new_name


async def found(client, name):
    users = (await client.call("auth.search", name))["users"]
    return [(user["username"], user["online"]) for user in users]


async def test_accounts_are_found_closest_first(players):
    part = new_name()[4:]
    await players.account(f"a{part}")
    exact = await players.account(part)
    await players.guest(f"{part} too")
    assert await found(exact, part.upper()) == [
        (name, True) for name in (part, f"{part} too", f"a{part}")
    ]


async def test_a_name_is_no_pattern_and_a_long_list_says_that_it_stops(players):
    client, *_ = await players.guests(limits.SEARCH_RESULTS + 1)
    for text in (".*", "(", "\\", "user$"):
        assert await found(client, text) == []
    with pytest.raises(Invalid):
        await client.call("auth.search", " ")
    listed = await client.call("auth.search", "user")
    assert (len(listed["users"]), listed["more"]) == (limits.SEARCH_RESULTS, True)
