import pytest

from hexzones.records import BadRecord, replay_record
from tests.games.playing import played, random_game, seen


def exported(kind="tictactoe", seed=2, **options):
    matches = random_game(kind, seed, **options)
    end = matches[-1]
    return {
        "format": "hexzones-record",
        "version": 1,
        "id": "0b0e5f0c-58d2-4a53-9d55-0c8f3f6f3a10",
        "kind": kind,
        "rulesVersion": 1,
        "options": options,
        "seed": end.seed,
        "players": [
            {"id": str(seat), "username": f"player{seat}", "guest": False}
            for seat in range(end.game.seats)
        ],
        "moves": [match.last_move for match in matches[1:]],
        "drops": [],
        "result": {"winner": end.outcome.winner, "ranks": [*end.outcome.ranks], "reason": "rules"},
        "scores": seen(end, "scores"),
        "startedAt": "2026-01-01T00:00:00+00:00",
    }


X_WINS = exported() | {
    "moves": ["a1", "a2", "b1", "b2", "c1"],
    "result": {"winner": 0, "ranks": [1, 2], "reason": "rules"},
    "scores": [1, 0],
}
RUNNING = {"seed": None, "result": None, "scores": None}


def result(winner, ranks, reason):
    return {"result": {"winner": winner, "ranks": ranks, "reason": reason}}


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("connect4", {}),
        ("dots", {}),
        ("othello", {"size": 6}),
        ("hexzones", {"map": "random"}),
        ("hexammon", {"players": 4, "maxMoves": 20}),
    ],
)
def test_a_record_replays_to_the_position_that_was_reached(kind, options):
    end = random_game(kind, 2, **options)[-1]
    replayed = replay_record(exported(kind, **options))
    assert (replayed.match.position, replayed.outcome) == (end.position, end.outcome)


def test_seats_that_left_are_dropped_where_they_did():
    match = played("hexammon", seed="2", players=4).drop(0)
    move = seen(match, "legal")[0]
    record = exported("hexammon", players=4, maxMoves=4) | result(2, [4, 2, 1, 3], "resign")
    drops = [{"ply": 0, "seat": 0}, {"ply": 1, "seat": 3}, {"ply": 1, "seat": 1}]
    replayed = replay_record(record | {"moves": [move], "drops": drops, "scores": [1] * 4})
    assert replayed.match.outcome.winner == 2


def test_a_resignation_stands_whatever_the_board_says():
    record = X_WINS | {"moves": ["b2"], "scores": [0, 0]} | result(1, [2, 1], "resign")
    assert replay_record(record).outcome.winner == 1


def test_a_running_game_without_chance_needs_no_seed():
    replayed = replay_record(X_WINS | RUNNING | {"moves": ["b2"]})
    assert (replayed.match.turn, replayed.outcome) == (1, None)


@pytest.mark.parametrize(("kind", "options"), [("hexammon", {}), ("hexzones", {"map": "random"})])
def test_a_running_game_with_chance_is_not_replayed_on_a_made_up_seed(kind, options):
    with pytest.raises(BadRecord, match="needs its seed"):
        replay_record(exported(kind, **options) | RUNNING)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"moves": ["a1", "b2", "A1"]}, r"Move 3 \(A1\): a1 is taken"),
        ({"moves": [*X_WINS["moves"], "c3"]}, r"Move 6 \(c3\): The game is over"),
        ({"moves": ["a1"], "scores": [0, 0]}, "play is not over after move 1"),
        ({"scores": [0, 1]}, r"scores of \[0, 1\], but the moves give \[1, 0\]"),
        (result(1, [2, 1], "rules"), r"ranks of \[2, 1\]"),
        (result(1, [2, 1], "resign"), r"ranks of \[2, 1\]"),
        (result(1, [1, 2], "rules"), "winner does not fit"),
        ({"moves": [], "scores": None} | result(0, [1, 2, 3], "resign"), "do not place 2 seats"),
        ({"moves": [], "scores": None} | result(0, [1, 2], "agreement"), "has no winner"),
        ({"drops": [{"ply": 1, "seat": 0}]}, "ends the game"),
        ({"drops": [{"ply": 1, "seat": 7}]}, "not in play"),
        ({"drops": [{"ply": 99, "seat": 0}]}, "no such move"),
        ({"players": [{"username": "alone"}]}, "has 2 seats"),
        ({"kind": "shogi"}, "no game 'shogi'"),
        ({"options": {"size": 9}}, "Option 'size'"),
        ({"rulesVersion": 2}, "version 2 of the rules"),
        ({"version": 2}, "Field version"),
        ({"moves": [1]}, "Field moves.0"),
        ({"format": "other"}, "no record"),
    ],
)
def test_a_record_that_does_not_hold_is_refused_with_the_reason(change, reason):
    with pytest.raises(BadRecord, match=reason):
        replay_record(X_WINS | change)
