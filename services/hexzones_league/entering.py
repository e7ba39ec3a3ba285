"""Who is in a league: joining, the roster's codes, being ready, resting and leaving. Pure."""

import secrets
from collections.abc import Sequence
from math import inf

from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, Full, Invalid, Taken, WrongPassword
from hexzones.protocol.names import name_key
from hexzones.protocol.users import User
from hexzones_league.formats.round_robin import game_count
from hexzones_league.league import Entrant, League, RosterRow
from hexzones_league.roster import Listed

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""They spell no word, and neither a reader nor a spreadsheet takes them for digits."""
_CODE_LENGTH = 12
"""Too long to guess, so that a class's typing mistakes need no rate limit."""


def joined(
    league: League, user: User, code: str | None = None, rating: int | None = None
) -> League:
    place = league.place_of(user["id"])
    if league.rated and user["guest"]:
        raise Forbidden("A rated league is for accounts; register to play in it.")
    if code is not None:
        league = _claimed(league, user, row_with(league, code), rating)
    elif place is None:
        _check_stranger(league, user["username"])
        league = _added(league, Entrant(user=user, rating=rating))
    place = _place(league, user["id"])
    entrant = league.entrants[place]
    if entrant.withdrawn and not entrant.removed and league.is_joinable:
        league = league.with_entrant(place, withdrawn=False, resting=False, away_since=None)
    return ready(league, user["id"])


def ready(league: League, user_id: str) -> League:
    """No effect during a game: that is a repeat of the call that led to it."""
    place = _place(league, user_id)
    if league.status != "running" or place in league.playing:
        return league
    _check_stayed(league.entrants[place])
    return league.with_entrant(place, ready=True)


def rested(league: League, user_id: str, resting: bool) -> League:
    place = _place(league, user_id)
    if not league.terms.is_open:
        raise Forbidden("Only in a Swiss or an arena can an entrant sit out.")
    if league.status == "finished":
        return league
    _check_stayed(league.entrants[place])
    league = league.with_entrant(place, resting=resting)
    return league if resting else ready(league, user_id)


def without(
    league: League, user_id: str, *, if_waiting: bool = False, removed: bool = False
) -> League:
    place = league.place_of(user_id)
    if place is None or league.status == "finished":
        return league
    if league.status == "waiting":
        return league.changed(entrants=league.entrants[:place] + league.entrants[place + 1 :])
    entrant = league.entrants[place]
    # Where they could return, removing one who has withdrawn is what keeps them out.
    if if_waiting or (entrant.withdrawn and not (removed and league.terms.is_open)):
        return league
    return league.with_entrant(place, withdrawn=True, removed=removed, ready=False, resting=False)


def row_with(league: League, code: str) -> RosterRow:
    """A code may be typed in any case, and with spaces or dashes."""
    letters = "".join(filter(str.isalnum, code)).upper()
    for row in league.roster:
        if secrets.compare_digest(row.code.encode(), letters.encode()):
            return row
    raise WrongPassword("This league's roster has no such code.", field="code")


def with_roster(league: League, rows: Sequence[Listed] | None, closed: bool | None) -> League:
    """A row keeps the code of the earlier row with its id, or else with its name."""
    league = league.changed(closed=league.closed if closed is None else closed)
    if rows is None:
        return league
    if len(rows) > (most := league.terms.max_entrants):
        raise Full(f"The roster has {len(rows)} rows, and this league takes {most}.", field="text")
    ids = {row.id for row in rows if row.id}
    by_id = {row.id: row.code for row in league.roster if row.id in ids}
    by_name = {name_key(row.name): row.code for row in league.roster if row.id not in ids}
    roster: dict[str, RosterRow] = {}
    for name, row_id, seed in rows:
        if (key := name_key(name)) in roster:
            raise Invalid(f"Two rows are called {name}; tell them apart.", field="text")
        code = by_id.pop(row_id or "", None) or by_name.get(key) or _new_code()
        roster[key] = RosterRow(name=name, id=row_id, seed=seed, code=code)
    league = league.changed(roster=list(roster.values()))
    return seeded(league.changed(entrants=_linked(league.entrants, roster)))


