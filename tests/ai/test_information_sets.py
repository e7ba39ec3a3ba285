from math import inf
from random import Random

import pytest

from hexzones.ai import LEVELS, choose
from hexzones.ai.levels import EFFORTS
from hexzones.games import HIDDEN, Match, Options, new_game
from hexzones.games.hearts import Hearts
from tests.games.test_hearts import GAME, dealt, played, random_game
from tests.rig.goofspiel import Goofspiel


@pytest.fixture
def brief(monkeypatch):
    for level in LEVELS:
        monkeypatch.setitem(EFFORTS, level, EFFORTS[level]._replace(playout_steps=300))


def best(game, position, level="medium", seed=0):
    return choose(game, position, level, rng=Random(seed), seconds=inf)


@pytest.mark.usefixtures("brief")
@pytest.mark.parametrize("game", [GAME, Goofspiel(Options())], ids=lambda g: g.title)
def test_every_level_plays_from_its_view_to_the_end(game):
    match, rng = Match.start(game, "seed"), Random(0)
    while match.turn is not None:
        seat, level = rng.choice(match.movers), rng.choice(["random", *LEVELS])
        match = match.play(best(game, match.view(seat), level), seat)
    assert match.ply == game.max_plies


@pytest.mark.usefixtures("brief")
@pytest.mark.parametrize("level", LEVELS)
def test_the_choice_is_the_same_wherever_the_hidden_cards_are(level):
    for match in list(random_game(GAME, 5))[:-1:4]:
        view = match.view(match.turn)
        positions = (view, match.position, GAME.sample(view, match.turn, Random(1)))
        assert len({best(GAME, position, level, match.ply) for position in positions}) == 1


@pytest.mark.usefixtures("brief")
def test_a_whole_position_is_only_ever_observed():
    match = list(random_game(GAME, 5))[5]
    views = []

    class Watched(Hearts):
        def sample(self, view, viewer, rng):
            views.append(view)
            return super().sample(view, viewer, rng)

        def legal(self, position):
            assert position.hands != match.position.hands
            return super().legal(position)

    best(Watched(GAME.options), match.position, "hard")
    assert set(views) == {match.view(match.turn)}
    assert sum(HIDDEN in hand for hand in views[0].hands) == 3


def test_it_ducks_a_trick_that_holds_the_queen_of_spades():
    hand = "2c 5c 6c 2d 3d 4d 5d 6d 3s as 2h 3h 4h"
    match = dealt(hand, "ac 4s", "3c qs", "4c 5s", game=new_game("hearts"))
    match = played(match, "2c ac 3c 4c 4s qs 5s")
    assert best(match.game, match.view(0)) == "3s"


def test_a_sealed_bid_wins_the_prize_that_decides_the_game():
    game = Goofspiel(Options())
    bids = ((2, 3, 4, 5, 6), (2, 3, 4, 5, 7))
    position = game.start(Random(0))._replace(prizes=(2, 3, 4, 5, 6, 7, 1), bids=bids)
    assert {best(game, game.observe(position, 0), seed=seed) for seed in range(3)} == {"7"}
