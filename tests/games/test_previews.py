"""What `info` foretells is what the rules then do."""

import re

import pytest

from hexzones.games import IllegalMove
from tests.games.playing import random_game, seen

MAPS = [{}, {"map": "random"}, {"map": "random", "units": 9}]


@pytest.mark.parametrize("options", MAPS)
def test_reach_names_exactly_the_neighbours_that_a_placement_changes(options):
    for seed in range(5):
        for match in random_game("hexzones", seed, **options):
            reach = seen(match, "info")["reach"]
            for move in seen(match, "legal"):
                tile, amount = move.split(":")
                told = {name for name, least in reach.get(tile, {}).items() if least <= int(amount)}
                assert {tile, *told} == set(
                    match.game.diff(match.position, match.play(move).position)
                )


@pytest.mark.parametrize("options", MAPS)
def test_tiles_units_and_bonus_add_up_to_the_score(options):
    for match in random_game("hexzones", 1, **options):
        points = seen(match, "info")["points"]
        assert [sum(parts.values()) for parts in points] == seen(match, "scores")


def test_losses_gives_what_each_legal_attack_costs_the_attacker():
    fought = 0
    for seed in range(3):
        for match in random_game("hexammon", seed, players=4, rows=4, columns=4, maxMoves=40):
            info, seat = seen(match, "info"), match.turn
            assert info["losses"] == {
                move: info["units"][seat] - seen(match.play(move), "info")["units"][seat]
                for move in seen(match, "legal")
                if move.startswith("attack")
            }
            fought += len(info["losses"])
    assert fought > 100


@pytest.mark.parametrize("seed", range(3))
def test_an_action_of_hexammon_that_is_not_offered_is_refused(seed):
    """The web client plays such an action to learn which rule forbids it."""
    matches = random_game("hexammon", seed, rows=3, columns=3, maxMoves=30)
    cells = [cell["name"] for cell in seen(matches[0], "layout")["cells"]]
    actions = {f"{verb} {cell}" for verb in ("replenish", "build", "takeoff") for cell in cells}
    for form in ("move {} {} 1", "attack {} {}", "assault {} {}"):
        actions |= {form.format(a, b) for a in cells for b in cells}
    for match in matches:
        for action in actions - {re.sub(r" \d+$", " 1", move) for move in seen(match, "offered")}:
            with pytest.raises(IllegalMove):
                match.game.check(match.position, action)
