"""What happens when people leave, on a server whose waits are short."""

import pytest

from hexzones.protocol.errors import Forbidden, Paused
from tests.rig.players import Inbox, eventually, play_moves
from tests.rig.server import module_server

server = module_server(
    "--workers=1",
    grace_seconds=0.2,
    first_move_seconds=1,
    claim_seconds=0.5,
    room_idle_seconds=1,
    game_idle_seconds=6,
    sweep_seconds=0.2,
)
LONG = {"initial": 600, "increment": 0}


async def test_a_game_pauses_when_a_players_last_connection_goes_and_resumes(players):
    clients = await players.guests(2)
    tab = await players.again(clients[1])
    x, _ = await players.game(clients=clients)
    await clients[1].close()
    assert (await x.call("state"))["status"] == "running"
    await tab.close()
    assert (await x.until(lambda state: state["status"] == "paused"))["online"] == [True, False]
    with pytest.raises(Paused):
        await x.play("a1")
    await players.again(tab)
    await x.until(lambda state: state["status"] == "running")
    assert (await x.play("a1"))["ply"] == 1


async def claimed(game):
    async def claim():
        try:
            return await game.call("claim")
        except Forbidden:
            return None

    result = (await eventually(claim))["result"]
    assert (await claim())["result"] == result
    return result


async def test_a_timed_game_runs_on_without_a_player_and_can_be_claimed(players):
    clients = await players.guests(2)
    service, game_id = await players.service(), "5b1f0c1e-8a57-4a0e-9c53-0d6f6f0c2a11"
    users = [client.id for client in clients]
    staging = {"chargeFirstMove": True, "opening": ["a1", "a2"]}
    await service.call("lobby.start", game_id, "tictactoe", users, clock=LONG, staging=staging)
    game = await clients[0].follow(game_id)
    await clients[1].close()
    state = await game.until(lambda state: state["claimAt"][1])
    assert (state["status"], state["online"]) == ("running", [True, False])
    assert state["may"][0] == ["resign", "draw"]
    with pytest.raises(Forbidden, match="own clock is running"):
        await game.call("claim")
    await game.play("b1")
    assert game.state["may"][0] == ["resign", "draw", "claim"]
    assert await claimed(game) == {"winner": 0, "ranks": [1, 2], "reason": "abandoned"}


async def test_a_claim_against_a_player_who_never_moved_aborts_the_game(players):
    clients = await players.guests(2)
    x, _ = await players.game(clients=clients)
    with pytest.raises(Forbidden, match="offline"):
        await x.call("claim")
    await clients[1].close()
    assert await claimed(x) == {"winner": None, "ranks": [1, 1], "reason": "aborted"}


async def test_a_slow_clock_waits_for_the_first_move_and_allows_no_claim(players):
    clients = await players.guests(2)
    x, _ = await players.game(clients=clients, clock={"perMove": 86_400})
    assert (await x.play("a1"))["firstMove"] == 86_400_000
    await clients[1].close()
    state = await x.until(lambda state: not state["online"][1])
    assert (state["claimAt"], state["may"][0]) == ([None, None], ["abort", "resign", "draw"])
    with pytest.raises(Forbidden, match="slow"):
        await x.call("claim")


async def test_a_private_game_cannot_be_claimed_and_ends_when_idle(players):
    clients = await players.guests(2)
    games = await players.game(clients=clients, private=True)
    await play_moves(games, "a1")
    await clients[1].close()
    assert (await games[0].until(lambda s: s["status"] == "paused"))["claimAt"] == [None, None]
    with pytest.raises(Forbidden, match="private"):
        await games[0].call("claim")
    result = (await games[0].until(lambda state: state["result"]))["result"]
    assert (result["winner"], result["reason"]) == (None, "abandoned")


async def test_a_timed_game_without_a_first_move_is_aborted(players):
    x, _ = await players.game(clock=LONG)
    end = await x.until(lambda state: state["result"])
    assert (end["result"]["reason"], end["clock"]) == ("aborted", [600_000, 600_000])


async def test_a_room_closes_and_a_ticket_goes_only_after_their_user_does(players):
    leaver, stayer, lobby = *await players.guests(2), Inbox()
    await stayer.subscribe("lobby.update", lobby)
    kept = await stayer.call("lobby.create", kind="dots")
    deserted = await leaver.call("lobby.create", kind="dots")
    await leaver.call("lobby.seek", kind="dots")
    await leaver.close()
    await lobby.first(id=deserted["id"], status="closed")
    await players.again(leaver)
    await stayer.call("lobby.seek", kind="dots")
    assert (await stayer.call("lobby.mine"))["rooms"] == [kept]


async def test_a_resting_game_is_left_alone_until_it_has_been_idle_for_too_long(server, players):
    service, clients = await players.service(), await players.guests(2)
    resting, _ = await players.game(clients=clients)
    timed, _ = await players.game(clients=clients, clock={"perMove": 3600})
    for client in clients:
        await client.close()

    async def is_offline():
        return not any((await service.call(f"game.{resting.id}.state"))["online"])

    async def unowned():
        found = await service.call("internal.router.unowned", [resting.id, timed.id])
        return found == [resting.id]

    await eventually(is_offline)
    results = Inbox()
    await service.subscribe("games.over", results)
    server.kill("worker")
    await eventually(unowned)
    assert (await results.first(id=resting.id))["result"]["reason"] == "abandoned"
