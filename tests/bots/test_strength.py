"""Which bot is better: the statistics against seeded simulations, and what a match prints."""

import json
import os
import pty
import subprocess
from collections import Counter
from contextlib import suppress
from math import log, log10, sqrt
from pathlib import Path
from random import Random

import pytest

from hexzones.bot import elo
from hexzones.records import replay_file
from tests.bots.commands import run, write
from tests.rig.server import HEXZONES

pytestmark = pytest.mark.usefixtures("in_a_folder")

FIRST_MOVE = "def move(p):\n    return p.legal[0]"


def sample(rng, gain, draws, bias):
    """One game, or if openings favour a side by `bias`, a pair."""
    scores = []
    for edge in (bias, -bias) if bias else (0,):
        win = elo.expected_score(gain) + edge - draws / 2
        scores.append(rng.choices((1, 0.5, 0), (win, draws, 1 - win - draws))[0])
    return tuple(scores)


def test_a_long_match_gets_the_mean_and_its_standard_errors():
    found = elo.estimate({(1,): 4000, (0.5,): 3000, (0,): 3000})
    error = 1.96 * sqrt((0.4 * 0.45**2 + 0.3 * 0.05**2 + 0.3 * 0.55**2) / 10_000)
    expected = [-400 * log10(1 / score - 1) for score in (0.55, 0.55 - error, 0.55 + error)]
    assert found == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("count", "gain", "draws", "bias"),
    [(10, 0, 0, 0), (10, 300, 0.1, 0), (100, 40, 0.5, 0), (10, 50, 0.1, 0.2), (50, 20, 0.1, 0.35)],
)
def test_the_interval_holds_the_truth_19_times_in_20(count, gain, draws, bias):
    rng, held = Random(1), 0
    for _ in range(1000):
        found = elo.estimate(Counter(sample(rng, gain, draws, bias) for _ in range(count)))
        held += (found.low or -1e9) <= gain <= (1e9 if found.high is None else found.high)
    assert 925 <= held <= 992  # Ten games have so few results that the nearest share is 97.9%.


def test_pairs_take_the_openings_luck_out_of_the_interval():
    pairs = elo.estimate({(1, 0): 80, (1, 1): 15, (0, 0): 5})
    games = elo.estimate({(1,): 110, (0,): 90})
    assert pairs.elo == games.elo
    assert games.low < 0 < pairs.low


def test_a_clean_sweep_has_one_bound_and_all_draws_leave_some_doubt():
    assert elo.estimate({(1,): 10}) == (None, pytest.approx(400 * log10(10 / 1.96**2), 1e-3), None)
    middle, low, high = elo.estimate({(0.5,): 10})
    assert low < middle == 0 < high


def test_without_draws_the_ratio_is_walds():
    better = elo.expected_score(50)
    assert elo.log_likelihood_ratio({(1,): 30, (0,): 20}, 50) == pytest.approx(
        30 * log(better / 0.5) + 20 * log((1 - better) / 0.5)
    )


@pytest.mark.parametrize(("gain", "wrong"), [(0, "better"), (100, "not better")])
@pytest.mark.parametrize(("draws", "bias"), [(0.4, 0), (0.1, 0.25)])
def test_the_sequential_test_errs_once_in_20_at_most(gain, wrong, draws, bias):
    rng, errors = Random(1), 0
    for _ in range(150):
        samples = Counter()
        while not (found := elo.verdict(elo.log_likelihood_ratio(samples, 100))):
            samples[sample(rng, gain, draws, bias)] += 1
        errors += found == wrong
    assert errors <= 13  # 7.5 are expected at most, with a deviation of 2.7.


def test_json_is_all_that_is_on_standard_output_and_the_records_replay():
    source = "def move(p):\n    print('Hmm')\n    return p.legal[0]"
    flags = "--games", 7, "--jobs", 2, "--random-moves", 3, "--save", "games.jsonl", "--json"
    done = run("mine.py", "--kind", "hexzones", *flags, source=source)
    result, games = json.loads(done.stdout), list(replay_file(Path("games.jsonl").read_bytes()))
    assert [game.players[0] for game in games] == (["mine", "random"] * 4)[:7]
    won = Counter(g.outcome.winner is not None and g.players[g.outcome.winner] for g in games)
    assert [result[key] for key in ("wins", "draws", "losses")] == [
        won[name] for name in ("mine", False, "random")
    ]
    assert {"elo", "eloLow", "eloHigh"} <= result.keys() and "Hmm" in done.stderr


def test_a_fault_is_named_in_the_json_and_its_game_is_saved():
    done = run("mine.py", "--json", "--save", "games", source="def move(p): ...")
    result, [game] = json.loads(done.stdout), replay_file(Path("games").read_bytes())
    assert (done.exit_code, result["fault"]) == (1, {"bot": "mine", "kind": "illegal"})
    assert (result["losses"], result["elo"], game.outcome.winner) == (1, None, 1)


def test_jobs_play_at_the_same_time():
    meets = """
import os, time
def move(p):
    open(f"{os.getpid()}.here", "w").close()
    while sum(name.endswith(".here") for name in os.listdir()) < 2: time.sleep(0.01)
    return p.legal[0]
"""
    done = run("mine.py", "--kind", "tictactoe", "--games", 2, "--jobs", 2, source=meets)
    assert done.exit_code == 0


@pytest.mark.parametrize("flags", [[], ["--sprt"]])
def test_bots_that_repeat_two_games_are_told_so_and_given_no_verdict(flags):
    done = run("mine.py", "--against", "mine.py", "--kind", "tictactoe", *flags, source=FIRST_MOVE)
    assert "only 2 of the 10 games differ, so they give no Elo. Add --random-moves" in done.stdout
    assert "Elo difference" not in done.stdout
    assert ("undecided" in done.stdout) == bool(flags)


def test_sprt_stops_as_soon_as_it_is_decided():
    loser = "import itertools\nwheel = itertools.cycle('bgcfe')\ndef move(p): return next(wheel)"
    write({"winner.py": "def move(p): return 'a'", "loser.py": loser})
    done = run("winner.py", "--against", "loser.py", "--kind", "connect4", "--sprt")
    # Each win adds log(0.5715 / 0.5) to the ratio, and 23 of them pass log(19).
    assert "SPRT after 23 games: winner is better than loser" in done.stdout
    assert "Elo difference: at least +311, with 95% confidence. winner is stronger." in done.stdout


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command = *HEXZONES, "bot", "random", "--games", "2", "--json"
    assert json.loads(subprocess.check_output(command, stderr=theirs))["games"] == 2
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", 0) as terminal:
        while piece := terminal.read(4096):
            shown += piece
    assert b"[##########----------] 1 of 2: won" in shown
