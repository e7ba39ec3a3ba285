import pytest

from hexzones.games import BadOptions, UnknownGame, installed_games, new_game, registry
from tests.games.playing import played

BUILT_IN = {"chess", "connect4", "dots", "draughts", "go", "hexammon", "hexzones", "othello"}
BUILT_IN |= {"tictactoe"}
SUBCLASS = "from hexzones.games.tictactoe import TicTacToe\nclass Plugin(TicTacToe):\n    "


@pytest.fixture
def install(tmp_path, monkeypatch):
    def write(kind, source):
        module = tmp_path.name
        (tmp_path / f"{module}.py").write_text(source)
        metadata = tmp_path / "plugin-1.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text("Name: plugin\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[hexzones.games]\n{kind} = {module}:Plugin")
        monkeypatch.syspath_prepend(tmp_path)
        registry._discover.cache_clear()

    yield write
    registry._discover.cache_clear()


def test_an_installed_game_joins_the_built_in_ones(install):
    install("noughts", SUBCLASS + "title = 'Noughts'")
    assert installed_games().keys() >= BUILT_IN | {"noughts"}
    assert played("noughts", "b2").turn == 1


@pytest.mark.parametrize(
    ("kind", "source", "reason"),
    [
        ("faulty", "import a_missing_module", "ModuleNotFoundError"),
        ("faulty", "def (", "SyntaxError"),
        ("faulty", "raise SystemExit(3)", "SystemExit"),
        ("faulty", "class Plugin: ...", "not a subclass"),
        ("faulty", SUBCLASS + "def start(self, rng): 1 / 0", "ZeroDivisionError"),
        ("faulty", SUBCLASS + "def layout(self, position): 1 / 0", "ZeroDivisionError"),
        ("faulty", SUBCLASS + "seats = 1", "two seats or more"),
        ("Not.A.Kind", SUBCLASS + "pass", "lower-case letters"),
    ],
)
def test_a_faulty_plugin_is_reported_and_harms_no_other(install, caplog, kind, source, reason):
    install(kind, source)
    assert reason in registry.broken_games()[kind]
    assert reason in caplog.text
    assert kind not in installed_games()
    assert installed_games().keys() >= BUILT_IN


def test_a_plugin_cannot_replace_a_built_in_game(install):
    install("othello", SUBCLASS + "pass")
    assert new_game("othello").title == "Othello"
    assert "same kind" in registry.broken_games()["othello"]


def test_an_unknown_kind_is_answered_with_the_known_ones():
    with pytest.raises(UnknownGame, match="choose from chess, connect4, dots"):
        new_game("shogi")


def test_rules_newer_than_the_installed_ones_are_refused():
    with pytest.raises(UnknownGame, match="version 99"):
        new_game("othello", rules_version=99)


@pytest.mark.parametrize(
    "options",
    [
        {"rows": 21},
        {"rows": "8"},
        {"rows": {"$ne": ""}},
        {"steps": True},
        {"maxMoves": 0},
        {"x": 1},
    ],
    ids=str,
)
def test_a_bad_option_is_named(options):
    with pytest.raises(BadOptions, match=f"Option '{next(iter(options))}' of hexammon"):
        new_game("hexammon", options)


@pytest.mark.parametrize("kind", sorted(BUILT_IN))
def test_every_option_is_described_and_bounded(kind):
    for option in installed_games()[kind].options_model.model_json_schema()["properties"].values():
        assert option.keys() >= {"title", "description", "default"}
        assert "enum" in option or option["type"] == "boolean" or "maximum" in option
