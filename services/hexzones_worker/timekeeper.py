"""One game's clocks, as they run on the worker's pulse between two stored events."""

from hexzones.games.clock import Clock
from hexzones_worker import fair_play, referee
from hexzones_worker.documents import Clocks, Event
from hexzones_worker.progress import Header, Progress
from hexzones_worker.referee import Step
from hexzones_worker.worker import Worker


class Timekeeper:
    def __init__(self, worker: Worker, header: Header) -> None:
        self._worker, self._header = worker, header
        self._first_move = fair_play.first_move_time(
            header, worker.host.settings.first_move_seconds
        )
        self._stamp = worker.pulse.now()
        """The pulse's time when the clocks were last stored."""

    async def take_over(self, last: Event | None) -> None:
        """Charges the time from the newest event to its writer's last heartbeat."""
        unstored = 0
        if last and "w" in last:
            unstored = max(0, await self._worker.store.last_beat(last["w"]) - last["t"])
        self._stamp = self._worker.pulse.now() - unstored

    def clock(self, game: Progress) -> Clock | None:
        if game.clock is None or not game.movers:
            return game.clock
        return game.clock.run_all(game.movers, max(0, self._worker.pulse.now() - self._stamp))

    def time_left(self, game: Progress) -> int | None:
        """Milliseconds until a seat that is to move runs out of time."""
        clock = self.clock(game)
        if clock is None or not game.movers:
            return None
        return min(map(clock.remaining, game.movers))

    def flag_fall(self, game: Progress) -> Step | None:
        if game.clock is None or self.time_left(game) != 0:
            return None
        return referee.out_of_time(game, game.clock)

    def fields(self, before: Progress, step: Step, stamp: int) -> Clocks:
        """What an event holds of the clocks, if it is decided at `stamp` in the pulse's time."""
        if before.clock is None or before.result:
            return {}
        elapsed = max(0, stamp - self._stamp)
        clocks = referee.with_clocks(self._header, before, step, elapsed, self._first_move)
        return clocks | {"w": self._worker.host.instance, "t": stamp}

    def stored(self, event: Event) -> None:
        self._stamp = event.get("t", self._stamp)
