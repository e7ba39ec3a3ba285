"""One game that this worker owns. Every change to it goes through `commit`."""

import asyncio
import time
from collections.abc import Callable

from pymongo.errors import PyMongoError

from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Unavailable
from hexzones.protocol.messages.games import State, StatusUpdate, Update
from hexzones.protocol.messages.internal import Turn
from hexzones.protocol.users import User
from hexzones.service.rules import check_sendable, faulty_rules
from hexzones_worker import referee, views
from hexzones_worker.archive import archive
from hexzones_worker.delivery import Updates, deliver
from hexzones_worker.documents import Event
from hexzones_worker.log import Log
from hexzones_worker.progress import Header, Progress, advance
from hexzones_worker.referee import Step
from hexzones_worker.store import new_event
from hexzones_worker.timekeeper import Timekeeper
from hexzones_worker.viewer import Viewer
from hexzones_worker.worker import Worker

Decision = Callable[[Progress], Step | None]


class Table:
    def __init__(self, worker: Worker, header: Header, log: Log) -> None:
        self.worker, self.header, self.log = worker, header, log
        self.timekeeper = Timekeeper(worker, header)
        self.closed = False
        self.used_at = time.monotonic()
        self.archived = header.document["status"] == "over"
        """Whether the game's document says that it is over."""
        self.on_commit: list[Callable[[Event], None]] = []
        self.on_close: list[Callable[[], None]] = []
        self._claim_seconds = worker.host.settings.claim_seconds
        self._topic = uris.full(uris.game(header.id, "update"))
        self._lock = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    async def act(self, decide: Decision, seat: int | None = None) -> Update | None:
        """Stores and publishes what `decide` makes of the game, one action at a time.

        Like the methods below, it answers as `seat` sees the game, or with None as a watcher does.
        """
        async with self._lock:
            for _ in self.header.seats:  # Several can have run out, and leave one by one.
                if self.timekeeper.time_left(self.log.now) != 0:
                    break
                await self.worker.pulse.confirm()
                await self.commit(self.timekeeper.flag_fall)
            return await self.commit(decide, seat)

    def state(self, seat: int | None) -> State:
        clock = self.timekeeper.clock(self.log.now)
        try:
            view = views.state(self.header, self.log, clock, self._claim_seconds, Viewer(seat))
        except Exception as error:
            raise faulty_rules(self.header.kind, error) from None
        check_sendable(self.header.game, view)
        return view

    def turn(self) -> Turn:
        game = self.log.now
        clock, movers = self.timekeeper.clock(game), list(game.movers)
        left = None if clock is None else list(map(clock.remaining, movers))
        return {"seq": game.seq, "movers": movers, "left": left}

    def update(self, before: Progress, event: Event, after: Progress, seat: int | None) -> Update:
        return views.update(self.header, before, event, after, self._claim_seconds, Viewer(seat))

    def status(self, seat: int) -> StatusUpdate:
        """The Update for a call that changed nothing."""
        game = self.log.now
        now = game._replace(clock=self.timekeeper.clock(game))
        return views.status(self.header, now, self._claim_seconds, Viewer(seat))

    async def at_rest(self) -> None:
        """Waits for the action in progress to end."""
        async with self._lock:
            pass

    def show_as(self, seat: int, user: User) -> None:
        """Changes a player's name in memory. A deleted player's chat is shown no more."""
        self.header.players[seat] = user
        if "deleted" in user:
            self.log.chat[:] = [line for line in self.log.chat if line["seat"] != seat]

    async def finish(self) -> None:
        """Lets the action in progress end, and takes no other."""
        async with self._lock:
            self.close()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            for listener in self.on_close:
                listener()
            # They refer back to the table, which would then stay until a rare full collection.
            self.on_commit, self.on_close = [], []

    async def commit(self, decide: Decision, seat: int | None = None) -> Update | None:
        """Once callers can reach the table, only `act` may call this."""
        if self.closed:
            raise Unavailable("The game is moving to another worker; try again.")
        header, before, stamp = self.header, self.log.now, self.worker.pulse.now()
        try:
            step = decide(before)
            if step is None:
                return None
            step = referee.unless_only_computers(header, step)
            clocks = self.timekeeper.fields(before, step, stamp)
            event = new_event(header.id, before.seq + 1, {**step.event, **clocks})
            after = advance(before, event, step.match)
            updates = self._updates(before, event, after)
        except CallError:
            raise
        except Exception as error:
            raise faulty_rules(header.kind, error) from None
        listeners = self.on_commit  # The table may close from here on.
        if not await self.worker.journal.append(event):
            self.close()
            raise Unavailable("The database did not confirm the write; try again.")
        self.log.append(event, after)
        self.timekeeper.stored(event)
        deliver(self.worker.host.link, self._topic, header, updates)
        update = updates.get(seat) or updates[None]
        if after.result and not self.archived:
            try:
                await archive(
                    self.worker,
                    header.document,
                    after.result,
                    scores=update["scores"],
                    plies=after.match.ply,
                    all_moved=after.all_moved,
                )
                self.archived = True
            except PyMongoError:
                self.close()  # The result is in the log, where the next owner finds it.
        for listener in listeners:
            listener(event)
        return update

    def _updates(self, before: Progress, event: Event, after: Progress) -> Updates:
        updates: dict[int | None, Update] = {None: self.update(before, event, after, None)}
        if "viewer" in updates[None]:
            for seat in self.header.seats.values():
                updates[seat] = self.update(before, event, after, seat)
        for update in updates.values():
            check_sendable(self.header.game, update)
        return updates
