from itertools import pairwise

import pytest

from hexzones.games import IllegalMove
from tests.games.playing import played, random_game, seen

LINES = [
    {f"{chr(ord('a') + x + n * dx)}{y + n * dy}" for n in range(4)}
    for x in range(7)
    for y in range(1, 7)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
]


def test_a_disc_falls_to_the_lowest_free_slot():
    assert seen(played("connect4", "d d"), "cells") == {"d6": {"owner": 0}, "d5": {"owner": 1}}


def test_a_full_column_is_refused():
    with pytest.raises(IllegalMove, match="Column a is full"):
        played("connect4", ["a"] * 7)


def test_a_full_board_without_four_is_a_draw():
    match = played("connect4", list("ddacfefgeccddffcceddbbcbffaeaeeggggabagabb"))
    assert (match.ply, match.outcome.ranks) == (42, (1, 1))


@pytest.mark.parametrize("seed", range(25))
def test_the_game_is_won_exactly_when_four_are_in_a_row(seed):
    matches = random_game("connect4", seed)
    for before, match in pairwise(matches):
        discs = {
            name for name, cell in seen(match, "cells").items() if cell["owner"] == before.turn
        }
        winning = set().union(*(line for line in LINES if line <= discs))
        assert set(seen(match, "info")["line"] or ()) == winning
        assert (match.outcome and match.outcome.winner) == (before.turn if winning else None)


def test_every_move_is_a_cell_that_can_be_clicked():
    match = played("connect4")
    assert set(seen(match, "legal")) <= {cell["name"] for cell in seen(match, "layout")["cells"]}
