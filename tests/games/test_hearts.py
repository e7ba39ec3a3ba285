from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from hexzones.games import HIDDEN, IllegalMove, Match, Played, UnreadableMove, new_game
from hexzones.games.appearance import CardTable, Pile
from hexzones.games.cards import DECK, deal_unseen, in_order
from hexzones.games.conformance import check_game

GAME = new_game("hearts", {"deals": 1})
SUIT = {suit: " ".join(card for card in DECK if card[1] == suit) for suit in "cdsh"}


def dealt(*hands, game=GAME, sheet=()):
    """A match after the pass. The hands that are given whole are kept, and the rest filled up."""
    hands = [hand.split() for hand in hands]
    rest = [card for card in DECK if not any(card in hand for hand in hands)]
    hands = tuple(in_order(hand + [rest.pop() for _ in range(13 - len(hand))]) for hand in hands)
    position = game.start(Random(0))._replace(
        hands=hands,
        passes=tuple(hands[(seat + 1) % 4][:3] for seat in range(4)),
        seat=next(seat for seat in range(4) if "2c" in hands[seat]),
        sheet=sheet,
    )
    return Match(game, "seed", position)


def played(match, moves):
    for move in moves.split():
        match = match.play(move)
    return match


def random_game(game, seed):
    rng, match = Random(seed), Match.start(game, str(seed))
    yield match
    while match.turn is not None:
        seat = rng.choice(match.movers)
        match = match.play(rng.choice(game.legal(match.view(seat))), seat)
        yield match


def hand(match, seat):
    return match.game.info(match.view(seat))["hand"]


def test_hearts_conforms():
    check_game(new_game("hearts", {"deals": 2}), games=2)


def test_passes_go_left_right_across_and_then_nowhere():
    game, offsets = new_game("hearts", {"deals": 5}), {}
    matches = list(random_game(game, 1))
    for before, after in pairwise(matches):
        info = game.info(before.position)
        if info["passing"] and not game.info(after.position)["passing"]:
            given = set(after.position.passes[0])
            taker = next(seat for seat in range(4) if given <= set(hand(after, seat)))
            offsets[info["deal"]] = (info["passing"], taker)
    assert offsets == {1: ("left", 1), 2: ("right", 3), 3: ("across", 2), 5: ("left", 1)}
    assert matches[-1].ply == 5 * 52 + 4 * 4


def test_all_four_may_pass_in_any_order_and_then_the_two_of_clubs_leads():
    match = Match.start(GAME, "seed")
    for seat in (2, 0, 3, 1):
        assert seat in match.movers
        match = match.play(" ".join(hand(match, seat)[:3]), seat)
        assert not match.position.passing or seat not in match.movers
    assert GAME.legal(match.view(match.turn)) == ["2c"]
    assert [len(hand(match, seat)) for seat in range(4)] == [13] * 4


@pytest.mark.parametrize("typed", ["QS 2c Th", " th,qs, 2C\n", "10♥ Q♠ 2♣"])
def test_a_pass_is_read_in_any_order_and_spelling(typed):
    assert GAME.parse_move(typed) == "2c qs th"
    assert GAME.name_move(None, "2c qs th") == "2♣ Q♠ 10♥"


@pytest.mark.parametrize("typed", ["", "1c", "2x", "2c 3c", "2c 2c 3c", "2c 3c 4c 5c", "?"])
def test_what_is_neither_a_card_nor_a_pass_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        GAME.parse_move(typed)


NO_CLUBS = "2d 3d 4d 5d 6d 7d 8d 9d td jd qd qs 2h"


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "ac", "two of clubs leads"),
        ("", "2c ac 3h", "Play one card"),
        ("", "qs", "do not hold the queen of spades"),
        ("2c", "qs", "No points"),
        ("2c", "2h", "No points"),
        ("2c 2d", "kd", "follow suit with one of your clubs"),
        ("2c 2d kc 3c", "4h", "cannot lead a heart"),
    ],
)
def test_a_refusal_names_the_rule(before, move, reason):
    match = played(dealt("2c ac 3h", NO_CLUBS, "kc kd 4h", "3c"), before)
    with pytest.raises(IllegalMove, match=reason):
        match.play(move)


def test_a_card_cannot_be_played_before_the_pass():
    match = Match.start(GAME, "seed")
    with pytest.raises(IllegalMove, match="Pass three cards"):
        match.play(hand(match, 0)[0])


def test_a_hand_of_nothing_but_points_may_play_them_to_the_first_trick():
    match = dealt(SUIT["c"], SUIT["h"], SUIT["d"], SUIT["s"]).play("2c")
    assert len(GAME.legal(match.position)) == 13


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_its_points():
    match = dealt("2c 4c ac", NO_CLUBS, "kc 5c", "3c 6c")
    match = played(match, "2c qd kc 3c 5c 6c ac qs")
    assert (match.turn, GAME.scores(match.position)) == (0, [13, 0, 0, 0])
    assert not GAME.info(match.position)["heartsBroken"]


