import json
from random import Random

import pytest

from hexzones.ai import choose
from hexzones.games import HIDDEN, Match, Options, Played
from hexzones.games.conformance import check_game
from hexzones.games.spiel import spiel_game


def rules(name):
    return spiel_game(name)(Options())


@pytest.mark.parametrize(
    "name", ["tic_tac_toe", "einstein_wurfelt_nicht", "matching_pennies_3p", "leduc_poker"]
)
def test_each_sort_of_game_conforms_and_has_a_computer(name):
    game = rules(name)
    check_game(game, games=2)
    match = Match.start(game, "seed")
    view = game.load(json.loads(json.dumps(game.dump(match.view(match.turn)))))
    assert choose(game, view, "medium", seconds=0.05) in game.legal(match.position)


def test_a_watcher_of_kuhn_poker_learns_no_card_and_a_player_only_their_own():
    game = rules("kuhn_poker")
    matches = (Match.start(game, str(number)) for number in range(50))
    deals = {tuple(match.position.state.history()): match for match in matches}
    assert len(deals) == 6

    def views(viewer):
        return {json.dumps(game.dump(match.view(viewer))) for match in deals.values()}

    assert [len(views(viewer)) for viewer in (None, 0, 1)] == [1, 3, 3]
    guesses = (game.sample(deals[0, 1].view(0), 0, Random(n)) for n in range(20))
    assert {tuple(guess.state.history()) for guess in guesses} == {(0, 1), (0, 2)}


def test_a_move_made_at_once_is_sealed_until_the_round_ends():
    start = Match.start(rules("matrix_rps"), "seed")
    sealed, played = start.play("Paper", seat=1), Played(start.position, 1, "paper")
    assert (start.movers, sealed.movers) == ([0, 1], [0])
    assert start.game.observe_move(played, 0, sealed.position) == HIDDEN
    over = sealed.play("rock")
    assert start.game.observe_move(played, 0, over.position) == "paper"
    assert over.outcome.winner == 1


def test_names_that_differ_only_in_case_are_two_moves():
    match = Match.start(rules("chess"), "seed")
    for move in ("b3", "c5", "e3", "c4"):
        match = match.play(move)
    assert len([move for move in match.game.legal(match.position) if "bxc4 #" in move]) == 2


@pytest.mark.parametrize(
    ("name", "fault"),
    [("kuhn_pokr", "Did you mean kuhn_poker"), ("negotiation", "draws its own chance")],
)
def test_what_cannot_be_served_says_why(name, fault):
    with pytest.raises(ValueError, match=fault):
        spiel_game(name)
