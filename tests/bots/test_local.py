"""Bots with no server: what they are given, how they are found, and what their authors are told."""

import re
import threading
from pathlib import Path

import pytest

from hexzones.bot import Position
from hexzones.bot.loading import load_bot
from hexzones.bot.local import play_locally
from hexzones.games import MoveError, installed_games, new_game
from hexzones.service.errors import StartError
from tests.bots.commands import run

EXAMPLES = Path(__file__).parents[2] / "examples" / "bots"


pytestmark = pytest.mark.usefixtures("in_a_folder")


def test_a_position_is_a_value_that_can_be_searched():
    start = Position.start("tictactoe")
    won = start
    for move in ("a1", "a2", "B1", "b2", "c1"):
        won = won.after(move)
    assert (won.is_over, won.winner, won.turn, won.legal) == (True, 0, None, [])
    assert (start.is_over, start.winner, start.turn, len(start.legal)) == (False, None, 0, 9)
    assert start.after("b2").cells == {"b2": {"owner": 0}}
    assert {start.after("a1").after("b2").after("c3")} == {
        start.after("c3").after("b2").after("a1")
    }
    for position, move in ((won, "c3"), (start.after("a1"), "a1"), (start, "z9")):
        with pytest.raises(MoveError):
            position.after(move)


@pytest.mark.parametrize("kind", [k for k in installed_games() if new_game(k).seats == 2])
def test_the_ten_line_example_plays_every_game(kind):
    options = '{"rows": 4, "columns": 4, "maxMoves": 6}' if kind == "hexammon" else "{}"
    done = run(EXAMPLES / "greedy.py", "--kind", kind, "--options", options, "--games", 2)
    assert done.exit_code == 0
    assert re.match(
        r"Game 1: greedy v random.*\nGame 2: random v greedy.*\ngreedy won", done.output
    )
    position = Position.start(kind)
    assert Position.load(kind, position.rules.dump(position.raw)) in {position}


def test_the_searching_example_plays_a_game_with_passes():
    done = run(
        EXAMPLES / "minimax.py", "--options", '{"size": 4}', "--against", "easy", "--games", 1
    )
    assert (done.exit_code, "against easy" in done.output) == (0, True)


def test_results_go_to_the_right_bot_whichever_seat_it_has():
    source = "def column(p):\n    return 'a'\n\ndef row(p):\n    return 'bc'[len(p.cells) // 2 % 2]"
    done = run("mine.py:row", "--against", "mine.py:column", "--kind", "connect4", source=source)
    assert done.output.endswith("row won 0, drew 0 and lost 10 against column.\n")


def test_each_random_opening_is_played_from_both_sides():
    source = "def move(p):\n    return p.legal[0]"
    done = run("mine.py", "--against", "mine.py", "--random-moves", 8, source=source)
    scores = re.findall(r", (\d+-\d+):", done.output)
    assert scores[::2] == scores[1::2]
    assert len(set(scores)) > 1


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", ["raised ZeroDivisionError", 'File "mine.py", line 3', "return 1 / 0"]),
        ("raise SystemExit", ["raised SystemExit"]),
        ("return 'A1'", ["played 'a1', which is illegal", "would flip nothing"]),
        ("return 'pass'", ["played 'pass'", "A move is a square from a1 to f6"]),
        ("return 19", ["returned 19, but a move is text"]),
        ("pass", ["returned None"]),
    ],
)
def test_a_fault_is_reported_with_its_cause_and_a_position_to_try_again(body, told):
    source = (
        f"def move(position):\n    if len(position.cells) < 6: return position.legal[0]\n    {body}"
    )
    done = run("mine.py", "--options", '{"size": 6}', source=source)
    assert done.exit_code == 1
    assert all(text in done.stderr for text in ["mine failed at move 3", *told]), done.stderr
    assert "faults.py" not in done.stderr
    position = eval(re.search(r"again: move\((.*)\)", done.stderr)[1])
    assert (len(position.cells), position.turn) == (6, 0)
    assert str(position) in done.stderr
    assert ", ".join(position.legal) in done.stderr


def test_a_bot_that_never_answers_is_told_where_it_was():
    source = "def move(position):\n    for _ in range(10**10): pass"
    done = run("mine.py", "--seconds", 0.5, source=source)
    assert done.exit_code == 1
    assert "mine failed at move 1. The bot ran out of time." in done.stderr
    assert 'It was here:\n  File "mine.py", line 2, in move' in done.stderr


async def test_a_function_of_this_process_plays_and_is_stopped_when_out_of_time():
    Path("mine.py").write_text("def move(position):\n    for _ in range(10**10): pass")
    (name, mine), (_, ours) = load_bot("mine.py"), load_bot("random")
    rules = new_game("tictactoe")
    [(first, winner, match, fault)] = [p async for p in play_locally([mine, ours], rules, 1, 0.1)]
    assert (name, first, winner, match.ply, fault.kind) == ("mine", 0, 1, 0, "timeout")
    for thread in threading.enumerate():
        if thread.name == "bot":
            thread.join(30)
            assert not thread.is_alive()


def test_a_bot_sees_its_clock_and_imports_its_neighbours():
    Path("neighbour_of_mine.py").write_text("def pick(moves):\n    return moves[-1]")
    source = (
        "from neighbour_of_mine import pick\n"
        "def any_name(position):\n"
        "    before = position.seconds_left\n"
        "    assert 0 < position.after(position.legal[0]).seconds_left <= before <= 45\n"
        "    return pick(position.legal)\n"
        "if __name__ == '__main__':\n"
        "    raise RuntimeError\n"
    )
    assert run("mine.py", "--seconds", 45, "--games", 1, source=source).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "source", "cause"),
    [
        (["absent.py"], None, "Cannot read absent.py"),
        (["mine.py"], "def move(:", "SyntaxError"),
        (["mine.py"], "import no_such_module", "ModuleNotFoundError"),
        (["mine.py"], "def a(p): ...\ndef b(p): ...", "no function move"),
        (["mine.py:best"], "def move(p): ...", "no function best"),
        (["mine.py"], "def move(game, position): ...", "one argument"),
        (["mine.py"], "async def move(p): ...", "async"),
        (["random", "--kind", "shogi"], None, "no game 'shogi'"),
        (["random", "--options", "size=6"], None, "JSON object"),
        (["random", "--options", '{"size": 5}'], None, "size"),
        (["random", "--kind", "hexammon", "--options", '{"players": 4}'], None, "for two"),
        (["random", "--name", "Amber"], None, "--name needs --league"),
        (["random", "--league", 1, "--games", 3], None, "--games does not go with --league"),
        (["random", "--league", 1, "--json"], None, "--json does not go with --league"),
        (["random", "--margin", 20], None, "--margin needs --sprt"),
        (["random", "--save", "absent/games.jsonl"], None, "Cannot write absent"),
        (["exec:"], None, "needs a command"),
        (["exec:no-such-program"], None, "(?s)Cannot run no-such-program.*not found"),
        (["."], None, "holds no bot"),
        (["--new", "cobol"], None, "choose from python, java, cpp, js"),
        (["--new", "python", "mine.py"], "# Hours of work.", "mine.py exists already"),
        (["--new", "java", "mine.py"], None, "ends in .java"),
    ],
)
def test_a_bad_command_is_told_its_cause(arguments, source, cause):
    with pytest.raises(StartError, match=cause):
        run(*arguments, source=source)