def test_shooting_the_moon_gives_the_others_26():
    match = dealt(SUIT["c"], SUIT["h"], SUIT["d"], SUIT["s"])
    while match.turn is not None:
        match = match.play(GAME.legal(match.position)[0])
    assert GAME.scores(match.position) == [0, 26, 26, 26]
    assert match.outcome.ranks == (1, 2, 2, 2)


def test_the_game_ends_with_the_deal_that_reaches_100_and_the_lowest_wins():
    game = new_game("hearts")
    *_, last = random_game(game, 2)
    scores, sheet = game.scores(last.position), last.position.sheet
    assert max(scores) >= 100 > max(map(sum, zip(*sheet[:-1], strict=True)))
    assert {sum(points) for points in sheet} <= {26, 78}
    assert last.outcome.ranks[scores.index(min(scores))] == 1
    assert game.ending(last.position) == "100 points were reached"


def test_a_view_names_only_cards_that_its_viewer_has_seen():
    seen = {viewer: set() for viewer in (0, 1, 2, 3, None)}
    for match in random_game(GAME, 3):
        for viewer, cards in seen.items():
            cards.update(card for _, card in match.position.plays)
            cards.update(() if viewer is None else match.position.hands[viewer])
            view = match.view(viewer)
            shown = repr([GAME.dump(view), GAME.cells(view), GAME.info(view), GAME.legal(view)])
            assert {card for card in DECK if f"'{card}'" in shown} <= cards


def test_a_pass_is_shown_to_its_receiver_once_all_have_passed():
    start = match = Match.start(GAME, "seed")
    move = GAME.legal(start.position)[0]

    def knowers():
        first = Played(start.position, 0, move)
        viewers = (0, 1, 2, 3, None)
        return [v for v in viewers if GAME.observe_move(first, v, match.position) != HIDDEN]

    for _ in range(3):
        match = match.play(GAME.legal(match.position)[0])
        assert knowers() == [0]
    match = match.play(GAME.legal(match.position)[0])
    assert knowers() == [0, 1]
    assert " ".join(GAME.info(match.view(1))["received"]) == move


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_is_a_deal_in_which_all_that_the_viewer_saw_could_have_happened(seed):
    rng = Random(seed)
    for match in random_game(GAME, seed):
        viewer = rng.choice([0, 1, 2, 3, None])
        view = match.view(viewer)
        guess = GAME.sample(view, viewer, rng)
        assert GAME.observe(guess, viewer) == view
        if guess.passing:
            assert in_order(sum(guess.hands + guess.passes, ())) == DECK
        elif match.turn is not None:
            hands = [
                " ".join([*guess.hands[seat], *(card for s, card in guess.plays if s == seat)])
                for seat in range(4)
            ]
            assert all(card in hands[(s + 1) % 4] for s in range(4) for card in guess.passes[s])
            again = played(dealt(*hands), " ".join(card for _, card in guess.plays))
            assert (again.position.hands, again.turn) == (guess.hands, match.turn)


def test_unseen_cards_are_dealt_within_tight_limits_and_evenly():
    piles, rng = [[HIDDEN], [HIDDEN], [HIDDEN], ["ah", HIDDEN]], Random(0)
    unseen = {"2c": {0, 1}, "3c": {1, 2}, "4c": {1, 2}, "5c": None}
    deals = Counter(deal_unseen(piles, unseen, rng) for _ in range(200))
    assert {(deal[0], deal[3]) for deal in deals} == {(("2c",), ("5c", "ah"))}
    assert len(deals) == 2 and min(deals.values()) > 70


def test_the_game_goes_on_without_a_seat_that_leaves_and_ranks_it_last():
    match = Match.start(GAME, "seed").drop(2)
    assert match.movers == [0, 1, 3]
    while match.turn is not None:
        assert match.turn != 2
        match = match.play(GAME.legal(match.position)[-1])
    assert match.ply == 3 * 14
    assert match.outcome.ranks[2] == 4


def test_the_last_seat_left_wins():
    assert Match.start(GAME, "seed").drop(0).drop(3).drop(1).outcome.ranks == (4, 2, 1, 3)


@pytest.mark.parametrize(
    ("piles", "fault"),
    [({"hand0": Pile("Won")}, "a cell of its own"), ({"won": Pile("Won", seat=2)}, "has no hand")],
)
def test_a_card_table_that_cannot_be_drawn_is_refused_with_the_reason(piles, fault):
    with pytest.raises(ValueError, match=fault):
        CardTable(hands=["hand0", "hand1"], piles=piles)
