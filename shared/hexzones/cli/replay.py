"""`hexzones replay`: checks a file of games, and prints each one's final board and score."""

import sys
from pathlib import Path
from typing import Annotated, TextIO

import typer

MAX_MEGABYTES = 64


def replay(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            allow_dash=True,
            readable=False,
            help="An exported record; chess as PGN; Go as SGF; or Othello as transcripts, PGN, "
            "GGF, SGF or WTHOR. - reads standard input.",
        ),
    ],
    export: Annotated[
        bool,
        typer.Option("--export", help="Print exported records of chess as PGN, and of Go as SGF."),
    ] = False,
) -> None:
    """Check a game's record, and print its final board and score."""
    from hexzones.records import BadRecord, replay_file
    from hexzones.records.files import export_file
    from hexzones.records.report import report

    games = faults = 0
    found = export_file(_read(file)) if export else replay_file(_read(file), _wthor_players(file))
    for games, game in enumerate(found, 1):
        if isinstance(game, BadRecord):
            faults += 1
            _say(sys.stderr, f"Game {games}: {game}")
            continue
        if isinstance(game, str):
            typer.echo(game.encode(), nl=False)
            continue
        heading, *lines = report(game)
        if games > 1:
            _say(sys.stdout, "")
        _say(sys.stdout, f"Game {games}: {heading}", *lines)
    if not games:
        raise _refusal(f"There is no game in {file}.")
    if faults and games > 1:
        _say(sys.stderr, f"{faults} of {games} games did not pass.")
    if faults:
        raise typer.Exit(1)


def _read(file: Path) -> bytes:
    limit = MAX_MEGABYTES * 2**20
    try:
        if str(file) == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with file.open("rb") as stream:
                content = stream.read(limit + 1)
    except OSError as error:
        raise _refusal(f"Cannot read {file}: {error.strerror}.") from None
    if len(content) > limit:
        raise _refusal(f"{file} is larger than {MAX_MEGABYTES} MiB; split it.")
    return content


def _wthor_players(file: Path) -> bytes:
    """The list of names that lies beside a `.wtb` file, if there is one."""
    from hexzones.records.wthor import PLAYERS_FILE

    if file.suffix.lower() == ".wtb":
        for name in (PLAYERS_FILE, PLAYERS_FILE.lower()):
            if file.with_name(name).is_file():
                return _read(file.with_name(name))
    return b""


def _refusal(sentence: str) -> typer.Exit:
    _say(sys.stderr, sentence)
    return typer.Exit(1)


def _say(stream: TextIO, *lines: str) -> None:
    from hexzones.records.replayed import printable

    text = "".join(printable(line) + "\n" for line in lines)
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()
