import random
from collections import Counter
from signal import SIGKILL, SIGTERM

import pytest

from bench.chaos import trial
from bench.chaos.audit import Evidence, Move, audit
from bench.chaos.faults import SHARES, Fault, Layout, schedule
from bench.chaos.report import OVERCHARGE_SECONDS

RESULT = {"winner": 0, "ranks": [0, 1], "reason": "rules"}
MOVES = [Move(1, 0, "a1"), Move(2, 1, "b2")]


@pytest.mark.timeout(600)
async def test_no_kill_loses_a_move_stops_a_game_or_costs_a_clock_the_downtime(tmp_path):
    faults = [Fault(target, SIGKILL) for target in ("worker", "mongod", "services", "router")]
    faults += [Fault("worker", SIGTERM)]
    report = await trial.run(tmp_path, faults, random.Random(1), games=12, at_once=12)
    assert [strike.fault for strike in report.strikes] == faults
    assert len(report.verdicts) >= 12 and report.leagues and report.damage() == []
    assert sorted(report.survivors) == ["arena", "knockout", "round_robin", "swiss"]
    (downtime,) = report.recoveries(Fault("router", SIGKILL))
    assert max(report.overcharges) < max(OVERCHARGE_SECONDS, downtime / 2)


def verdict(*stored, result=RESULT):
    events = [{"type": "move", "seat": move.seat, "move": move.text} for move in stored]
    events += [{"type": "status", "result": result}] if result else []
    return audit(Evidence("game", set(MOVES), set(MOVES), RESULT), events)[1:4]


def test_the_audit_finds_what_is_lost_doubled_or_stuck():
    assert verdict(*MOVES) == ([], [], False)
    assert verdict(MOVES[0]) == ([MOVES[1]], [], False)
    assert verdict(*MOVES, MOVES[1]) == ([], [Move(3, 1, "b2")], False)
    assert verdict(*MOVES, result=None) == ([], [], True)
    assert verdict(*MOVES, result=RESULT | {"winner": 1}) == ([], [], True)


def test_the_audit_allows_for_hidden_moves_and_for_seats_that_move_at_once():
    events = [{"type": "move", "seat": seat, "move": "pass 2c"} for seat in (0, 1)]
    sent = {Move(1, seat, "pass 2c") for seat in (0, 1)}
    lost = [Move(1, 1, "?"), Move(2, 1, "play ?"), Move(3, 0, "?")]
    found = audit(Evidence("game", sent, {Move(1, 0, "?"), Move(2, 1, "pass ?"), *lost}), events)
    assert (found.lost, found.doubled) == (lost, [])


@pytest.mark.parametrize("layout", Layout)
def test_a_seed_fixes_the_faults_and_they_come_in_their_shares(layout):
    count = sum(SHARES[layout].values())
    faults = schedule(SHARES[layout], count, random.Random(1))
    assert faults == schedule(SHARES[layout], count, random.Random(1))
    assert Counter(faults) == SHARES[layout]
