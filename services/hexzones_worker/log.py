"""The stored events of one game, in memory, and the way back to any earlier moment."""

from collections.abc import Iterator

from hexzones_worker.documents import Event
from hexzones_worker.progress import Header, Progress, advance

_CHECKPOINT_PLIES = 50


class Log:
    def __init__(self, header: Header) -> None:
        self.events: list[Event] = []
        self.moves: list[Event] = []
        self.chat: list[Event] = []
        self.start = self.now = Progress.before_start(header)
        self.last_move: tuple[Progress, Event, Progress] | None = None
        self._checkpoints = [self.start]

    def append(self, event: Event, after: Progress) -> None:
        self.events.append(event)
        if event["type"] == "move":
            self.moves.append(event)
            self.last_move = self.now, event, after
            if len(self.moves) % _CHECKPOINT_PLIES == 0:
                self._checkpoints.append(after)
        elif event["type"] == "chat":
            self.chat.append(event)
        self.now = after

    def moves_from(self, ply: int) -> Iterator[tuple[Progress, Event, Progress]]:
        """Each move made once `ply` moves had been played, with the game before and after it."""
        if ply >= len(self.moves):
            return
        before = self._checkpoints[ply // _CHECKPOINT_PLIES]
        for index in range(before.seq, len(self.events)):
            event = self.events[index]
            after = advance(before, event)
            if event["type"] == "move" and before.match.ply >= ply:
                yield before, event, after
            before = after

    def has_left(self, seat: int, why: str) -> bool:
        return any(event.get("left") == seat and event["why"] == why for event in self.events)
