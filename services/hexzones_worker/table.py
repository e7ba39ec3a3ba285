"""One game that this worker owns. Every change to it goes through `_commit`."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pymongo.errors import PyMongoError

from hexzones.games.clock import Clock
from hexzones.protocol import times, uris
from hexzones.protocol.errors import CallError, Unavailable
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.rules import check_sendable, faulty_rules
from hexzones_worker import fair_play, referee, views
from hexzones_worker.journal import Journal
from hexzones_worker.log import Log
from hexzones_worker.progress import Event, Header, Progress, advance
from hexzones_worker.pulse import Pulse
from hexzones_worker.referee import Step
from hexzones_worker.store import Store, event_id
from hexzones_worker.views import View

_KEPT_WHEN_OVER_SECONDS = 10
_RETURN_SECONDS = 3600
"""After an adoption an idle game lives at least this long: the server may have been off."""
_RETRY_SECONDS = 0.5
_EVENTS_BETWEEN_BREAKS = 200


class Facilities(NamedTuple):
    host: Host
    store: Store
    journal: Journal
    pulse: Pulse
    presence: Presence


class Table:
    def __init__(
        self, facilities: Facilities, header: Header, on_close: Callable[["Table"], None]
    ) -> None:
        self.host, self._store, self._journal, self._pulse, self._presence = facilities
        self.header = header
        self.log = Log(header)
        self.closed = False
        self.used_at = self._opened_at = time.monotonic()
        self._on_close = on_close
        self._claim_seconds = self.host.settings.claim_seconds
        self._topic = uris.full(uris.game(header.id, "update"))
        self._lock = asyncio.Lock()
        self._stamp = self._pulse.now()
        """The pulse's time when the clocks were last stored."""
        self.archived = header.document["status"] == "over"
        """Whether the game's document says that it is over."""
        self._timer: asyncio.TimerHandle | None = None

    async def open(self, events: list[Event], *, is_new: bool = False) -> None:
        """Replays the log, and stores an event of its own before anything is answered.

        What was read may not be durable yet, so it is confirmed first. It may never have been
        published: a write at the next `seq` settles that, and shuts out any earlier owner.
        """
        for number, event in enumerate(events, 1):
            self.log.append(event, advance(self.log.now, event))
            if number % _EVENTS_BETWEEN_BREAKS == 0:
                await asyncio.sleep(0)
        if self.archived and events[-1]["type"] != "chat":
            self._arm()
            return
        if not is_new and not await self._store.confirm(self.header.id, events):
            raise Unavailable("The database is changing over; try again.")
        unstored = 0
        if events and "w" in events[-1]:
            unstored = max(0, await self._store.last_beat(events[-1]["w"]) - events[-1]["t"])
        async with self._lock:
            self._stamp = self._pulse.now() - unstored
            kind = "status" if events else "start"
            await self._commit(lambda game: Step({"type": kind, "online": self._online(game)}))
            for text in self.header.document["opening"][self.log.now.match.ply :]:
                if not self.log.now.result:
                    await self._commit(partial(referee.move, text=text))

    async def act(self, decide: Callable[[Progress], Step | None]) -> View | None:
        """Stores and publishes what `decide` makes of the game, one action at a time."""
        async with self._lock:
            if self._time_left() == 0:
                await self._pulse.confirm()
                await self._commit(self._flag_fall)
            return await self._commit(decide)

    def state(self) -> View:
        try:
            view = views.state(self.header, self.log, self._clock(), self._claim_seconds)
        except Exception as error:
            raise faulty_rules(self.header.kind, error) from None
        check_sendable(self.header.game, view)
        return view

    def update(self, before: Progress, event: Event, after: Progress) -> View:
        return views.update(self.header, before, event, after, self._claim_seconds)

    def status(self) -> View:
        """The Update for a call that changed nothing."""
        game = self.log.now
        return self.update(game, {"type": "status"}, game._replace(clock=self._clock()))

    def review_presence(self) -> None:
        def decide(game: Progress) -> Step | None:
            online = self._online(game)
            if game.result or online == game.online:
                return None
            return Step({"type": "status", "online": online})

        if self._lock.locked() or decide(self.log.now):
            self.host.spawn(self.act(decide))

    async def finish(self) -> None:
        """Lets the action in progress end, and takes no other."""
        async with self._lock:
            self.close()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            if self._timer is not None:
                self._timer.cancel()
            self._on_close(self)

    async def _commit(self, decide: Callable[[Progress], Step | None]) -> View | None:
        if self.closed:
            raise Unavailable("The game is moving to another worker; try again.")
        before, stamp = self.log.now, self._pulse.now()
        try:
            step = decide(before)
            if step is None:
                return None
            step = referee.unless_only_computers(self.header, step)
            event = self._complete(before, step, stamp)
            after = advance(before, event, step.match)
            update = self.update(before, event, after)
            check_sendable(self.header.game, update)
        except CallError:
            raise
        except Exception as error:
            raise faulty_rules(self.header.kind, error) from None
        if not await self._journal.append(event):
            self.close()
            raise Unavailable("The database did not confirm the write; try again.")
        self.log.append(event, after)
        self._stamp = stamp
        self.host.link.publish(self._topic, update, to=self.header.audience)
        if after.result and not self.archived:
            await self._mark_over(update)
        if self._timer is None or after.clock is not None or after.result:
            self._arm()
        return update

    def _complete(self, before: Progress, step: Step, stamp: int) -> Event:
        header = self.header
        event = {"_id": event_id(header.id, before.seq + 1), "v": FORMAT, "at": times.now()}
        event |= step.event
        if before.clock is not None and not before.result:
            first_move = fair_play.first_move_time(header, self.host.settings.first_move_seconds)
            elapsed = max(0, stamp - self._stamp)
            event |= referee.with_clocks(header, before, step, elapsed, first_move)
            event |= {"w": self.host.instance, "t": stamp}
        return event

    async def _mark_over(self, update: View) -> None:
        header = self.header
        try:
            stored = await self._store.mark_over(
                header.id,
                result=update["result"],
                scores=update["scores"],
                plies=update["ply"],
                allMoved=self.log.now.all_moved,
                listedFor=list(header.seats) if header.audience is None else [],
            )
        except PyMongoError:
            self.close()  # The result is in the log, where the next owner finds it.
            return
        self.archived = True
        if stored is not None:
            self.host.link.publish(uris.GAMES_OVER, views.summary(stored), to=stored["partners"])

    def _online(self, game: Progress) -> list[bool]:
        presence = self._presence
        return [
            presence.is_online(user) or (game.seq > 0 and not since and not presence.settled)
            for user, since in zip(self.header.seats, game.away_since, strict=True)
        ]

    def _clock(self) -> Clock | None:
        game = self.log.now
        if game.clock is None or (turn := game.turn) is None:
            return game.clock
        return game.clock.run(turn, max(0, self._pulse.now() - self._stamp))

    def _time_left(self) -> int | None:
        """Milliseconds until the seat to move runs out of time."""
        clock = self._clock()
        if clock is None or (turn := self.log.now.turn) is None:
            return None
        return clock.remaining(turn)

    def _flag_fall(self, game: Progress) -> Step | None:
        if game.turn is None or self._time_left() != 0:
            return None
        return referee.out_of_time(game, game.turn)

    def _abandonment(self, game: Progress) -> Step | None:
        if game.result or game.clock is not None or self._seconds_to_wait() > 0:
            return None
        return referee.end(game, None, "abandoned")

    def _seconds_to_wait(self) -> float:
        """Until the game needs attention with nobody calling."""
        game, now = self.log.now, time.monotonic()
        if game.result:
            return self.used_at + _KEPT_WHEN_OVER_SECONDS - now
        if (left := self._time_left()) is not None:
            return left / 1000
        idle = self.host.settings.game_idle_seconds
        return max(
            idle - (times.now() - game.active_at).total_seconds(),
            self._opened_at + min(idle, _RETURN_SECONDS) - now,
        )

    def _arm(self, at_least: float = 0.001) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if not self.closed:
            self._timer = asyncio.get_running_loop().call_later(
                max(at_least, self._seconds_to_wait()), lambda: self.host.spawn(self._attend())
            )

    async def _attend(self) -> None:
        if self.log.now.result and self._seconds_to_wait() <= 0:
            await self.finish()
            return
        try:
            await self.act(self._abandonment)
        except CallError:
            self._arm(_RETRY_SECONDS)
        else:
            self._arm(0.02)
