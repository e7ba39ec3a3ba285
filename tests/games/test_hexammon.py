from itertools import pairwise
from math import dist

import pytest

from hexzones.games import IllegalMove, Match, UnreadableMove, new_game
from hexzones.games.hexammon.actions import Action, objection, write
from hexzones.games.hexammon.board import board_of
from tests.games.playing import ground_truth, played, random_game, seen

HOME = {"1.5": 1}
BESIEGERS = {"4.1": 2, "5.2": 1}


def arranged(*armies, castles=("1.5", "5.1"), steps_left=3, move=1, **options):
    """Seat 0 to move on a 5x5 board, with each seat's units by cell."""
    game = new_game("hexammon", {"rows": 5, "columns": 5, "players": len(armies), **options})
    index = board_of("hex", 5, 5).index
    dumped = {
        "armies": [[[index[name], units] for name, units in own.items()] for own in armies],
        "castles": [index[name] for name in castles],
        "out": [],
        "turn": 0,
        "move": move,
        "roll": 3,
        "dice": [3],
        "stepsLeft": steps_left,
    }
    return Match(game, "test", game.load(dumped))


def changes(match, move):
    diff = match.game.diff(match.position, match.play(move).position)
    return {name: cell and (cell["owner"], cell["units"]) for name, cell in diff.items()}


def test_the_original_game_is_won_by_seat_0_on_its_last_line():
    *moves, last = ground_truth("hexammon_3x3.txt")
    match = played("hexammon", moves, rows=3, columns=3, steps=1)
    assert match.outcome is None
    assert match.play(last).outcome.winner == 0


def test_each_seat_starts_with_a_castle_in_its_corner():
    cells = seen(played("hexammon", players=4, rows=4, columns=6), "cells")
    corners = enumerate(["1.6", "4.1", "1.1", "4.6"])
    assert cells == {name: {"owner": seat, "units": 1, "castle": True} for seat, name in corners}


@pytest.mark.parametrize(
    ("own", "enemy", "move", "changed"),
    [
        ({}, {}, "replenish 1.5", {"1.5": (0, 2)}),
        ({"3.3": 3, "4.4": 1}, {}, "move 3.3 4.4 2", {"3.3": (0, 1), "4.4": (0, 3)}),
        ({"3.3": 3}, {}, "move 3.3 2.2 3", {"3.3": None, "2.2": (0, 3)}),
        ({"3.3": 5}, {"3.4": 3}, "attack 3.3 3.4", {"3.3": (0, 3), "3.4": (1, 1)}),
        ({"3.3": 3}, {"3.4": 1}, "attack 3.3 3.4", {"3.3": None, "3.4": (0, 2)}),
        ({"3.3": 1}, {"3.4": 1}, "attack 3.3 3.4", {"3.3": None, "3.4": None}),
        ({"3.3": 1}, {"3.4": 4}, "attack 3.3 3.4", {"3.3": None, "3.4": (1, 3)}),
        ({"1.5": 3}, {"1.4": 1}, "attack 1.5 1.4", {"1.5": (0, 2), "1.4": None}),
        (BESIEGERS, {"5.1": 3}, "takeoff 5.1", {"5.1": (1, 2)}),
        (BESIEGERS, {}, "assault 4.1 5.1", {"4.1": None, "5.1": (0, 2)}),
    ],
)
def test_an_action_has_its_effect(own, enemy, move, changed):
    assert changes(arranged(HOME | own, {"5.1": 1} | enemy), move) == changed


def test_a_built_castle_scores():
    assert seen(arranged(HOME | {"3.3": 1}, {"5.1": 1}).play("build 3.3"), "scores") == [2, 1]


