"""`hexzones check`: the conformance suite, for a game's file or an installed kind."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hexzones.cli.options import GameOptions, game_options
from hexzones.games import BadOptions, UnknownGame, new_game
from hexzones.games.conformance import ConformanceError, check_game
from hexzones.games.draft import VARIABLE, Draft
from hexzones.games.registry import SPIEL_PREFIX, SPIEL_VARIABLE
from hexzones.service.errors import StartError


def check(
    game: Annotated[str, typer.Argument(help="A game's Python file, or an installed kind.")],
    games: Annotated[int, typer.Option(min=1, help="How many random games to play.")] = 5,
    options: GameOptions = "{}",
    seed: Annotated[str, typer.Option(help="Another seed plays other games.")] = "conformance",
) -> None:
    """Check that a game keeps the promises that the server relies on."""
    draft = use_draft(Path(game)) if Path(game).suffix else None
    kind = draft.kind if draft else game
    if kind.startswith(SPIEL_PREFIX):
        os.environ[SPIEL_VARIABLE] = kind
    try:
        rules = new_game(kind, game_options(options))
        check_game(rules, games=games, seed=seed)
    except (UnknownGame, BadOptions) as error:
        raise StartError(str(error)) from None
    except ConformanceError as error:
        raise StartError(f"{draft.place(error) if draft else kind}: {error}") from None
    print(f"{rules.title} passes, in {games} random game{'s' * (games != 1)}.")


def use_draft(file: Path) -> Draft:
    """Makes the file a game of this process, and of those that it starts."""
    if not file.is_file():
        raise StartError(f"There is no file {file}.")
    os.environ[VARIABLE] = str(file.absolute())
    return Draft.at(file.absolute())
