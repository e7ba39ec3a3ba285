"""Pairs each round of a Swiss when it is due, and tells entrants of their byes.

The pairing runs in a child process. A thread would compete for the GIL for seconds on end.
Nothing is stored until it is done, so after a crash the round is simply due again.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress

from hexzones.protocol import uris
from hexzones.protocol.errors import Unavailable
from hexzones.protocol.messages.rooms import ByeNotice
from hexzones.service.host import Host
from hexzones_league.editor import Editor, NoSuchLeague
from hexzones_league.formats.base import Draw
from hexzones_league.league import League
from hexzones_league.pairing import DueRound, due_round, with_round

_PROCESSES = 2
_PAIRING_SECONDS = 300
_RETRY_SECONDS = 5
_ANSWER_SECONDS = 5


class Rounds:
    def __init__(self, host: Host, editor: Editor) -> None:
        self._host, self._editor = host, editor
        self._pairing: dict[str, asyncio.Event] = {}
        self._processes = asyncio.Semaphore(_PROCESSES)
        editor.on_change.append(self._league_changed)
        editor.on_tick.append(self._pair_if_due)

    async def paired(self, league_id: str) -> None:
        """Waits a while for a round that this replica is pairing, so that an answer shows it."""
        if done := self._pairing.get(league_id):
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _ANSWER_SECONDS)

    def _league_changed(self, before: League, after: League) -> None:
        self._pair_if_due(after)
        for bye in after.byes[len(before.byes) :]:
            if bye.outcome and bye.outcome.kind == "bye":
                notice = ByeNotice(type="bye", league=after.id, round=bye.round)
                self._host.spawn(self._tell(after.entrants[bye.seats[0]].user["id"], notice))

    def _pair_if_due(self, league: League) -> None:
        if league.id not in self._pairing and due_round(league, self._editor.moment()):
            self._pairing[league.id] = asyncio.Event()
            self._host.spawn(self._pair(league.id))

    async def _pair(self, league_id: str) -> None:
        try:
            if not await self._host.attempt(self._pair_while_due(league_id)):
                await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._pairing.pop(league_id).set()

    async def _pair_while_due(self, league_id: str) -> None:
        with suppress(NoSuchLeague):
            while due := due_round(await self._editor.change(league_id), self._editor.moment()):
                await self._enter(league_id, due)

    async def _enter(self, league_id: str, due: DueRound) -> None:
        async with self._processes:
            draw = await _draw(due)
        await self._editor.change(league_id, lambda league: with_round(league, due, draw))

    async def _tell(self, user_id: str, notice: ByeNotice) -> None:
        partner = (await self._host.users.get(user_id)).partner
        audience = [user_id, partner] if partner else [user_id]
        self._host.link.publish(uris.notice(user_id), notice, to=audience)


async def _draw(due: DueRound) -> Draw:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "hexzones_league.drawer", stdin=PIPE, stdout=PIPE
    )
    try:
        async with asyncio.timeout(_PAIRING_SECONDS):
            answer, _ = await process.communicate(pickle.dumps((due.rules, due.free)))
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode != 0:
        raise Unavailable(f"The process that pairs a round ended with {process.returncode}.")
    draw: Draw = pickle.loads(answer)
    return draw
