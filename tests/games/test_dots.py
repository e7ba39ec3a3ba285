import pytest

from hexzones.games import IllegalMove, UnreadableMove
from tests.games.playing import played, random_game, seen


def test_closing_a_box_takes_it_and_keeps_the_turn():
    before = played("dots", "a1-b1 a1-a2 b1-b2")
    after = before.play("a2-b2")
    assert after.game.diff(before.position, after.position) == {
        "a2-b2": {"owner": 1, "closed": 1},
        "a1-b2": {"owner": 1},
    }
    assert after.turn == 1
    assert after.game.keeps_turn(before.position, after.position)


def test_one_line_can_close_two_boxes():
    match = played("dots", "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 b1-b2")
    assert seen(match, "cells")["b1-b2"] == {"owner": 0, "closed": 2}
    assert (seen(match, "scores"), match.turn) == ([2, 0], 0)


@pytest.mark.parametrize("text", ["B1-A1", "a1 b1", "a1b1", " a1 - b1 "])
def test_a_line_may_be_written_from_either_end(text):
    assert played("dots", [text]).last_move == "a1-b1"


@pytest.mark.parametrize("text", ["a1-b2", "a1-c1", "a1-a1", "f1-g1", "a1"])
def test_only_neighbouring_dots_can_be_joined(text):
    with pytest.raises(UnreadableMove, match="neighbouring dots"):
        played("dots", [text])


def test_a_line_is_drawn_once():
    with pytest.raises(IllegalMove, match="already drawn"):
        played("dots", "a1-b1 b1-a1")


@pytest.mark.parametrize("seed", range(5))
def test_sixty_lines_share_out_twenty_five_boxes(seed):
    end = random_game("dots", seed)[-1]
    assert (end.ply, sum(seen(end, "scores"))) == (60, 25)
