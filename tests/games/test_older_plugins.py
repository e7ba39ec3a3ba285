"""A plug-in may have used the name of an optional member for something of its own."""

from random import Random

import pytest

from hexzones.ai import choose
from hexzones.games import Options, registry
from hexzones.games.conformance import check_game
from hexzones.games.tictactoe import TicTacToe
from hexzones_bots.draws import accepts_draw
from hexzones_worker import catalog
from tests.worker.test_simultaneous import Sitting, updates

NAMES = "tagline appearance ending name_move can_win merits lowest_wins movers sample observe"
NAMES += " observe_move"


def with_fields():
    def __init__(self, options, **more):
        TicTacToe.__init__(self, options, **more)
        for name in NAMES.split():
            setattr(self, name, [3, 4])

    return {"__init__": __init__}


def with_each(member):
    return dict.fromkeys(NAMES.split(), member)


@pytest.fixture(
    params=[
        with_fields(),
        with_each({"x": 1}),
        with_each(lambda self: 1 / 0),
        with_each(lambda self, position: [3, 4]),
        with_each(lambda self, position, seat: False),
    ],
    ids=["fields", "constants", "no arguments", "one argument", "two arguments"],
)
def game(request):
    return registry._tried(type("Older", (TicTacToe,), request.param))(Options())


def test_it_is_listed_and_conforms(game, monkeypatch):
    monkeypatch.setattr(catalog, "new_game", lambda kind: game)
    entry = catalog._entry("older")
    assert (entry["tagline"], entry["thumbnail"]) == ("", None)
    check_game(game, games=1)


def test_it_is_refereed_as_before(game):
    assert Sitting(game, first_move=None).run_out()["winner"] == 1
    sitting = Sitting(game)
    for move in ["a1", "a2", "b1", "b2", "c1"]:
        sitting.play(sitting.now.turn, move)
    assert sitting.now.result == {"winner": 0, "ranks": [1, 2], "reason": "rules"}
    assert not {"viewer", "name"} & updates(sitting)[0].keys()


def test_the_computer_plays_it(game):
    assert choose(game, "XX.OO....", "hard", rng=Random(0)) == "c1"
    assert not accepts_draw(game, "XX.OO....", 0, 1)
