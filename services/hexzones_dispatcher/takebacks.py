"""Which rooms may have take-backs."""

import json
from functools import lru_cache

from hexzones.games.trial import draws_in_play
from hexzones.protocol.errors import Invalid
from hexzones.service.rules import faulty_rules, rules_for
from hexzones_dispatcher.room import Room

_TRIAL_MOVES = 200
"""Few, since nothing else is answered meanwhile."""


def check_takebacks(room: Room) -> None:
    if room.takebacks and (cause := _why_none(room)):
        raise Invalid(f"There are no take-backs in {cause}.", field="takebacks")


def _why_none(room: Room) -> str | None:
    if room.staging and room.staging["league"]:
        return "a league's game"
    if room.rated:
        return "a rated game"
    return _fault_of_rules(room.kind, json.dumps(room.options, sort_keys=True))


@lru_cache(maxsize=1024)
def _fault_of_rules(kind: str, options: str) -> str | None:
    """Whoever took a move back would know what was rolled or shown after it."""
    rules = rules_for(kind, json.loads(options))
    if rules.has_views:
        return "a game with " + ("secrets" if rules.has_secrets else "simultaneous moves")
    try:
        return "a game with chance, such as dice" if draws_in_play(rules, _TRIAL_MOVES) else None
    except Exception as error:
        raise faulty_rules(kind, error) from None
