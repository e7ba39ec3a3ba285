"""The computer opponents, in a real server."""

import asyncio

import pytest

from hexzones.games import installed_games
from tests.rig.players import play_moves, play_randomly

SMALL = {
    "othello": {"size": 6},
    "dots": {"size": 4},
    "hexammon": {"rows": 4, "columns": 4, "maxMoves": 8, "steps": 2},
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


async def test_the_computer_answers_an_offer_of_a_draw(players):
    game = await against(players, "easy", "connect4")
    await play_moves([game], "d")
    await game.until(lambda state: state["turn"] == 0)
    offer = await game.call("draw", ply=2)
    assert offer["drawOffers"] == [0]
    answered = await game.until(lambda state: state["seq"] > offer["seq"])
    assert answered["drawOffers"] == []
    assert answered["result"] is None or answered["result"]["reason"] == "agreement"
