"""A game's rules, with their errors as a caller gets them."""

import logging
from collections.abc import Mapping
from typing import Any

import msgpack

from hexzones.games import BadOptions, Game, UnknownGame, new_game
from hexzones.games.draft import current_draft
from hexzones.protocol.errors import Invalid

log = logging.getLogger(__name__)


def rules_for(
    kind: str, options: Mapping[str, Any], *, rules_version: int | None = None
) -> Game[Any, Any]:
    try:
        return new_game(kind, options, rules_version=rules_version)
    except UnknownGame as error:
        raise Invalid(str(error), field="kind") from None
    except BadOptions as error:
        raise Invalid(str(error), field="options") from None
    except Exception as error:
        raise faulty_rules(kind, error) from None


def all_options(game: Game[Any, Any]) -> dict[str, Any]:
    """With the defaults spelled out, so that a stored game outlives a change to them."""
    options: dict[str, Any] = game.options.model_dump(mode="json", by_alias=True)
    return options


def check_sendable(game: Game[Any, Any], view: object) -> None:
    """Raises for what a plug-in made that the router cannot read: it would hang up on us."""
    if not type(game).__module__.startswith("hexzones.games."):
        try:
            msgpack.unpackb(msgpack.packb(view))
        except (TypeError, ValueError, OverflowError) as error:
            raise faulty_rules(game.title, error) from None


def faulty_rules(kind: str, error: Exception) -> Invalid:
    """Reports a plug-in that raised. Repeating the call would not help."""
    log.error("The rules of %s failed", kind, exc_info=error)
    if draft := current_draft():
        return Invalid(draft.describe(error))
    return Invalid(
        f"The rules of {kind} failed with {type(error).__name__}, so nothing has changed; "
        "the server's log has the details."
    )
