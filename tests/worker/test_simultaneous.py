"""The referee's clocks, with time passed in."""

import pytest

from hexzones.games import Options, new_game
from hexzones.games.clock import TimeControl
from hexzones.games.tictactoe import TicTacToe
from hexzones.protocol import times
from hexzones.protocol.errors import Stale
from hexzones_worker import fair_play, referee, views
from hexzones_worker.log import Log
from hexzones_worker.progress import Header, advance
from hexzones_worker.referee import Step
from hexzones_worker.store import new_event
from hexzones_worker.viewer import Viewer
from tests.rig.goofspiel import Goofspiel

FIRST_MOVE = 5000


class Sitting:
    def __init__(self, rules, first_move=FIRST_MOVE, computers=0):
        users = [f"user{seat}" for seat in range(rules.seats)]
        people = len(users) - computers
        self.header = Header(
            id="game",
            kind="any",
            game=rules,
            seed="seed",
            players=[{"id": user} for user in users],
            seats={user: seat for seat, user in enumerate(users)},
            people=users[:people],
            computers=users[people:],
            control=TimeControl(60_000, 1000),
            audience=None,
            has_views=rules.has_views,
            document={"createdAt": times.now(), "private": False, "league": None},
        )
        self.log, self._first_move = Log(self.header), first_move
        self.store(Step({"type": "start"}))

    @property
    def now(self):
        return self.log.now

    def store(self, step, after=0):
        step = referee.unless_only_computers(self.header, step)
        clocks = referee.with_clocks(self.header, self.now, step, after, self._first_move)
        event = new_event("game", self.now.seq + 1, step.event | clocks)
        self.log.append(event, advance(self.now, event, step.match))
        return self.now

    def play(self, seat, move=None, after=0):
        move = move or self.header.game.legal(self.now.match.view(seat))[0]
        return self.store(referee.play(self.now, seat, move, self.now.match.ply), after)

    def run_out(self):
        clock = self.now.clock
        wait = min(map(clock.remaining, self.now.movers))
        return self.store(referee.out_of_time(self.now, clock), wait).result


def after_one_round():
    game = Sitting(Goofspiel(Options()))
    game.play(0)
    game.play(1)
    return game


def test_movers_share_one_wait_for_their_first_moves():
    game = Sitting(Goofspiel(Options()))
    assert game.play(1, after=2000).clock == ((60_000, 61_000), 3000)
    assert not fair_play.why_no_abort(game.header, game.now)
    assert game.run_out()["reason"] == "aborted"


def test_each_mover_is_charged_until_its_own_move():
    game = after_one_round()
    assert game.play(1, after=2000).clock == ((59_000, 60_000), None)
    assert game.play(0, after=3000).clock == ((57_000, 60_000), None)


def test_the_mover_with_the_least_time_loses_and_two_at_once_draw():
    assert after_one_round().run_out() == {"winner": None, "ranks": [1, 1], "reason": "timeout"}
    game = after_one_round()
    game.play(0)
    game.play(1, after=1)
    assert game.run_out()["winner"] == 0


def test_seats_that_run_out_together_leave_a_larger_game_one_by_one():
    game = Sitting(new_game("hearts"), first_move=None)
    game.play(0)
    game.play(2)
    assert game.run_out() is None and game.run_out() is None
    assert (game.now.playing, game.now.clock.left) == ([0, 2], (61_000, 0, 61_000, 0))


def test_only_a_seat_that_has_moved_may_claim_in_a_round():
    game = after_one_round()
    game.store(Step({"type": "status", "online": [False, True]}))
    assert "claim" not in fair_play.allowed(game.header, game.now)[1]
    assert "claim" in fair_play.allowed(game.header, game.play(1))[1]


def test_a_move_meant_for_the_last_round_is_stale_in_this_one():
    game = after_one_round()
    with pytest.raises(Stale):
        referee.play(game.now, 0, "7", 1)
    assert [game.log.answer(seat, ply) for seat in (0, 1) for ply in (0, 1)] == [0, None, 1, 1]


def test_a_seat_that_cannot_win_draws_when_its_opponent_runs_out_of_time():
    class Lopsided(TicTacToe):
        def can_win_on_time(self, position, seat):
            return seat == 0

    game = Sitting(Lopsided(Options()), first_move=None)
    assert game.run_out() == {"winner": None, "ranks": [1, 1], "reason": "timeout"}
    game = Sitting(Lopsided(Options()), first_move=None)
    game.play(0)
    assert game.run_out()["winner"] == 0


def test_the_history_shows_the_cards_that_a_leaving_seat_played():
    game, viewer = Sitting(new_game("hearts")), Viewer(0)
    rules = game.header.game
    cells = dict(rules.cells(viewer.position(game.now)))
    for seat in (0, 1, 2):
        game.play(seat)
    game.store(referee.resign(game.now, 3))
    game.play(game.now.turn)
    for row in views.moves(game.log, 0, viewer, detailed=False):
        cells |= row["diff"]
    shown = {name: cell for name, cell in cells.items() if cell}
    assert shown == rules.cells(viewer.position(game.now))


def test_computers_that_are_left_alone_are_placed_by_the_games_own_order_of_scores():
    game = Sitting(new_game("hearts"), computers=3)
    while len(set(scores := game.header.game.scores(game.now.match.position)[1:])) < 2:
        game.play(game.now.turn)
    ranks = game.store(referee.resign(game.now, 0)).result["ranks"]
    assert ranks[1 + scores.index(min(scores))] == 1


def updates(game):
    """Of the last move: a watcher's, and each seat's."""
    before, after = game.log.last_move
    event = game.log.events[-1]
    return [views.update(game.header, before, event, after, 1, Viewer(s)) for s in (None, 0, 1)]


def test_a_bid_is_revealed_by_the_one_that_ends_its_round():
    game = Sitting(Goofspiel(Options()))
    game.play(1, "4")
    assert [update["move"] for update in updates(game)] == ["?", "?", "4"]
    game.play(0, "6")
    revealed = [{"ply": 1, "move": "4"}]
    assert [update.get("revealed") for update in updates(game)] == [revealed, revealed, None]
    assert game.now.sealed == ()


def test_movers_have_their_own_turn_and_moves_in_a_game_without_secrets_too():
    game = Sitting(type("Open", (Goofspiel,), {"has_secrets": False})(Options()))
    game.play(0, "1")
    game.play(1, "7")
    own = [(update["viewer"], update["turn"], update["legal"][0]) for update in updates(game)]
    assert own == [(None, 0, "2"), (0, 0, "2"), (1, 1, "1")]


def test_an_ordinary_game_has_one_update_for_all():
    game = Sitting(new_game("tictactoe"))
    game.play(0)
    watcher, *seats = updates(game)
    assert seats == [watcher, watcher] and not {"viewer", "turnSince", "name"} & watcher.keys()
