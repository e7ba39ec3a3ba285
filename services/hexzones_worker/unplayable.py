"""Games that the installed rules cannot replay, as after a plug-in was edited or removed.

They are remembered only in memory: a worker with mended rules takes them up again.
"""

import logging

from cachetools import LRUCache

from hexzones.games import Outcome
from hexzones.protocol.errors import GameOver, Invalid, Unavailable
from hexzones.protocol.messages.internal import Ended
from hexzones.protocol.requests import End
from hexzones.service.calls import Caller
from hexzones_worker import referee
from hexzones_worker.archive import archive
from hexzones_worker.log import standing
from hexzones_worker.store import new_event
from hexzones_worker.worker import Worker

_REMEMBERED = 100_000

log = logging.getLogger(__name__)


class Unplayable(Exception):
    """Carries the sentence for callers."""


class UnplayableGames:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._causes: LRUCache[str, str] = LRUCache(_REMEMBERED)

    def add(self, game_id: str, cause: Invalid, *, is_new: bool = False) -> Unplayable:
        """A game that `is_new` is ended by the call that was creating it."""
        if is_new:
            sentence = f"This game cannot be started. {cause}"
            advice = "The worker aborts it."
        else:
            sentence = (
                f"This game cannot be replayed with the rules that are installed now. {cause}"
            )
            advice = f"Put the old rules back, or run: hexzones admin end {game_id}"
        self._causes[game_id] = sentence
        log.error("%s %s", sentence, advice, extra={"game": game_id})
        return Unplayable(sentence)

    def check(self, game_id: str) -> None:
        if game_id in self._causes:
            raise Unplayable(self._causes[game_id])

    async def end(self, game_id: str, caller: Caller, request: End) -> Ended:
        """`game.<id>.end` without the rules. The scores are unknown, and given as 0."""
        worker = self._worker
        stored, events = await worker.store.game(game_id), await worker.store.events(game_id)
        assert stored is not None
        seats = len(stored["players"])
        referee.check_seat(request.winner, seats)
        outcome = Outcome.from_scores([seat == request.winner for seat in range(seats)])
        asked = referee.result(outcome, request.reason, request.detail)
        result = next((event["result"] for event in events if "result" in event), asked)
        if stored["status"] != "over":
            event = new_event(game_id, len(events) + 1, {"type": "status", "result": result})
            is_durable = await worker.store.confirm(game_id, events)
            if not (is_durable and await worker.journal.append(event)):
                raise Unavailable("The database did not confirm the write; try again.")
            all_moved = len({event["seat"] for event in events if "move" in event}) == seats
            plies = sum("move" in event for event in standing(events))
            await archive(
                worker, stored, result, scores=[0] * seats, plies=plies, all_moved=all_moved
            )
        if (result["winner"], result["reason"]) != (request.winner, request.reason):
            raise GameOver("The game is over.")
        return {"result": result}
