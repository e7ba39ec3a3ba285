from collections import Counter
from functools import cache
from random import Random

import pytest

from hexzones.games import IllegalMove, new_game
from tests.games.playing import played, seen


def test_there_are_255168_games_and_5478_positions():
    game, rng = new_game("tictactoe"), Random()

    @cache
    def winners(position):
        if outcome := game.outcome(position):
            return Counter([outcome.winner])
        after = (game.apply(position, move, rng) for move in game.legal(position))
        return sum(map(winners, after), Counter())

    assert winners(game.start(rng)) == {0: 131_184, 1: 77_904, None: 46_080}
    assert winners.cache_info().currsize == 5478


def test_info_names_the_winning_line():
    match = played("tictactoe", "c1 a1 b2 b1")
    assert seen(match, "info") == {"line": None}
    assert seen(match.play("a3"), "info") == {"line": ["c1", "b2", "a3"]}


def test_a_marked_square_is_refused():
    with pytest.raises(IllegalMove, match="b2 is taken"):
        played("tictactoe", "b2 B2")
