from random import Random

import pytest

from bench.perft import KNOWN, perft
from hexzones.games import IllegalMove, Match, new_game
from hexzones.games.draughts import _INDEX
from tests.games.playing import played, seen


def arranged(black, white, moves=""):
    """A square in capitals holds a king."""

    def mask(names):
        return sum(1 << _INDEX[name.lower()] for name in names)

    game, kings = new_game("draughts"), filter(str.isupper, f"{black} {white}".split())
    position = game.load([mask(black.split()), mask(white.split()), mask(kings), 0, []])
    match = Match(game, "test", position)
    for move in moves.split():
        match = match.play(move)
    return match


def test_the_counts_of_move_sequences_are_the_known_ones():
    match = played("draughts")
    counts = [perft(match.game, match.position, depth, Random()) for depth in range(1, 7)]
    assert tuple(counts) == KNOWN["draughts"][:6]


def test_a_whole_multi_jump_is_one_move_and_is_compulsory():
    match = arranged("c3 g1", "d4 f6")
    assert seen(match, "legal") == ("c3-e5-g7",)
    assert match.game.name_move(match.position, "c3-e5-g7") == "c3xe5xg7"
    for move, reason in (("g1-h2", "must jump"), ("c3-e5", "go on"), ("d4-e3", "no piece")):
        with pytest.raises(IllegalMove, match=reason):
            match.play(move)
    match = match.play("C3xE5xG7")
    assert (match.outcome.winner, seen(match, "ending")) == (0, "all pieces taken")


def test_a_man_that_is_crowned_stops():
    match = arranged("b6", "c7 e7", "b6-d8")
    assert seen(match, "cells")["d8"] == {"owner": 0, "piece": "king"}


def test_a_king_may_jump_round_to_its_own_square():
    match = arranged("E1", "d2 d4 f4 f2 h8", "e1-c3-e5-g3-e1")
    assert {name: cell["piece"] for name, cell in seen(match, "cells").items()} == {
        "e1": "king",
        "h8": "man",
    }


def test_a_player_who_is_blocked_loses():
    match = arranged("a1 c1 g1", "h2", "a1-b2")
    assert (match.outcome.winner, seen(match, "ending")) == (0, "no move left")


def test_the_third_repetition_is_a_draw():
    match = arranged("A1", "H8", "a1-b2 h8-g7 b2-a1 g7-h8 " * 2)
    assert (match.outcome.ranks, seen(match, "ending")) == ((1, 1), "threefold repetition")


def test_forty_quiet_moves_each_are_a_draw():
    black = ["b2", "c3", "d4", "e3", "d2", "c1"]
    white = ["b6", "c7", "d8", "e7", "f8", "g7", "h6", "g5", "f6", "e7", "d6", "c7", "b8", "a7"]
    match = arranged("B2", "B6")
    for turn in range(40):
        for tour in (black, white):
            match = match.play(f"{tour[turn % len(tour)]}-{tour[(turn + 1) % len(tour)]}")
    assert (match.outcome.ranks, seen(match, "ending")) == ((1, 1), "forty-move rule")
