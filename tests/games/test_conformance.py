import subprocess
import sys
from random import random

import pytest

from hexzones.games import Options, new_game
from hexzones.games.conformance import ConformanceError, check_game
from hexzones.games.tictactoe import TicTacToe

OPTION_SETS = [
    ("tictactoe", {}, 20),
    ("connect4", {}, 8),
    ("chess", {}, 1),
    ("draughts", {}, 4),
    ("go", {}, 1),
    ("dots", {}, 2),
    ("dots", {"size": 2}, 4),
    ("dots", {"size": 9}, 1),
    ("othello", {}, 3),
    ("othello", {"size": 4}, 20),
    ("othello", {"size": 6, "passes": False}, 4),
    ("othello", {"size": 10}, 1),
    ("hexzones", {}, 10),
    ("hexzones", {"map": "random"}, 4),
    ("hexzones", {"map": "random", "units": 9, "bonus": 0}, 10),
    ("hexzones", {"map": "random", "tiles": 2, "rounds": 1, "units": 1}, 2),
    ("hexzones", {"map": "random", "tiles": 120, "rounds": 60, "units": 360}, 1),
    ("hexammon", {"maxMoves": 30}, 2),
    ("hexammon", {"rows": 3, "columns": 3, "steps": 1, "maxMoves": 100}, 3),
    ("hexammon", {"players": 4, "rows": 3, "columns": 4, "maxMoves": 40}, 6),
    ("hexammon", {"players": 4, "board": "square", "rows": 4, "steps": "2d6", "maxMoves": 16}, 2),
    ("hexammon", {"rows": 20, "columns": 20, "steps": 12, "maxMoves": 4}, 1),
]


@pytest.mark.parametrize(("kind", "options", "games"), OPTION_SETS, ids=str)
def test_a_built_in_game_conforms(kind, options, games):
    check_game(new_game(kind, options), games=games)


FAULTS = {
    "max_plies": {"max_plies": 4},
    "beyond 2\\*\\*53": {"info": lambda self, position: {"mask": 2**60}},
    "info must be JSON": {"info": lambda self, position: {"cells": {1, 2}}},
    "load must restore": {"load": lambda self, dumped: "." * 9},
    "diff must turn": {"diff": lambda self, before, after: {}},
    "must be refused": {"check": lambda self, position, move: None},
    "named in the layout": {"cells": lambda self, position: {"z9": {"owner": 0}}},
    "from -1 to 1": {"evaluate": lambda self, position, seat: 3.0},
    "keeps_turn": {"keeps_turn": lambda self, before, after: True},
    "offered must list": {"offered": lambda self, position: ["a1"]},
    "depend only on rng": {"info": lambda self, position: {"roll": random()}},
    "raised ZeroDivisionError": {"scores": lambda self, position: 1 / 0},
}


@pytest.mark.parametrize("promise", FAULTS)
def test_a_broken_promise_is_named_with_the_seed_that_shows_it(promise):
    faulty = type("Faulty", (TicTacToe,), FAULTS[promise])
    with pytest.raises(ConformanceError, match=f"{promise}.*with seed 'conformance/"):
        check_game(faulty(Options()))


def test_the_suite_needs_no_test_runner():
    code = "import sys, hexzones.games.conformance; sys.exit('pytest' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