@pytest.mark.parametrize(
    ("own", "enemy", "move", "reason"),
    [
        ({}, {}, "replenish 5.1", "no army on 5.1"),
        ({"3.3": 1}, {}, "replenish 3.3", "no castle on 3.3"),
        ({}, {"1.4": 1, "2.5": 1}, "replenish 1.5", "is besieged"),
        ({"1.5": 3}, {}, "move 1.5 1.4 3", "from 1 to 2"),
        ({"1.5": 3}, {}, "move 1.5 1.4 0", "from 1 to 2"),
        ({"1.5": 3}, {}, "move 1.5 2.4 1", "2.4 is not next to 1.5"),
        ({"1.5": 3}, {"1.4": 1}, "move 1.5 1.4 1", "enemy holds 1.4"),
        ({}, {"1.4": 1}, "attack 1.5 1.4", "last unit"),
        ({"4.1": 5}, {}, "attack 4.1 5.1", "cannot be attacked"),
        ({"2.4": 1}, {}, "build 2.4", "within two steps"),
        ({"3.3": 1}, {"2.2": 1}, "build 3.3", "enemy next to"),
        ({"4.1": 5}, {"5.1": 2}, "takeoff 5.1", "not besieged"),
        (BESIEGERS, {}, "takeoff 5.1", "assault it"),
        (BESIEGERS, {"5.1": 2}, "assault 4.1 5.1", "Take off the garrison"),
    ],
)
def test_a_refusal_says_why(own, enemy, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        arranged(HOME | own, {"5.1": 1} | enemy).play(move)


@pytest.mark.parametrize("text", ["fly 1.1", "move 1.8 1.7", "move 1.8 1.7 -1", "build 9.1"])
def test_text_that_is_no_action_is_unreadable(text):
    with pytest.raises(UnreadableMove):
        played("hexammon", [text])


def test_clients_are_offered_each_move_once_and_bots_every_count():
    match = arranged({"1.5": 3}, {"5.1": 1})
    assert seen(match, "offered") == ["replenish 1.5", "move 1.5 1.4 2", "move 1.5 2.5 2"]
    assert set(seen(match, "legal")) == {
        *seen(match, "offered"),
        "move 1.5 1.4 1",
        "move 1.5 2.5 1",
    }


def test_a_besieged_player_with_no_action_loses_the_move():
    before = arranged(HOME | BESIEGERS, {"5.1": 1}, steps_left=1)
    after = before.play("replenish 1.5")
    info = seen(after, "info")
    assert (after.turn, info["move"], info["besieged"]) == (0, 3, ["5.1"])
    assert not after.game.keeps_turn(before.position, after.position)


def test_a_move_has_as_many_steps_as_were_rolled():
    matches = random_game("hexammon", 1, steps="2d6", maxMoves=20)
    for before, after in pairwise(matches[:-1]):
        was, now = seen(before, "info"), seen(after, "info")
        assert now["roll"] == sum(now["dice"])
        assert now["stepsLeft"] == (was["stepsLeft"] - 1 or now["roll"])
        assert after.game.keeps_turn(before.position, after.position) == (was["stepsLeft"] > 1)


@pytest.mark.parametrize(
    ("own", "enemy", "castles", "ranks"),
    [
        ({"3.3": 1}, {"5.1": 9}, ["1.5", "5.1", "3.3"], (1, 2)),
        ({}, {"5.1": 3}, ["1.5", "5.1"], (2, 1)),
        ({}, {"5.1": 2}, ["1.5", "5.1"], (1, 1)),
    ],
)
def test_at_the_move_limit_castles_decide_and_then_units(own, enemy, castles, ranks):
    match = arranged(HOME | own, enemy, castles=castles, steps_left=1, move=200)
    assert match.play("replenish 1.5").outcome.ranks == ranks


def test_a_seat_that_leaves_keeps_its_armies_and_never_acts():
    start = played("hexammon", players=4, steps=1)
    match = start.drop(0).drop(2)
    assert (seen(match, "cells"), seen(match, "out")) == (seen(start, "cells"), (0, 2))
    match = match.play("replenish 8.1")
    assert match.turn == 3
    assert match.play("replenish 8.8").turn == 1
    assert match.drop(3).outcome.ranks == (4, 1, 3, 2)


def test_leaving_a_game_of_two_ends_it():
    assert played("hexammon").drop(1) is None


def test_when_the_last_two_armies_destroy_each_other_the_attacker_wins():
    match = arranged({"3.3": 1}, {"3.4": 1}, {"1.5": 1}, {"5.1": 1}).drop(2).drop(3)
    assert match.play("attack 3.3 3.4").outcome.ranks == (1, 2, 4, 3)


@pytest.mark.parametrize(("shape", "reach"), [("hex", 1.01), ("square", 1.5)])
def test_cells_are_neighbours_exactly_where_they_are_drawn_so(shape, reach):
    board = board_of(shape, 4, 5)
    centres = [(cell["x"], cell["y"]) for cell in board.layout()["cells"]]
    for cell, centre in enumerate(centres):
        near = sum(1 << n for n, other in enumerate(centres) if dist(centre, other) < reach)
        assert board.adjacent[cell] | 1 << cell == board.spread(1 << cell) == near


@pytest.mark.parametrize(("shape", "players"), [("hex", 2), ("hex", 4), ("square", 4)])
def test_an_action_is_listed_exactly_when_nothing_objects_to_it(shape, players):
    board, cells = board_of(shape, 3, 4), range(12)
    pairs = [(a, b) for a in cells for b in cells if a != b]
    every = [Action(verb, a, a) for verb in ("replenish", "build", "takeoff") for a in cells]
    every += [Action(verb, a, b) for verb in ("attack", "assault") for a, b in pairs]
    every += [Action("move", a, b, 1) for a, b in pairs]
    options = {"board": shape, "players": players, "rows": 3, "columns": 4}
    for match in random_game("hexammon", 3, **options)[:-1:3]:
        forces, legal = match.position.forces, set(seen(match, "legal"))
        allowed = [action for action in every if not objection(board, forces, match.turn, action)]
        assert allowed == [action for action in every if write(board, action) in legal]
