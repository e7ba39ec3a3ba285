import json

import pytest
from sgfmill import boards, common

from hexzones.games import IllegalMove, UnreadableMove
from tests.games.playing import played, random_game, seen

KO = "b1 c1 a2 d2 b3 c3 c2 b2"


def test_points_are_named_as_in_gtp():
    places = {
        cell["name"]: (cell["x"], cell["y"]) for cell in seen(played("go"), "layout")["cells"]
    }
    assert (places["a1"], places["j9"]) == ((0, 8), (8, 0))
    assert played("go", "T19", size=19).last_move == "t19"
    with pytest.raises(UnreadableMove, match="a1 to j9 with no column i"):
        played("go", "i5")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [("a1 a1", "taken"), ("a2 e5 b1 a1", "no liberty"), (f"{KO} c2", "repeat an earlier board")],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played("go", moves)


def test_a_ko_may_be_retaken_after_a_threat():
    assert seen(played("go", f"{KO} g7 g6 c2"), "info")["captures"] == [1, 1]


def test_a_board_from_further_back_than_a_ko_may_not_come_again():
    """Black gives two stones, and taking one back would leave the board of three moves before."""
    match = played("go", "b1 a2 d1 b2 c2 pass a1 c1")
    assert seen(match, "info")["captures"] == [0, 2]
    assert "b1" not in seen(match, "legal")
    assert "b1" not in match.game.legal(match.game.load(seen(match, "dump")))


def test_two_passes_end_it_with_the_count_that_was_shown():
    walls = " ".join(f"e{row} f{row}" for row in range(1, 10))
    match = played("go", f"{walls} pass")
    info = seen(match, "info")
    assert (info["passed"], info["territory"]["a1"], info["territory"]["j1"]) == (0, 0, 1)
    ended = match.play("pass")
    assert seen(match, "scores") == seen(ended, "scores") == [45, 43.5]
    assert (ended.outcome.winner, seen(ended, "ending")) == (0, "two passes")


@pytest.mark.parametrize(("size", "seed"), [(9, 0), (9, 1), (9, 2), (19, 0)])
def test_captures_and_the_count_agree_with_sgfmill(size, seed):
    board, matches = boards.Board(size), random_game("go", seed, size=size)
    for match in matches[1:]:
        if point := common.move_from_vertex(match.last_move, size):
            board.play(*point, "wb"[match.ply % 2])
    cells, (black, white) = seen(match, "cells"), seen(match, "scores")
    assert {common.format_vertex(at).lower(): c for c, at in board.list_occupied_points()} == {
        name: "bw"[cell["owner"]] for name, cell in cells.items()
    }
    assert black - white == board.area_score() - 7.5
    assert len(json.dumps(seen(match, "dump"))) <= 5 * match.ply
