import pytest

from hexzones.games.clock import TimeControl
from hexzones.protocol.errors import Forbidden, GameOver
from tests.rig.players import Inbox, new_id, play_moves


@pytest.mark.parametrize(
    ("clock", "slow"),
    [
        ({"perMove": 3599}, False),
        ({"perMove": 3600}, True),
        ({"initial": 1800, "increment": 20}, False),
        ({"initial": 86_400, "increment": 0}, True),
        ({"initial": 600, "increment": 3600}, True),
    ],
)
def test_a_clock_is_slow_if_it_allows_an_hour_for_a_move(clock, slow):
    assert TimeControl.from_seconds(clock).slow is slow


async def test_either_player_can_abort_until_both_have_moved(players):
    service, results = await players.service(), Inbox()
    await service.subscribe("games.over", results)
    x, o = games = await players.game()
    await play_moves(games, "a1")
    assert o.state["may"] == [["abort", "resign", "draw"]] * 2
    aborted = await x.call("abort")
    assert aborted["result"] == {"winner": None, "ranks": [1, 1], "reason": "aborted"}
    assert aborted["may"] == [[], []]
    assert await x.call("abort") == aborted
    assert (await results.first(id=x.id))["allMoved"] is False


async def test_once_both_have_moved_a_game_cannot_be_aborted(players):
    service, results = await players.service(), Inbox()
    await service.subscribe("games.over", results)
    x, o = games = await players.game()
    await play_moves(games, "a1", "a2")
    assert (x.state["may"], x.state["allMoved"]) == ([["resign", "draw"]] * 2, True)
    with pytest.raises(Forbidden, match="too late"):
        await x.call("abort")
    await o.call("resign")
    with pytest.raises(GameOver):
        await x.call("abort")
    assert (await results.first(id=x.id))["allMoved"] is True


async def test_a_leagues_game_cannot_be_aborted(players):
    service, clients, game_id = await players.service(), await players.guests(2), new_id()
    users = [client.id for client in clients]
    await service.call("lobby.start", game_id, "dots", users, staging={"league": new_id()})
    game = await clients[0].follow(game_id)
    assert game.state["may"] == [["resign", "draw"]] * 2
    with pytest.raises(Forbidden, match="league"):
        await game.call("abort")


async def test_ones_private_games_are_listed_for_oneself_alone(players):
    service, results, clients = await players.service(), Inbox(), await players.guests(2)
    await service.subscribe("games.over", results)
    x, _ = await players.game(clients=clients, private=True)
    await x.call("resign")
    await results.first(id=x.id)
    own, others = [await client.call("games.of", clients[0].id) for client in clients]
    assert ([game["id"] for game in own["games"]], others["games"]) == ([x.id], [])
