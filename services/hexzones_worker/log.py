"""The stored events of one game, in memory, and the way back to any earlier moment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hexzones_worker.documents import Event
from hexzones_worker.progress import Header, Progress, advance

_CHECKPOINT_PLIES = 50


def standing(events: Iterable[Event]) -> list[Event]:
    """The moves and the leavings, less the moves that were taken back."""
    kept: list[Event] = []
    for event in events:
        if "back" in event:
            del kept[-event["back"] :]
        elif "move" in event or "drop" in event:
            kept.append(event)
    return kept


def last_standing(game: Progress) -> tuple[Progress, Progress] | None:
    """Just after a take-back: the game before and after the move that is now the last."""
    if (played := game.match.played) is None:
        return None
    return game._replace(match=replace(game.match, position=played.before, played=None)), game


class Log:
    def __init__(self, header: Header) -> None:
        self.events: list[Event] = []
        self.moves: list[Event] = []
        """One for each ply, and so with the take-backs."""
        self.chat: list[Event] = []
        self.start = self.now = Progress.before_start(header)
        self.last_move: tuple[Progress, Progress] | None = None
        """The game before and after it."""
        self._checkpoints = [self.start]
        self._due_since: list[int] = []
        """By move: the ply since which its seat had had it to make."""

    def append(self, event: Event, after: Progress) -> None:
        self.events.append(event)
        if after.ply != self.now.ply:
            is_move = event["type"] == "move"
            self.moves.append(event)
            self._due_since.append(self.now.movers[event["seat"]] if is_move else self.now.ply)
            self.last_move = (self.now, after) if is_move else last_standing(after)
            if len(self.moves) % _CHECKPOINT_PLIES == 0:
                self._checkpoints.append(after)
        elif event["type"] == "chat" and event["text"]:
            self.chat.append(event)
        self.now = after

    def moves_from(self, ply: int) -> Iterator[tuple[Progress, Event, Progress]]:
        """Each move or take-back from `ply` on, with the game before and after it."""
        if ply >= len(self.moves):
            return
        before = self._checkpoints[ply // _CHECKPOINT_PLIES]
        for index in range(before.seq, len(self.events)):
            event = self.events[index]
            after = advance(before, event)
            if after.ply > before.ply >= ply:
                yield before, event, after
            before = after

    def answer(self, seat: int, ply: int) -> int | None:
        """The index of the move that a seat had to make at `ply`, if it has made it."""
        own = (at for at in range(ply, len(self.moves)) if self.moves[at]["seat"] == seat)
        index = next(own, None)
        return index if index is not None and self._due_since[index] <= ply else None

    def is_takeback(self, ply: int) -> bool:
        """Whether a take-back is what followed `ply`."""
        return ply < len(self.moves) and "back" in self.moves[ply]

    def has_left(self, seat: int, why: str) -> bool:
        return any(event.get("left") == seat and event["why"] == why for event in self.events)
