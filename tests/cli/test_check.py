import os
import sys
from pathlib import Path

import pytest

from hexzones.cli.check import check
from hexzones.games import installed_games, new_game, registry
from hexzones.games.draft import Draft
from hexzones.service.errors import StartError

EXAMPLES = Path(__file__).parents[2] / "examples"
HEX = (EXAMPLES / "hex" / "hexzones_hex.py").read_text()


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(sys, "path", list(sys.path))
    registry._discover.cache_clear()
    yield
    registry._discover.cache_clear()


def line_of(text):
    return HEX[: HEX.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("game", "title"),
    [
        (EXAMPLES / "goofspiel.py", "Goofspiel"),
        ("tictactoe", "Tic-tac-toe"),
        ("spiel-kuhn_poker", "Kuhn Poker"),
    ],
)
def test_a_sound_game_passes(game, title, capsys):
    check(str(game), games=2)
    assert capsys.readouterr().out == f"{title} passes, in 2 random games.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_from_windows_takes_the_place_of_the_game_of_its_name(tmp_path, encoding):
    file = tmp_path / "Othello.py"
    file.write_text(HEX.replace('"Hex"', '"Héx"'), encoding, newline="\r\n")
    check(str(file), options='{"size": 3}')
    assert new_game("othello").title == installed_games()["othello"].title == "Héx"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("from random", "from randon", "ModuleNotFoundError: No module named 'randon'"),
        ("won = len", "won == = len", "SyntaxError"),
        ("return Position(())", "raise SystemExit(3)", "SystemExit: 3"),
        ("chain = [self.places[move]]", "chain = [][0]", ".*IndexError.*seed"),
    ],
)
def test_an_error_names_its_file_and_line(tmp_path, old, new, fault):
    (tmp_path / "my_game.py").write_text(HEX.replace(old, new))
    with pytest.raises(StartError, match=f"^my_game.py:{line_of(old)}: {fault}"):
        check(str(tmp_path / "my_game.py"))


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("", "defines no subclass of hexzones.games.Game"),
        (HEX.replace("def dump", "def save"), "abstract method.*dump"),
        (HEX.replace("return len(self.places)", "return 2"), "longer than max_plies"),
    ],
)
def test_a_fault_of_the_whole_file_names_the_file(tmp_path, source, fault):
    (tmp_path / "my_game.py").write_text(source)
    with pytest.raises(StartError, match=f"^my_game.py: .*{fault}"):
        check(str(tmp_path / "my_game.py"))


@pytest.mark.parametrize(
    ("game", "options", "fault"),
    [
        ("nowhere.py", "{}", "There is no file nowhere.py"),
        ("othelo", "{}", "choose from .*othello"),
        ("othello", "[6]", "takes a JSON object"),
        ("othello", '{"size": 7}', "Option 'size'"),
        ("spiel-kuhn", "{}", "OpenSpiel has no game 'kuhn'"),
        ("spiel-catch", "{}", "two seats or more"),
    ],
)
def test_bad_arguments_are_named(game, options, fault):
    with pytest.raises(StartError, match=fault):
        check(game, options=options)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("my_game.py", "my_game"), ("3 Men's Morris (2).py", "men-s-morris-2"), ("囲碁.py", "draft")],
)
def test_the_file_names_the_kind(name, kind):
    assert Draft.at(Path(name)).kind == kind