def seeded(league: League) -> League:
    """By the roster's seeds, then by rating, then as they came."""
    if league.status != "waiting" or league.format == "round_robin":
        return league
    seeds: dict[str | None, float] = {r.code: r.seed for r in league.roster if r.seed is not None}

    def order(entrant: Entrant) -> tuple[float, float]:
        return seeds.get(entrant.code, inf), inf if entrant.rating is None else -entrant.rating

    return league.changed(entrants=sorted(league.entrants, key=order))


def _linked(entrants: Sequence[Entrant], roster: dict[str, RosterRow]) -> list[Entrant]:
    """Who joined under a row's name before it was listed has that row, until its code is used."""
    by_code: dict[str | None, RosterRow] = {row.code: row for row in roster.values()}
    held, linked = {entrant.code for entrant in entrants}, []
    for entrant in entrants:
        row = by_code.get(entrant.code) or roster.get(name_key(entrant.user["username"]))
        if row and row.code != entrant.code and row.code in held:
            raise Taken(f"Another entrant is called {row.name}; remove them.", field="text")
        user = _named(entrant.user, row) if row else entrant.user
        linked.append(entrant.changed(user=user, code=row.code if row else None))
    return linked


def _claimed(league: League, user: User, row: RosterRow, rating: int | None) -> League:
    """A code's holder takes over its entry, so that it works on another device too."""
    own = league.place_of(user["id"])
    held = next((i for i, e in enumerate(league.entrants) if e.code == row.code), None)
    user = _named(user, row)
    if own is None and held is None:
        return _added(league, Entrant(user=user, code=row.code, rating=rating))
    if own == held:
        return league
    if own is not None and (held is not None or league.entrants[own].code):
        name = league.entrants[own].user["username"]
        raise Taken(f"You are in this league as {name}; sign out to use this code.", field="code")
    if league.status == "finished":
        raise Forbidden("This league is finished.")
    if held in league.playing:
        raise Taken(f"{row.name} is in a game; use the code again when it is over.", field="code")
    place = held if own is None else own
    assert place is not None
    return seeded(league.with_entrant(place, user=user, code=row.code, rating=rating))


def _check_stranger(league: League, name: str) -> None:
    """For one who has no code."""
    _check_joinable(league)
    key = name_key(name)
    if league.closed:
        raise Forbidden("This league is for its roster; use your personal link or code.")
    if any(name_key(row.name) == key for row in league.roster):
        raise Taken(f"{name} is on the roster; use your personal link or code, or another name.")
    if any(name_key(entrant.user["username"]) == key for entrant in league.entrants):
        raise Taken(
            f"Another entrant is called {name}; choose another name, "
            "or have the organiser remove that one."
        )
    strangers = sum(entrant.code is None for entrant in league.entrants)
    if league.roster and strangers + len(league.roster) >= league.terms.max_entrants:
        raise Full("The places that are left are kept for those on the roster.")


def _added(league: League, entrant: Entrant) -> League:
    _check_joinable(league)
    count = len(league.entrants) + 1
    if count > league.terms.max_entrants:
        raise Full(f"This league has at most {league.terms.max_entrants} entrants.")
    if league.format == "round_robin" and game_count(count, league.rounds) > limits.LEAGUE_GAMES:
        raise Full(f"One more entrant would take this league past {limits.LEAGUE_GAMES} games.")
    return seeded(league.changed(entrants=[*league.entrants, entrant]))


def _check_joinable(league: League) -> None:
    if league.is_joinable:
        return
    if league.terms.is_open:
        raise Forbidden("This league pairs no more games, so it takes no new entrants.")
    raise Forbidden("This league has started, and takes no new entrants.")


def _check_stayed(entrant: Entrant) -> None:
    if entrant.withdrawn:
        raise Forbidden("You have been withdrawn from this league.")


def _place(league: League, user_id: str) -> int:
    place = league.place_of(user_id)
    if place is None:
        raise Forbidden("You are not in this league; join it first.")
    return place


def _named(user: User, row: RosterRow) -> User:
    return {**user, "username": row.name}


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
