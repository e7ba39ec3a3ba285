"""The computer opponents, in a real server."""

import asyncio

import pytest

from hexzones.games import installed_games
from hexzones.records.exported import replay_record
from tests.rig.players import new_id, play_randomly

SMALL = {
    "othello": {"size": 6},
    "dots": {"size": 4},
    "hexammon": {"rows": 4, "columns": 4, "maxMoves": 8, "steps": 2},
    "hearts": {"deals": 1},
}
BUILT_IN = [kind for kind, game in installed_games().items() if game.__module__[:9] == "hexzones."]


async def against(players, level, kind="tictactoe", **room):
    [game] = await players.game(kind, [await players.guest()], computer=level, **room)
    return game


@pytest.mark.parametrize("kind", BUILT_IN)
async def test_the_computer_plays_a_game_to_its_end(players, kind):
    game = await against(players, "easy", kind, options=SMALL.get(kind), seat=1, private=True)
    assert (await play_randomly(game))["result"]["reason"] == "rules"


async def test_three_computers_fill_a_game_for_four(players):
    options = SMALL["hexammon"] | {"players": 4}
    game = await against(players, "medium", "hexammon", options=options)
    assert (await play_randomly(game))["result"]["reason"] == "rules"
    assert {move["seat"] for move in (await game.call("history"))["moves"]} == {0, 1, 2, 3}


async def test_the_computer_plays_several_games_at_once(players):
    games = [await against(players, "hard", seat=number % 2) for number in range(4)]
    ends = await asyncio.gather(*(play_randomly(game, seed) for seed, game in enumerate(games)))
    assert [end["result"]["reason"] for end in ends] == ["rules"] * 4


async def test_a_game_for_four_ends_when_its_only_person_resigns(players):
    game = await against(players, "hard", "hexammon", options={"players": 4})
    result = (await game.call("resign"))["result"]
    assert (result["reason"], result["detail"], result["ranks"][0]) == ("resign", "computers", 4)
    assert replay_record(await game.call("record")).outcome.ranks == tuple(result["ranks"])


@pytest.mark.parametrize(
    ("opening", "reason"), [("a1 c3 a3 b2", "agreement"), ("b1 a1 c2 b2 b3 a3", None)]
)
async def test_the_computer_takes_a_draw_unless_it_is_winning(players, opening, reason):
    """In the first game the person is about to win. In the second the computer has two threats."""
    person, service, game_id = await players.guest(), await players.service(), new_id()
    moves, seats = opening.split(), [person.id, "computerhard1"]
    await service.call("lobby.start", game_id, "tictactoe", seats, staging={"opening": moves})
    game = await person.follow(game_id)
    offer = await game.call("draw", ply=len(moves))
    assert offer["drawOffers"] == [0]
    answered = await game.until(lambda state: state["seq"] > offer["seq"])
    assert answered["drawOffers"] == []
    assert (answered["result"] and answered["result"]["reason"]) == reason


async def test_the_computer_goes_on_when_its_opponent_comes_back(players):
    partner = await players.partner()
    user = (await partner.call("auth.ensure", new_id(), "Away"))["user"]["id"]
    room = await partner.call("lobby.start", new_id(), "tictactoe", ["computereasy1", user])
    game = await partner.follow(room["id"])
    assert (game.state["status"], game.state["ply"]) == ("paused", 0)
    await partner.call("presence.set", [user], 60)
    assert (await game.until(lambda state: state["ply"] == 1))["turn"] == 1
