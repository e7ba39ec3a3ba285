"""Making a league, and its organiser's secret."""

import hashlib
import hmac
import json
import secrets
from datetime import UTC, datetime
from uuid import uuid4

from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, Invalid, Taken
from hexzones.protocol.league_requests import CreateLeague, Defaults, EnsureLeague
from hexzones.protocol.messages.leagues import LeagueDefaults, NewLeague
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password
from hexzones.service.rates import Rate
from hexzones.service.rules import all_options, rules_for
from hexzones.service.settings import FromEnvironment, Seconds
from hexzones_league import terms
from hexzones_league.editor import Editor
from hexzones_league.league import League
from hexzones_league.store import Store
from hexzones_league.terms import TERMS, usual_wait
from hexzones_league.views import Views

NEW_LEAGUES = Rate("new leagues", 20, 5)

_SECRET_CHARACTERS = 20
_AS_GIVEN = {"kind", "clock", "openings", "manual", "format", "auto_rounds", "rated"}
_FORMAT_1_TERMS = {
    *("kind", "name", "rounds", "clock", "options"),
    *("openings", "number", "id", "away_seconds"),
}


class LeagueSettings(FromEnvironment):
    league_away_seconds: Seconds = 120


class Creation:
    def __init__(self, host: Host, store: Store, editor: Editor, views: Views) -> None:
        self._host, self._store, self._editor, self._views = host, store, editor, views
        self._brief_wait = LeagueSettings().league_away_seconds

    async def create(self, caller: Caller, request: CreateLeague) -> NewLeague:
        league = await self._create(caller, request)
        return {**self._views.league(league), "secret": self._secret(league.id)}

    async def defaults(self, caller: Caller, request: Defaults) -> LeagueDefaults:
        usual = TERMS[request.format]
        return {
            "awaySeconds": usual_wait(request.clock, self._brief_wait),
            "rounds": usual.usual_rounds,
            "minutes": usual.usual_minutes,
            "maxEntrants": usual.max_entrants,
            "maxRounds": usual.max_rounds,
            "extraGames": usual.extra_games,
        }

    async def ensure(self, caller: Caller, request: EnsureLeague) -> NewLeague:
        """The league with this number, made if need be, and with the secret given or its own."""
        league = await self._store.numbered(request.number) or await self._create(
            caller,
            CreateLeague(
                kind=request.kind or "othello",
                **request.model_dump(include={"number", "rounds"}, exclude_none=True),
            ),
        )
        if request.kind not in (None, league.kind) or request.rounds not in (None, league.rounds):
            raise Taken(
                f"League {league.number} exists already, with --game={league.kind} and "
                f"--rrt={league.rounds}; pass those, or choose another --tid."
            )
        secret = request.secret or self._secret(league.id)
        hashed = await hash_password(secret)
        league = await self._editor.change(league.id, lambda x: x.changed(secret=hashed))
        return {**self._views.league(league), "secret": secret}

    async def _create(self, caller: Caller, request: CreateLeague) -> League:
        rules = rules_for(request.kind, request.options)
        terms.check(request, rules.seats)
        usual = TERMS[request.format]
        league_id = request.id or str(uuid4())
        digest = request_digest(caller.identity, request)
        if stored := await self._repeated(league_id, digest):
            return stored
        starts_at = _start_time(request.starts_at)
        creator = await self._host.users.get(caller.user) if caller.acting_for else None
        if request.name and creator and creator.muted:
            raise Forbidden("An admin has muted you, so you cannot name a league.", field="name")
        self._host.limiter.spend(NEW_LEAGUES, await self._host.gate.address(caller))
        hashed = await hash_password(self._secret(league_id))
        while True:
            number = request.number or await self._store.free_number()
            league = League(
                _id=league_id,
                number=number,
                name=request.name or f"{rules.title} {usual.noun} {number}",
                stamp=secrets.token_hex(8),
                rounds=terms.rounds_of(request),
                minutes=request.minutes or usual.usual_minutes,
                seats=rules.seats,
                starts_at=starts_at,
                options=all_options(rules),
                away_seconds=request.away_seconds or usual_wait(request.clock, self._brief_wait),
                creator=creator.user if creator else None,
                request=digest,
                secret=hashed,
                **request.model_dump(include=_AS_GIVEN),
            )
            if await self._store.add(league):
                return league
            if stored := await self._repeated(league_id, digest):
                return stored
            if request.number:
                raise Taken(f"League {number} exists; choose another number.", field="number")

    async def _repeated(self, league_id: str, digest: str) -> League | None:
        stored = await self._store.league(league_id)
        if stored is not None and (stored.request != digest or stored.deleted):
            raise Taken("Another league has this id.", field="id")
        return stored

    def _secret(self, league_id: str) -> str:
        """Derived, so that a repeated call gets it again although only its hash is stored."""
        key = self._host.settings.secret.get_secret_value().encode()
        return hmac.digest(key, f"league {league_id}".encode(), "sha256").hex()[:_SECRET_CHARACTERS]


def request_digest(caller: str, request: CreateLeague) -> str:
    """A newer term counts only if it is chosen, so that a repeat is still one after an upgrade."""
    asked = request.model_dump(include=_FORMAT_1_TERMS) | request.model_dump(exclude_defaults=True)
    return hashlib.sha256(json.dumps([caller, asked], sort_keys=True).encode()).hexdigest()[:32]


def _start_time(text: str | None) -> datetime | None:
    if text is None:
        return None
    moment = datetime.fromisoformat(text).astimezone(UTC)
    if moment < times.now():
        raise Invalid("The start time has passed.", field="startsAt")
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)
