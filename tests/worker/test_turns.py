"""`games.turns`: whose move it is in each of a user's games."""

import pytest

from hexzones.protocol import limits, times
from hexzones.protocol.errors import Invalid
from hexzones_worker.store import Store
from tests.rig.players import new_id, play_moves

HOUR = 3600


async def test_the_games_that_wait_for_the_caller_come_first_by_their_time(players):
    blue, amber = clients = await players.guests(2)
    ids = {}
    for name, hours, moves in (
        ("theirs", 1, ["a1"]),
        ("unclocked", None, []),
        ("day", 24, ["a1", "b2"]),
        ("soon", 2, []),
        ("over", 2, ["a1", "b1", "a2", "b2", "a3"]),
    ):
        games = await players.game(clients=clients, clock=hours and {"perMove": hours * HOUR})
        await play_moves(games, *moves)
        ids[games[0].id] = name

    async def listed(client, **which):
        return [
            (
                ids[row["id"]],
                row["yourTurn"],
                row["timeLeft"] and round(row["timeLeft"] / HOUR / 1e3),
            )
            for row in (await client.call("games.turns", **which))["games"]
        ]

    assert await listed(blue) == [
        ("soon", True, 2),
        ("day", True, 24),
        ("unclocked", True, None),
        ("theirs", False, 1),
    ]
    assert await listed(amber, ids=[*list(ids)[:2], new_id()]) == [
        ("theirs", True, 1),
        ("unclocked", False, None),
    ]
    assert await listed(await players.guest(), ids=list(ids)) == []
    with pytest.raises(Invalid, match="ids"):
        await listed(blue, ids=[new_id()] * (limits.TURNS + 1))


async def test_what_was_noted_of_a_resting_game_holds_until_its_next_event(players, server):
    blue, _ = clients = await players.guests(2)
    games = await players.game(clients=clients)
    await play_moves(games, "a1")

    async def movers():
        return (await blue.call("games.turns"))["games"][0]["movers"]

    # The note is not true, so that it shows when the game's owner is not asked.
    note = {"seq": games[0].state["seq"], "movers": [0, 1], "left": None}
    database = server.database()
    await Store(database).note_rest(games[0].id, times.now(), note)
    await database.client.close()
    assert await movers() == [0, 1]
    await play_moves(games, "b2")
    assert await movers() == [0]
