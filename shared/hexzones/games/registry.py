"""Finds games: in the entry-point group `hexzones.games`, in OpenSpiel, and in a draft."""

import logging
import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from typing import Any

from pydantic import ValidationError

from hexzones.games.appearance import Appearance
from hexzones.games.draft import Draft, current_draft
from hexzones.games.interface import Game
from hexzones.games.match import Match
from hexzones.games.optional import appearance_of
from hexzones.games.thumbnails import thumbnail

GROUP = "hexzones.games"
SPIEL_PREFIX = "spiel-"
SPIEL_VARIABLE = "HEXZONES_OPENSPIEL"

_SPIEL = f"{__package__}.spiel:spiel_game"

log = logging.getLogger(__name__)


class UnknownGame(LookupError):
    """No installed game has this kind, or these rules are newer than the installed ones."""


class BadOptions(ValueError):
    """The game does not take these options."""


def installed_games() -> Mapping[str, type[Game[Any, Any]]]:
    """Every game that loads, by kind. A draft takes the place of a game of its kind."""
    games = _discover()[0]
    if (draft := current_draft()) and not isinstance(rules := _load_draft(draft), str):
        return games | {draft.kind: rules}
    return games


def draft_fault(draft: Draft) -> str | None:
    """Why the draft does not load, with its file and line."""
    rules = _load_draft(draft)
    return rules if isinstance(rules, str) else None


def broken_games() -> Mapping[str, str]:
    """Why each of the others did not load, by kind."""
    return _discover()[1]


def new_game(
    kind: str, options: Mapping[str, Any] | None = None, *, rules_version: int | None = None
) -> Game[Any, Any]:
    """The rules of `kind`, with defaults for the options left out."""
    if (draft := current_draft()) and draft.kind == kind and (cause := draft_fault(draft)):
        raise UnknownGame(cause)
    games = installed_games()
    if kind not in games:
        if cause := broken_games().get(kind):
            raise UnknownGame(f"The game {kind!r} is left out: {cause}")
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
    for entry in sorted((*entries.values(), *_spiel_entries()), key=_precedence):
        try:
            if entry.name in games:
                raise ValueError("another installed game has the same kind")
            games[entry.name] = _tried(_load(entry))
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and error.name in entry.extras:
                absent[entry.name] = str(error.name)
                continue
            broken[entry.name] = f"{type(error).__name__}: {error}"
            log.warning("The game %r is left out: %s", entry.name, broken[entry.name])
    return games, broken, absent


@lru_cache(maxsize=1)
def _load_draft(draft: Draft) -> type[Game[Any, Any]] | str:
    try:
        rules = _tried(draft.load())
        if not isinstance(rules(rules.options_model()).appearance, Appearance | None):
            raise TypeError("a game's appearance is an Appearance: set one, or make it a property")
        return rules
    except (Exception, SystemExit) as error:
        return draft.describe(error)


def _spiel_entries() -> set[EntryPoint]:
    named = os.environ.get(SPIEL_VARIABLE, "").lower().replace(",", " ").split()
    kinds = (SPIEL_PREFIX + name.removeprefix(SPIEL_PREFIX) for name in named)
    return {EntryPoint(kind, _SPIEL, GROUP) for kind in kinds}


def _precedence(entry: EntryPoint) -> tuple[str, bool]:
    """A built-in game comes before a plug-in of the same kind, so that stored games replay."""
    return entry.name, not entry.value.startswith(f"{__package__}.")


def _load(entry: EntryPoint) -> type[Game[Any, Any]]:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", entry.name):
        raise ValueError("a kind is up to 32 lower-case letters, digits, '-' and '_'")
    if entry.value != _SPIEL:
        rules = entry.load()
    elif find_spec("pyspiel"):
        rules = entry.load()(entry.name.removeprefix(SPIEL_PREFIX))
    else:
        raise ImportError("OpenSpiel is not installed: pip install open_spiel")
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise TypeError(f"{entry.value} is not a subclass of hexzones.games.Game")
    return rules


def _tried(rules: type[Game[Any, Any]]) -> type[Game[Any, Any]]:
    """Asks all that the catalog will, so that a faulty game cannot take the catalog down."""
    game = rules(rules.options_model())
    rules.options_model.model_json_schema()
    if not (rules.title and rules.rules and game.seats >= 2):
        raise ValueError("a game needs a title, its rules as text, and two seats or more")
    if appearance := appearance_of(game):
        thumbnail(appearance)
    position = Match.start(game, "trial").position
    for first_view in (game.turn, game.offered, game.scores, game.layout, game.cells, game.info):
        first_view(position)
    return rules
