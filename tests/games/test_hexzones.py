from math import dist
from random import Random
from unittest.mock import ANY

import pytest

from hexzones.games import BadOptions, IllegalMove, UnreadableMove, new_game
from tests.games.playing import played, random_game, seen

CENTRE, N, NE, SE = "4", "3", "7", "8"


def own(units):
    return {"owner": 0, "units": units}


def enemy(units):
    return {"owner": 1, "units": units}


@pytest.mark.parametrize(
    ("neighbours", "placed", "after"),
    [
        ({SE: -4}, 5, {CENTRE: own(5), SE: own(4)}),
        ({SE: 4}, 5, {CENTRE: own(4), SE: own(5)}),
        ({NE: -1, SE: -4}, 5, {CENTRE: own(5), NE: own(1), SE: own(4)}),
        ({N: 2, SE: 4}, 5, {CENTRE: own(3), N: own(3), SE: own(5)}),
        ({NE: 1, SE: -4}, 5, {CENTRE: own(4), NE: own(2), SE: own(4)}),
        ({N: 2, SE: 4}, 2, {CENTRE: own(1), N: own(3), SE: own(4)}),
        ({SE: -4}, 4, {CENTRE: own(4), SE: enemy(4)}),
        ({N: 1, NE: 1, SE: -2}, 3, {CENTRE: own(1), N: own(2), NE: own(2), SE: own(2)}),
    ],
)
def test_a_placement_converts_and_reinforces_as_in_the_worked_cases(neighbours, placed, after):
    game = new_game("hexzones")
    tiles = tuple(neighbours.get(str(tile), 0) for tile in range(12))
    position = game.start(Random())._replace(tiles=tiles)
    assert game.cells(game.play(position, f"{CENTRE}:{placed}", Random())) == after


def test_the_classic_tiles_keep_their_numbers():
    assert played("hexzones").position.map.tiles == (
        *((-1, 0), (-1, 1), (-1, 2), (0, -1), (0, 0), (0, 1)),
        *((0, 2), (1, -1), (1, 0), (1, 1), (2, -1), (2, 0)),
    )


def test_the_score_is_tiles_plus_units_plus_the_first_seats_bonus():
    assert seen(played("hexzones", "0:3 11:6"), "scores") == [13, 7]
    assert seen(played("hexzones", "0:3 11:6", bonus=0), "scores") == [4, 7]


def test_info_shows_both_hands_and_the_round():
    assert seen(played("hexzones", "0:3 11:6 5:1"), "info") == {
        "hands": [[2, 4, 5, 6], [1, 2, 3, 4, 5]],
        "units": [17, 15],
        "round": 2,
        "rounds": 6,
        "bonus": 9,
        "points": [{"tiles": 2, "units": 4, "bonus": 9}, {"tiles": 1, "units": 6, "bonus": 0}],
        "reach": ANY,
    }


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        ("0:1", IllegalMove, "Tile 0 is taken"),
        ("1:3", IllegalMove, "already played your 3"),
        ("1:7", IllegalMove, "1 to 6 units"),
        ("1:0", IllegalMove, "1 to 6 units"),
        ("12:1", IllegalMove, "tiles are 0 to 11"),
        ("-1:1", UnreadableMove, "as 7:5"),
    ],
)
def test_a_refusal_says_why(move, error, reason):
    with pytest.raises(error, match=reason):
        played("hexzones", "0:3 11:6").play(move)


def test_a_player_with_no_units_is_skipped():
    match = played("hexzones", "0:6 1:1 2:1", map="random", units=6)
    assert (match.turn, seen(match, "info")["round"]) == (1, 3)
    with pytest.raises(IllegalMove, match="only 4 left"):
        match.play("3:5")
    assert match.play("3:4").turn is None


def test_a_random_map_needs_two_tiles_a_round():
    with pytest.raises(BadOptions, match="12 rounds need at least 24 tiles"):
        new_game("hexzones", {"map": "random", "tiles": 23})


@pytest.mark.parametrize("seed", range(10))
def test_a_random_map_is_connected_and_drawn_as_the_rules_see_it(seed):
    match = played("hexzones", seed=str(seed), map="random")
    centres = [(cell["x"], cell["y"]) for cell in seen(match, "layout")["cells"]]
    touching = [{b for b in range(30) if 0 < dist(a, centres[b]) < 0.9} for a in centres]
    assert touching == [set(around) for around in match.position.map.neighbours]
    reached = {0}
    for _ in centres:
        reached = reached.union(*(touching[tile] for tile in reached))
    assert len(reached) == len(centres) == 30


@pytest.mark.parametrize("seed", range(10))
def test_no_unit_is_made_or_lost(seed):
    for match in random_game("hexzones", seed, map="random"):
        on_map = sum(cell["units"] for cell in seen(match, "cells").values())
        assert on_map + sum(seen(match, "info")["units"]) == 100
