"""Runs `hexzones bot` in this process."""

from pathlib import Path

from typer.testing import CliRunner

from hexzones.cli.main import app

RECORDER = """
while read -r word rest; do
    echo "$word $rest" >> heard
    case $word in legal) last=$rest;; go) echo "move $last";; esac
done
"""
"""A shell bot that plays its last legal move, and keeps its input in the file `heard`."""


def run(*arguments, source=None):
    if source is not None:
        Path("mine.py").write_text(source)
    return CliRunner().invoke(app, ["bot", *map(str, arguments)], catch_exceptions=False)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
