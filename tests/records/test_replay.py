import json

import pytest
import typer
from typer.testing import CliRunner

from hexzones.cli.replay import replay
from hexzones.records.diagram import diagram
from tests.games.playing import played
from tests.records.test_exported import X_WINS, result


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(replay)

    def on(content):
        file = tmp_path / "games"
        if content is not None:
            file.write_text(content if isinstance(content, str) else json.dumps(content))
        return CliRunner().invoke(app, [str(file)], catch_exceptions=False)

    return on


def test_it_prints_the_final_board_and_score(run):
    done = run(X_WINS)
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "Game 1: Tic-tac-toe, 5 moves: player0 (X) v player1 (O)",
        "",
        "  a b c",
        "1 X X X",
        "2 O O .",
        "3 . . .",
        "",
        "Score: 1-0",
        "player0 wins.",
    ]


@pytest.mark.parametrize(
    ("ending", "sentence"),
    [
        (result(1, [2, 1], "timeout"), "player1 wins on time."),
        (result(None, [1, 1], "agreement"), "Drawn by agreement."),
        (result(None, [1, 1], "aborted"), "The game was aborted."),
        ({"result": None}, "Unfinished: player1 is to move."),
    ],
)
def test_it_says_how_the_game_ended(run, ending, sentence):
    assert run(X_WINS | {"moves": ["b2"], "scores": [0, 0]} | ending).stdout.endswith(
        f"{sentence}\n"
    )


def test_an_illegal_move_is_reported_with_its_game_and_number(run):
    done = run("f5d6c3\nf5d6a1\nf5f6")
    assert done.exit_code == 1
    assert done.stderr.splitlines() == [
        "Game 2: Move 3 (a1, line 2): A disc on a1 would flip nothing.",
        "1 of 3 games did not pass.",
    ]
    assert "Game 3: Othello, 2 moves" in done.stdout


@pytest.mark.parametrize("form", ["[{0}, {0}]", "{0}\n{0}\n", "\ufeff{0}\ufeff{0}"])
def test_a_file_may_hold_several_records(run, form):
    assert run(form.format(json.dumps(X_WINS))).stdout.count("player0 wins.") == 2


def test_a_record_may_be_pasted_with_its_markdown_fence(run):
    assert run(f"```json\n{json.dumps(X_WINS)}\n```\n").stdout == run(X_WINS).stdout != ""


def test_names_stay_text_in_the_terminal(run):
    players = [{"username": "\x1b[2J\u202e\nScore: 9"}, {"username": "[red]李[/red]"}]
    output = run(X_WINS | {"players": players}).stdout
    assert r"\x1b[2J\u202e\nScore: 9 (X) v [red]李[/red] (O)" in output


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (None, "No such file"),
        ("", "There is no game in"),
        ('{"format": "hexzones-record",\n', "broken at line 2"),
        ('{"a": ' + "[" * 100_000, "nested too deep"),
        ({"name": "package"}, "no record"),
        (f"// mine\n{json.dumps(X_WINS)}", "JSON is broken at line 1"),
    ],
    ids=["missing", "empty", "cut off", "deep", "other JSON", "commented"],
)
def test_a_file_that_holds_no_game_gets_one_sentence(run, content, sentence):
    done = run(content)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert sentence in done.stderr


@pytest.mark.parametrize(
    ("match", "lines"),
    [
        (played("dots", "a1-b1 a1-a2 a2-b2 b1-b2", size=2), ["+ - +", "| O |", "+ - +"]),
        (played("hexammon", rows=3, columns=3), ["    .   .   X1*", "  .   .   .", "O1* .   ."]),
        (
            played("hexzones", "4:5 3:6"),
            ["   O6", ".     .", "   O5    .", ".     .", "   .     .", ".     .", "   ."],
        ),
    ],
    ids=["dots", "hexammon", "hexzones"],
)
def test_a_board_is_drawn_in_its_own_shape(match, lines):
    assert diagram(match.game, match.position) == lines
