import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest

from examples.hex.hexzones_hex import Hex, HexOptions
from hexzones.ai import choose
from hexzones.games import Match
from hexzones.games.conformance import check_game

EXAMPLE = Path(__file__).parents[2] / "examples" / "hex"


def hex_after(moves, size=3):
    match = Match.start(Hex(HexOptions(size=size)), "")
    for move in moves.split():
        match = match.play(move)
    return match


@pytest.mark.parametrize("size", [3, 7])
def test_hex_conforms(size):
    check_game(Hex(HexOptions(size=size)), games=3)


def test_hex_is_under_a_hundred_lines():
    assert len((EXAMPLE / "hexzones_hex.py").read_text().splitlines()) < 100


@pytest.mark.parametrize(
    ("moves", "winner"),
    [("c1 a1 b2 b1 a3", 0), ("a1 a2 b1 b2 c1 c2", 1)],
)
def test_a_chain_between_your_own_two_sides_wins(moves, winner):
    assert hex_after(moves).outcome.winner == winner


def test_the_long_diagonal_is_no_chain():
    assert hex_after("a1 b1 b2 c1 c3").outcome is None


@pytest.mark.parametrize("seat", [0, 1])
def test_the_computer_beats_random_play_with_no_help_from_the_game(seat):
    match, rng = hex_after("", size=5), Random(seat)
    while match.turn is not None:
        level = "medium" if match.turn == seat else "random"
        match = match.play(choose(match.game, match.position, level, rng=rng, seconds=60))
    assert match.outcome.winner == seat


def test_once_installed_it_can_be_replayed(tmp_path):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    [(group, entries)] = project["entry-points"].items()
    metadata = tmp_path / "hexzones_hex-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\nhex = {entries['hex']}\n")
    record = {"format": "hexzones-record", "version": 1, "kind": "hex", "options": {"size": 3}}
    command = "import typer; from hexzones.cli.replay import replay; typer.run(replay)"
    done = subprocess.run(
        [sys.executable, "-c", command, "-"],
        input=json.dumps(record | {"moves": ["c1", "a1", "b2", "b1", "a3"]}),
        env=os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{EXAMPLE}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "1 O O X\n2  . X .\n3   X . .\n\nScore: 1-0\nSeat 0 wins." in done.stdout
