"""Games with secrets away from a server: local matches, records and league openings."""

import pytest

from hexzones.bot import Position
from hexzones.bot.local import play_at_tables
from hexzones.games import Match, Options, new_game
from hexzones.records.exported import replay_record
from hexzones.records.replayed import BadRecord
from hexzones_league.openings import opening
from tests.rig.goofspiel import Goofspiel
from tests.rig.listener import Listener

GOOFSPIEL = Goofspiel(Options())


async def local_games(bots, count):
    return [game async for game in play_at_tables([bots], GOOFSPIEL, count, 60)]


async def test_a_local_bot_hears_of_a_bid_only_when_its_round_is_over(monkeypatch):
    monkeypatch.setattr("hexzones.bot.local_game.kind_of", lambda rules: "goofspiel")
    second = Listener()
    (game,) = await local_games([Listener(), second], 1)
    assert second.heard == [(seat, move if seat else "?") for seat, move in game.moves]
    assert second.told_late == [(ply, 0, game.moves[ply - 1][1]) for ply in range(1, 14, 2)]
    for played, (position, state) in enumerate(second.asked):
        assert position.raw.bids[0][played] == 0 and not any(position.raw.prizes[played + 1 :])
        assert GOOFSPIEL.load(state["position"]) == position.raw
        assert (state["lastMove"]["move"], state["viewer"]) == ("?", 1)
    assert game.record()["movedBy"] == [0, 1] * 7


async def test_no_two_local_games_share_a_deal(monkeypatch):
    monkeypatch.setattr("hexzones.bot.local_game.kind_of", lambda rules: "goofspiel")
    games = await local_games([Listener(), Listener()], 4)
    assert [game.first for game in games] == [0, 1, 0, 1]
    assert len({game.match.seed for game in games}) == 4


def test_a_search_keeps_the_cards_that_it_has_guessed():
    view = Position.start("hearts")
    guess = view.guess()
    assert "?" in view.raw.hands[1] and "?" not in str(guess.raw.hands)
    assert guess.raw.hands[0] == view.raw.hands[0]
    assert guess.after(view.legal[0]).raw.hands[1:] == guess.raw.hands[1:]
    assert len({view.after(view.legal[0]) for _ in range(5)}) == 5


def test_a_printed_view_lists_its_hands():
    view = Position.start("hearts")
    own, *others = str(view).splitlines()
    assert own == f"hand0: {' '.join(view.info['hand'])}"
    assert others == [f"hand{seat}:" + " ?" * 13 for seat in (1, 2, 3)]


def test_a_pair_of_league_games_shares_neither_deal_nor_sealed_moves():
    pair = [opening(GOOFSPIEL, 9, pair_seed="pair", own_seed=own) for own in ("one", "two")]
    assert [each.seed for each in pair] == ["one", "two"] and pair[0].moves != pair[1].moves


def test_a_record_says_which_seat_made_each_move():
    match = Match.start(new_game("hearts"), "seed")
    passes = [match.game.legal(match.view(seat))[0] for seat in (2, 0)]
    record = {"format": "hexzones-record", "version": 1, "kind": "hearts", "seed": "seed"}
    record |= {"moves": passes, "movedBy": [2, 0]}
    assert list(replay_record(record).match.movers) == [1, 3]
    for change, complaint in (
        ({"movedBy": [2, 2]}, "Move 2 .* not the turn of seat 2"),
        ({"movedBy": [2, 9]}, "Move 2 .* not the turn of seat 9"),
        ({"movedBy": [2]}, "2 moves, but movedBy has 1"),
        ({"seed": None, "moves": ["?", "?"]}, "only once play is over"),
    ):
        with pytest.raises(BadRecord, match=complaint):
            replay_record(record | change)
