from dataclasses import replace
from functools import cache
from itertools import count
from math import inf
from random import Random

import pytest

from hexzones.ai import LEVELS, choose, simulator
from hexzones.ai.levels import EFFORTS
from hexzones.games import Options, new_game
from hexzones.games.connect4 import Connect4
from hexzones.games.tictactoe import TicTacToe
from tests.games.playing import played, random_game, seen
from tests.games.test_hexammon import BESIEGERS, HOME, arranged


class NoEvaluation:
    def evaluate(self, position, seat):
        return None


class CountsSteps:
    steps = 0

    def apply(self, position, move, rng):
        self.steps += 1
        return super().apply(position, move, rng)


def variant(game, *mixins):
    return type("Variant", (*mixins, type(game)), {})(game.options)


def best(match, level="hard", game=None, seed=0):
    return choose(game or match.game, match.position, level, rng=Random(seed), seconds=inf)


@pytest.fixture
def ticking(monkeypatch):
    """A clock on which every step takes a millisecond."""
    ticks = count()
    monkeypatch.setattr(simulator, "monotonic", lambda: next(ticks) / 1000)


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("mixins", [(), (NoEvaluation,)], ids=["evaluated", "played out"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("connect4", {}),
        ("dots", {"size": 3}),
        ("othello", {"size": 4}),
        ("hexzones", {"map": "random", "units": 12}),
        ("hexammon", {"players": 4, "rows": 3, "columns": 3, "maxMoves": 12}),
    ],
)
def test_every_level_plays_legal_moves_to_the_end(kind, options, mixins):
    match, rng = played(kind, **options), Random(0)
    game, levels = variant(match.game, *mixins), ("random", *LEVELS)
    while match.turn is not None:
        move = choose(game, match.position, levels[match.ply % 4], rng=rng, seconds=0.3)
        assert move in seen(match, "legal")
        match = match.play(move)


def test_hard_plays_perfectly_in_every_position_of_tic_tac_toe():
    game, rng, open_positions = new_game("tictactoe"), Random(0), []

    @cache
    def value_for_x(position):
        if game.turn(position) is None:
            x, o = game.scores(position)
            return x - o
        open_positions.append(position)
        values = [value_for_x(game.apply(position, move, rng)) for move in game.legal(position)]
        return min(values) if game.turn(position) else max(values)

    assert value_for_x(game.start(rng)) == 0
    assert len(open_positions) == 4520
    for position in open_positions:
        move = choose(game, position, "hard", rng=rng, seconds=inf)
        assert value_for_x(game.apply(position, move, rng)) == value_for_x(position), position


@pytest.mark.parametrize("mixins", [(), (NoEvaluation,)], ids=["evaluated", "played out"])
@pytest.mark.parametrize(("moves", "reply"), [("a g a g a g", "a"), ("b g b g b", "b")])
def test_hard_takes_a_win_and_else_blocks_one(mixins, moves, reply):
    assert best(played("connect4", moves), game=variant(Connect4(Options()), *mixins)) == reply


def test_hard_declines_a_box_when_only_that_wins():
    lines = (
        "d1-d2 b1-b2 b3-c3 a1-a2 b2-c2 a4-b4 a3-b3 c2-d2 c3-c4 c4-d4 "
        "b4-c4 c1-d1 b1-c1 c3-d3 c1-c2 a1-b1 d3-d4 a2-b2"
    )
    match = played("dots", lines, size=4)
    assert match.play("b3-b4").turn == match.turn
    assert best(match) == "a3-a4"


def test_hard_plans_a_siege_over_the_steps_of_its_move():
    match = arranged(HOME | BESIEGERS, {"5.1": 3})
    for _ in range(3):
        match = match.play(best(match))
    assert match.outcome.winner == 0


class Gamble(TicTacToe):
    """One move: `safe` draws, and `bet` wins on a six and else loses."""

    def legal(self, position):
        return ["safe", "bet"] if position == "." * 9 else []

    def apply(self, position, move, rng):
        if move == "safe":
            return "XOXXOOOXX"
        return "XXXOO...." if rng.randrange(6) == 5 else "OOOXX.X.."


@pytest.mark.parametrize("mixins", [(), (NoEvaluation,)], ids=["evaluated", "played out"])
def test_one_lucky_roll_in_the_search_does_not_make_a_bad_bet_good(mixins):
    game = variant(Gamble(Options()), *mixins)
    choices = [choose(game, "." * 9, "medium", rng=Random(seed), seconds=inf) for seed in range(12)]
    assert choices.count("safe") >= 9


def test_the_same_random_state_gives_the_same_move():
    for match in random_game("hexammon", 0, maxMoves=6)[:-1]:
        assert best(match, "medium") == best(match, "medium")


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_stays_within_its_steps(level):
    match = played("othello", "f5 d6 c3 d3 c4 f4")
    game = variant(match.game, CountsSteps)
    for seed in range(3):
        best(match, level, game, seed)
    assert 0 < game.steps <= 3 * EFFORTS[level].steps


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("mixins", [(), (NoEvaluation,)], ids=["evaluated", "played out"])
@pytest.mark.parametrize("seconds", [0, 0.05])
def test_no_step_is_taken_after_the_time_is_up(mixins, seconds):
    match = random_game("hexammon", 0, rows=20, columns=20, players=4, maxMoves=40)[-10]
    game = variant(match.game, CountsSteps, *mixins)
    assert choose(game, match.position, "hard", seconds=seconds) in seen(match, "legal")
    assert game.steps <= seconds * 1000


def test_an_unknown_level_or_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="choose from random, easy, medium, hard"):
        best(played("tictactoe"), "expert")
    with pytest.raises(ValueError, match="over"):
        best(random_game("tictactoe", 0)[-1])


def test_steps_of_equal_luck_get_the_same_dice():
    game = new_game("hexammon", {"steps": "2d6"})
    position = game.start(Random(0))._replace(steps_left=1)
    dice = simulator.Simulator(game, Random(0), steps=1000, seconds=inf)
    moves = [game.legal(position)[0]] * 5
    rolls = [{dice.step(position, move, luck).dice for move in moves} for luck in range(10)]
    assert all(len(seen) == 1 for seen in rolls)
    assert len(set().union(*rolls)) > 3


@pytest.mark.usefixtures("ticking")
def test_hard_goes_on_past_its_steps_while_it_has_time():
    match = played("connect4", "d d")
    game = variant(match.game, CountsSteps)
    choose(game, match.position, "hard", seconds=20)
    assert EFFORTS["hard"].steps < 19_000 < game.steps <= 20_000


def test_hard_mates_in_two_rather_than_stalemate():
    match = played("chess")
    match = replace(match, position=match.game.load(["7k/8/8/5K2/8/8/8/6Q1 w - - 0 1"]))
    for _ in range(3):
        match = match.play(best(match))
    assert seen(match, "ending") == "checkmate"


def test_in_go_the_computer_captures_what_is_dead_and_fills_no_territory():
    walls = " ".join(f"e{row} f{row}" for row in range(1, 10))
    match = played("go", f"{walls} a5 j5 b5 h5 c5 g5 d5 pass")
    assert seen(match, "candidates") == ["pass"]
    match = match.play("a2").play("a1")
    while match.turn is not None:
        match = match.play("pass" if match.turn else best(match, "medium"))
    assert seen(match, "scores") == [45, 43.5]
