import csv
import re
from random import Random

import pytest

from bench.perft import perft
from hexzones.games import IllegalMove, UnreadableMove, new_game
from tests.games.playing import ground_truth, played, random_game, seen

BLACK_IS_STUCK = "d3 c3 b3 b2 f5 a3 a1 c1"


def test_perft_to_depth_seven():
    game, rng = new_game("othello"), Random()
    counts = [perft(game, game.start(rng), depth, rng) for depth in range(1, 8)]
    assert counts == [4, 12, 56, 244, 1396, 8200, 55092]


def test_black_starts_on_d5_and_e4():
    black, white = {"owner": 0}, {"owner": 1}
    assert seen(played("othello"), "cells") == {"d5": black, "e4": black, "d4": white, "e5": white}


def test_tournament_games_end_on_their_recorded_boards():
    rows = list(csv.DictReader(ground_truth("othello_games.tsv"), delimiter="\t"))
    assert rows
    for row in rows:
        match, passes = played("othello"), 0
        for move in re.findall("..", row["moves"]):
            match = match.play(move)
            passes += seen(match, "info")["passed"] is not None
        marks = {name: "XO"[cell["owner"]] for name, cell in seen(match, "cells").items()}
        board = "".join(marks.get(x + y, ".") for y in "12345678" for x in "abcdefgh")
        assert board == re.sub("[^XO]", ".", row["final_board"])
        assert seen(match, "scores") == [int(row["black_discs"]), int(row["white_discs"])]
        assert (match.turn, passes) == (None, int(row["passes"]))


def test_a_stuck_player_is_passed_without_a_ply():
    match = played("othello", BLACK_IS_STUCK)
    assert (match.ply, match.turn, seen(match, "info")) == (8, 1, {"passed": 0})


def test_without_passes_the_game_ends_when_the_mover_is_stuck():
    assert played("othello", BLACK_IS_STUCK, passes=False).turn is None


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        ("d4", IllegalMove, "d4 is taken"),
        ("a1", IllegalMove, "would flip nothing"),
        ("i1", UnreadableMove, "a1 to h8"),
    ],
)
def test_a_refusal_says_why(move, error, reason):
    with pytest.raises(error, match=reason):
        played("othello", [move])


def flips_by_walking(owners, name, seat):
    flipped = set()
    for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
        ray = [f"{chr(ord(name[0]) + n * dx)}{int(name[1:]) + n * dy}" for n in range(1, 11)]
        end = next(n for n, square in enumerate(ray) if owners.get(square) != 1 - seat)
        if owners.get(ray[end]) == seat:
            flipped.update(ray[:end])
    return flipped


@pytest.mark.parametrize("size", [4, 6, 10])
def test_other_sizes_flip_what_walking_the_board_would(size):
    for match in random_game("othello", size, size=size)[:-1]:
        owners = {name: cell["owner"] for name, cell in seen(match, "cells").items()}
        free = {cell["name"] for cell in seen(match, "layout")["cells"]} - owners.keys()
        walked = {name: flips_by_walking(owners, name, match.turn) for name in free}
        assert {name: flips | {name} for name, flips in walked.items() if flips} == {
            move: set(match.game.diff(match.position, match.play(move).position))
            for move in seen(match, "legal")
        }
