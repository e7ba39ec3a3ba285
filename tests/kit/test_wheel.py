"""The Python kit, installed by itself."""

import shutil
import zipfile
from pathlib import Path

import pytest

from hexzones.cli.main import app
from hexzones.service import kit

ROOT = Path(__file__).parents[2]

IMPORT_ALL = """
import importlib, pkgutil, sys
# These work on any system, and choose what to import by the one that they run on.
import asyncio, getpass, picows, psutil, rich.console, shutil, subprocess, typer
for name in "fcntl grp posix pty pwd resource syslog termios tty uvloop".split():
    sys.modules[name] = None
import hexzones
for module in pkgutil.walk_packages(hexzones.__path__, "hexzones.", onerror=sys.exit):
    if not module.name.endswith(("_unix", "_windows", "chess", "pgn", "spiel")):
        print(importlib.import_module(module.name).__name__)
"""


def test_every_module_imports_without_the_server_and_without_unix(student):
    imported = student.run(student.python, "-c", IMPORT_ALL).stdout.split()
    parts = {name.split(".")[1] for name in imported}
    assert parts >= {"ai", "bot", "cli", "client", "games", "protocol", "records"}
    assert "hexzones.bot.identity" in imported
    assert "hexzones.service.settings" not in imported


def test_it_is_pure_and_takes_at_most_40_mb_with_its_dependencies(student, wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    files = [path for path in student.packages.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 40_000_000


def test_it_holds_the_licence_and_the_data_files_of_its_packages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [licence] = [archive.read(name) for name in names if name.endswith("/LICENSE")]
    assert licence == (ROOT / "LICENSE").read_bytes()
    assert {"hexzones/protocol/schema.json", "hexzones/py.typed"} <= set(names)
    assert [name for name in names if name.endswith(".pyc")] == []


def test_it_plays_a_local_match_and_replays_a_record(student):
    played = student.run(student.hexzones, "bot", "random", "--kind", "dots", "--games", 2)
    assert "Game 2" in played.stdout
    (student.folder / "game.txt").write_text("e6f4e3f6g5d6e7f5c5")
    assert "Game 1" in student.run(student.hexzones, "replay", "game.txt").stdout
    assert student.run(student.hexzones, "--version").stdout.startswith("hexzones-kit ")


def test_chess_is_absent_in_silence_until_it_is_asked_for(student):
    assert student.run(student.hexzones, "bot", "random", "--kind", "go", "--games", 1).stderr == ""
    refused = student.run(student.hexzones, "bot", "random", "--kind", "chess", check=False)
    assert "pip install chess" in refused.stderr


ALL_COMMANDS = {command.callback.__name__ for command in app.registered_commands} | {
    group.name for group in app.registered_groups
}


@pytest.mark.parametrize("command", sorted(ALL_COMMANDS - {"bot", "league", "replay", "check"}))
def test_a_server_command_says_what_to_install(student, command):
    refused = student.run(student.hexzones, command, "x", "--tid=12", "--help", check=False)
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"hexzones: `{command}` needs the whole server")
    assert "pip install ." in refused.stderr


def test_submissions_need_a_url_where_there_is_no_server_to_start(student, server, tmp_path):
    for name in ("blue", "red"):
        (tmp_path / f"{name}.py").write_text("def move(position): return position.legal[0]")
    flags = ["--kind", "tictactoe", "--out", tmp_path / "out"]
    flags += [] if shutil.which("bwrap") else ["--no-sandbox"]
    refused = student.run(student.hexzones, "league", "run", tmp_path, *flags, check=False)
    assert "--url" in refused.stderr
    assert "pip install ." in refused.stderr
    student.run(student.hexzones, "league", "run", tmp_path, *flags, "--url", server.url)
    assert "blue,2,1,0,1," in (tmp_path / "out" / "standings.csv").read_text()


def test_a_plug_in_is_found_beside_the_kit(newcomer, wheel):
    newcomer.install(wheel, ROOT / "examples" / "hex")
    newcomer.run(newcomer.hexzones, "bot", "random", "--kind", "hex", "--games", 1)


def test_a_server_in_the_same_environment_keeps_its_commands_and_games(newcomer, wheel):
    """The server runs from the checkout, as after `make run`."""
    newcomer.install(wheel)
    newcomer.install("--no-deps", "--editable", ROOT)
    code = "import hexzones.cli.serve, hexzones.games.registry as r; print(r.broken_games())"
    assert newcomer.run(newcomer.python, "-c", code).stdout == "{}\n"


def test_the_name_changes_just_when_the_code_does(wheel, tmp_path, monkeypatch):
    package = shutil.copytree(ROOT / "shared" / "hexzones", tmp_path / "hexzones")
    monkeypatch.setattr(kit, "_PACKAGE", package)
    (package / "service" / "store.py").write_text("# Not in the kit.")
    assert kit.build_wheel() == (wheel.name, wheel.read_bytes())
    (package / "games" / "dots.py").write_text("# Other rules.")
    assert kit.build_wheel().name != wheel.name
