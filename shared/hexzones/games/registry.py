"""Finds games through the entry-point group `hexzones.games`."""

import logging
import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pydantic import ValidationError

from hexzones.games.appearance import Appearance
from hexzones.games.interface import Game
from hexzones.games.match import Match

GROUP = "hexzones.games"

log = logging.getLogger(__name__)


class UnknownGame(LookupError):
    """No installed game has this kind, or these rules are newer than the installed ones."""


class BadOptions(ValueError):
    """The game does not take these options."""


def installed_games() -> Mapping[str, type[Game[Any, Any]]]:
    """Every game that loads, by kind."""
    return _discover()[0]


def broken_games() -> Mapping[str, str]:
    """Why each of the others did not load, by kind."""
    return _discover()[1]


def new_game(
    kind: str, options: Mapping[str, Any] | None = None, *, rules_version: int | None = None
) -> Game[Any, Any]:
    """The rules of `kind`, with defaults for the options left out."""
    games = installed_games()
    if kind not in games:
        if package := _discover()[2].get(kind):
            raise UnknownGame(f"The game {kind!r} needs one more package: pip install {package}")
        raise UnknownGame(f"There is no game {kind!r}; choose from {', '.join(games)}.")
    rules = games[kind]
    if rules_version is not None and rules_version > rules.version:
        raise UnknownGame(f"This game needs version {rules_version} of the rules of {kind}.")
    try:
        chosen = rules.options_model.model_validate(dict(options or {}))
    except ValidationError as error:
        fault = error.errors()[0]
        where = f"Option {fault['loc'][0]!r}" if fault["loc"] else "The options"
        reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise BadOptions(f"{where} of {kind}: {reason}.") from None
    return rules(chosen, rules_version=rules_version)


@cache
def _discover() -> tuple[dict[str, type[Game[Any, Any]]], dict[str, str], dict[str, str]]:
    """By kind: the games, the faults of broken ones, and the packages that absent ones need."""
    games, broken, absent = {}, {}, {}
    # The server and the kit name the same games, and both may be installed.
    entries = {(entry.name, entry.value): entry for entry in entry_points(group=GROUP)}
    for entry in sorted(entries.values(), key=_precedence):
        try:
            if entry.name in games:
                raise ValueError("another installed game has the same kind")
            games[entry.name] = _load(entry)
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and error.name in entry.extras:
                absent[entry.name] = str(error.name)
                continue
            broken[entry.name] = f"{type(error).__name__}: {error}"
            log.warning("The game %r is left out: %s", entry.name, broken[entry.name])
    return games, broken, absent


def _precedence(entry: EntryPoint) -> tuple[str, bool]:
    """A built-in game comes before a plug-in of the same kind, so that stored games replay."""
    return entry.name, not entry.value.startswith(f"{__package__}.")


def _load(entry: EntryPoint) -> type[Game[Any, Any]]:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", entry.name):
        raise ValueError("a kind is up to 32 lower-case letters, digits, '-' and '_'")
    rules = entry.load()
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise TypeError(f"{entry.value} is not a subclass of hexzones.games.Game")
    # Everything the catalog asks of a game, so that a faulty one cannot take the catalog down.
    game = rules(rules.options_model())
    rules.options_model.model_json_schema()
    if not (rules.title and rules.rules and game.seats >= 2):
        raise ValueError("a game needs a title, its rules as text, and two seats or more")
    if not isinstance(game.appearance, Appearance | None):
        raise TypeError("a game's appearance is an Appearance: set one, or make it a property")
    position = Match.start(game, "trial").position
    for first_view in (game.turn, game.offered, game.scores, game.layout, game.cells, game.info):
        first_view(position)
    return rules
