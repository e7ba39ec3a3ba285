"""`games.records`: all of the caller's games, the running ones first."""

import asyncio
from contextlib import suppress

from hexzones.games import installed_games
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages.games import GameFile, GameRecord, GameRecords
from hexzones.protocol.requests import OwnRecords
from hexzones.records.formats import FORMATS, write_record
from hexzones.records.replayed import BadRecord
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.rules import rules_for
from hexzones_worker import views
from hexzones_worker.documents import StoredGame
from hexzones_worker.player_store import PlayerStore
from hexzones_worker.reading import Reader
from hexzones_worker.worker import Worker

OWN_RECORDS = rates.Rate("pages of your games", 1000, 120)

_PAGE = 20
_RUNNING = "running:"
"""Starts a cursor that is still among the running games."""


async def game_file(worker: Worker, reader: Reader, record: GameRecord) -> GameFile:
    kind = record["kind"]
    return {
        "name": f"{kind}-{record['id'][:8]}.{FORMATS[kind].suffix}",
        "mediaType": FORMATS[kind].media_type,
        "text": "".join(await worker.reading.each(reader, write_record(record))),
    }


class Download:
    def __init__(self, worker: Worker, store: PlayerStore) -> None:
        self._worker, self._host, self._store = worker, worker.host, store
        self._turn = asyncio.Lock()
        """All downloads together read one game at a time, which leaves room for the moves."""

    async def records(self, caller: Caller, request: OwnRecords) -> GameRecords:
        user, after = caller.user, request.after
        self._host.limiter.spend(OWN_RECORDS, user)
        games: list[StoredGame] = []
        following = None
        if after is None or after.startswith(_RUNNING):
            among_running = after and after.removeprefix(_RUNNING)
            games, following = await self._store.games(user, "live", among_running, _PAGE)
            after, following = None, following and _RUNNING + following
        if following is None:
            ended, following = await self._store.games(user, "over", after, _PAGE)
            games += ended
        records = [record for game in games if (record := await self._record(game, user))]
        files = await self._files(records, user) if request.files else []
        return {"records": records, "files": files, "next": following}

    async def _files(self, records: list[GameRecord], user: str) -> list[GameFile]:
        """With a reading allowance of its own, so that the user can still open a game."""
        files, reader, installed = [], Reader(uris.PLAYER, f"{user} download"), installed_games()
        for record in records:
            if record["kind"] in FORMATS and record["kind"] in installed:
                with suppress(BadRecord):  # Played by other rules. The JSON has it.
                    files.append(await game_file(self._worker, reader, record))
        return files

    async def _record(self, game: StoredGame, user: str) -> GameRecord | None:
        """A finished game has no secrets, so it is read without a replay, and needs no rules."""
        if game["status"] == "live":
            with suppress(Invalid):  # Without its rules, nothing tells what the user may know.
                return await self._host.link.call(uris.game(game["_id"], "record"), asUser=user)
            return None
        async with self._turn:
            events = await self._worker.store.events(game["_id"])
        return views.whole_record(
            game, events, game["result"], game["scores"], names_movers=_names_movers(game)
        )


def _names_movers(game: StoredGame) -> bool:
    try:
        rules = rules_for(game["kind"], game["options"], rules_version=game["rulesVersion"])
    except Invalid:
        return True
    return rules.has_views
