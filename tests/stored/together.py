"""Users and games that a release stored meet the calls that came later."""

import pytest

from hexzones.protocol.errors import Forbidden
from tests.rig.players import eventually, play_moves
from tests.worker.test_takebacks import take_back


async def meet(server, clients, names, old_game):
    one, other = clients
    [found] = (await one.call("auth.search", names[1]))["users"]
    assert (found["id"], found["online"]) == (other.id, True)
    with pytest.raises(Forbidden, match="no take-backs"):
        await old_game.call("takeback", ply=old_game.state["ply"])

    room = await one.call("lobby.challenge", names[1], "tictactoe", takebacks=True)
    await other.call("lobby.join", room["id"])
    games = [await client.follow(room["id"]) for client in clients]
    await play_moves(games, "a1", "b2", "c3")
    await take_back(games, games[0])
    before = await games[1].call("takeback", ply=4)

    server.kill("worker", alone=False)
    await eventually(lambda: games[1].state["seq"] > before["seq"])
    assert (await games[0].call("play", move="c3", ply=2))["ply"] == 3
    after = await games[0].call("takeback", ply=4)
    assert (after["ply"], after["takenBack"], set(after["cells"])) == (5, 1, {"a1"})

    await one.call("auth.block", names[1])
    with pytest.raises(Forbidden, match="blocked"):
        await other.call(f"game.{old_game.id}.chat", "hello")
    await one.call("auth.unblock", names[1])
