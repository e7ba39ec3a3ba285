import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from hexzones.protocol import times
from hexzones.protocol.errors import GameOver
from hexzones_worker import pulse, referee
from hexzones_worker.progress import Header, Progress, advance
from tests.rig.players import play_moves


def after_moves(kind, clock, moves, first_move=120_000):
    """The clock after `(move, ms taken)` pairs."""
    stored = {
        "_id": "",
        "kind": kind,
        "options": {},
        "rulesVersion": None,
        "seed": "",
        "clock": clock,
    }
    stored |= {"players": [{"id": "a"}, {"id": "b"}], "createdAt": times.now()}
    header = Header.from_document(stored | {"private": False, "locked": False})
    game = Progress.before_start(header)
    for move, elapsed in [(None, 0), *moves]:
        step = referee.move(game, move) if move else referee.Step({"type": "start"})
        clocks = referee.with_clocks(header, game, step, elapsed, first_move)
        game = advance(game, step.event | clocks | {"at": times.now()})
    return game.clock


def test_each_seats_first_move_is_free_and_later_ones_are_charged():
    control = {"initial": 60, "increment": 2}
    assert after_moves("tictactoe", control, [("a1", 9000)]) == ((62_000, 60_000), 120_000)
    moves = [("a1", 9000), ("a2", 9000), ("b1", 5000)]
    assert after_moves("tictactoe", control, moves) == ((59_000, 62_000), None)


def test_a_league_charges_the_first_move_too():
    clock = after_moves("tictactoe", {"initial": 60, "increment": 0}, [("a1", 9000)], None)
    assert clock == ((51_000, 60_000), None)


@pytest.mark.parametrize(
    ("control", "mid_turn", "after_turn"),
    [({"initial": 10, "increment": 5}, 17_000, 21_000), ({"perMove": 10}, 9000, 10_000)],
)
def test_time_is_given_per_turn_however_many_actions_it_has(control, mid_turn, after_turn):
    box = [(move, 1000) for move in ("a1-b1", "a1-a2", "e5-f5", "e6-f6", "b1-b2", "a2-b2")]
    assert after_moves("dots", control, box, None).left[1] == mid_turn
    assert after_moves("dots", control, [*box, ("d4-e4", 1000)], None).left[1] == after_turn


@pytest.mark.parametrize(("seconds_apart", "counted"), [(1.25, 3750), (1.99, 0), (30, 0)])
async def test_time_counts_only_between_beats_that_the_database_confirms_promptly(
    monkeypatch, seconds_apart, counted
):
    beats, enough = [], asyncio.Event()

    async def beat(*_):
        if len(beats) == 4:
            enough.set()
            await asyncio.Future()
        beats.append(seconds_apart)

    monkeypatch.setattr(pulse, "time", SimpleNamespace(monotonic=lambda: sum(beats)))
    monkeypatch.setattr(pulse, "_BEAT_SECONDS", 0)
    host = SimpleNamespace(instance="", link=SimpleNamespace(on_lost=[], call_each=AsyncMock()))
    beating = pulse.Pulse(host, SimpleNamespace(beat=beat))
    running = asyncio.create_task(beating.run())
    await enough.wait()
    running.cancel()
    assert beating.now() == counted


async def test_the_flag_falls_with_nobody_calling(players):
    games = await players.game(clock={"perMove": 0.3})
    await play_moves(games, "a1", "b2")
    end = await games[1].until(lambda state: state["result"])
    assert end["result"] == {"winner": 1, "ranks": [2, 1], "reason": "timeout"}
    assert end["clock"] == [0, 300]
    with pytest.raises(GameOver):
        await games[0].play("c3")
