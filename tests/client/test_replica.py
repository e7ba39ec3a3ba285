import random

import pytest

from hexzones.client.replica import Replica
from tests.rig.players import Inbox, play_out


async def test_repeated_dropped_and_reordered_updates_end_on_the_servers_position(players):
    clients, inbox = await players.guests(2), Inbox()
    games = await players.game("othello", clients, options={"size": 6})
    states = [games[0].state]
    await clients[0].subscribe(f"game.{games[0].id}.update", inbox)
    await clients[0].subscribe(
        f"game.{games[0].id}.update", lambda _: states.append(games[0].state)
    )
    await games[0].call("chat", text="Good luck")
    await play_out(games)
    final = await games[0].call("state")
    assert states[-1] == final

    for seed in range(200):
        rng, replica = random.Random(seed), Replica()
        replica.reset(states[0])
        mangled = [
            (n + rng.gauss(0, 3), n)
            for n in range(len(inbox.events))
            for _ in range(rng.randrange(3))
        ]
        for _, number in [*sorted(mangled), (0, len(inbox.events) - 1)]:
            replica.take(inbox.events[number])
            if replica.has_gap and rng.random() < 0.3:
                replica.reset(rng.choice(states))
            assert replica.state in states
        if replica.has_gap:
            replica.reset(final)
        assert replica.state == final


@pytest.mark.parametrize("seq", [1, 2])
def test_an_update_that_the_state_already_holds_is_ignored(seq):
    replica = Replica()
    replica.reset({"seq": 2, "status": "running"})
    replica.take({"seq": seq, "type": "status", "status": "paused"})
    assert (replica.state["status"], replica.has_gap) == ("running", False)
