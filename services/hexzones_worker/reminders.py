"""Nudges a player who is away when their move is due, and when their time runs short.

What is due follows from the log and the clock alone, so a new owner finds it again. A game on a
fast clock has no reminders, and its moves pay nothing for them.
"""

import asyncio
from collections.abc import Iterator
from datetime import datetime, timedelta

from hexzones.games.clock import Clock, TimeControl
from hexzones.protocol import times
from hexzones.protocol.messages.internal import Nudge
from hexzones.protocol.messages.slow import PushKind
from hexzones_worker.progress import Header, Progress
from hexzones_worker.table import Table

_UNSEEN = timedelta(seconds=30)
"""What happens this shortly before a player's connection ends, they may not have seen."""
_MOST_WARNING_MS = 24 * 3_600_000


def has_reminders(header: Header) -> bool:
    """With no clock, only a game in which another person waits."""
    return header.control.slow if header.control else len(header.people) > 1


def warning_ms(control: TimeControl) -> int:
    """How much time is little."""
    return min(max(control.initial, control.increment) // 5, _MOST_WARNING_MS)


def due(
    header: Header, game: Progress, clock: Clock | None, now: datetime, grace: timedelta
) -> Iterator[Nudge]:
    """`clock` is as it stands `now`. `grace` is how long after leaving a player counts as away."""
    for user in () if game.result else header.people:
        seat = header.seats[user]
        if not (away_since := game.away_since[seat]):
            continue
        seen_until = away_since - grace - _UNSEEN
        missed_round = (
            header.document["league"] is not None
            and header.document["createdAt"] >= seen_until
            and game.match.ply == len(header.document["opening"])
        )
        kinds: list[PushKind] = ["league"] if missed_round else []
        if seat not in game.movers:
            if missed_round:
                yield _nudge(header, user, "start", kinds, None)
            continue
        if game.active_at >= seen_until and len(header.people) > 1:
            kinds.append("turn")
        left, ply = clock and clock.remaining(seat), game.movers[seat]
        if left is not None and header.control and left <= warning_ms(header.control):
            used = (now - game.active_at) / timedelta(milliseconds=1)
            if not kinds or left + used > warning_ms(header.control):
                yield _nudge(header, user, f"time {ply}", ["time"], left)
                continue
            kinds.append("time")  # It was short from the start, so one message says both.
        if kinds:
            yield _nudge(header, user, f"turn {ply}", kinds, left)


def _nudge(header: Header, user: str, cause: str, kinds: list[PushKind], left: int | None) -> Nudge:
    others = ", ".join(player["username"] for player in header.players if player["id"] != user)
    body = f"{header.game.title} against {others}." if others else f"{header.game.title}."
    titles = {"league": "Your league game has started", "turn": "Your turn"}
    return {
        "user": user,
        "cause": f"{header.id} {cause}",
        "kinds": kinds,
        "title": titles.get(kinds[0], "Your time is running out"),
        "body": body if left is None else f"{body} You have {duration_text(left)} to move.",
        "path": f"/game/{header.id}",
        "seconds": None if left is None else left // 1000,
    }


def duration_text(ms: int) -> str:
    """Such as "about 5 hours"."""
    for unit, size, least in (
        ("day", 86_400_000, 2),
        ("hour", 3_600_000, 2),
        ("minute", 60_000, 1),
    ):
        if ms >= least * size:
            count = round(ms / size)
            return f"about {count} {unit}{'s' * (count > 1)}"
    return "less than a minute"


class Reminders:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._grace = timedelta(seconds=table.worker.host.settings.grace_seconds)
        self._sent: set[tuple[str, str]] = set()
        self._timer: asyncio.TimerHandle | None = None
        table.on_commit.append(self._review)
        table.on_close.append(self._disarm)
        self._review()

    def _review(self, _: object = None) -> None:
        table, game = self._table, self._table.log.now
        if self._timer:
            self._disarm()
        if table.closed or not any(game.away_since):
            return
        clock, control = table.timekeeper.clock(game), table.header.control
        nudges = due(table.header, game, clock, times.now(), self._grace)
        current = {(nudge["user"], nudge["cause"]): nudge for nudge in nudges}
        for key in current.keys() - self._sent:
            table.worker.nudges.send(current[key])
        self._sent = set(current)
        if clock and control:
            waits = [clock.remaining(seat) - warning_ms(control) for seat in game.movers]
            if wait := min((ms for ms in waits if ms > 0), default=None):
                self._timer = asyncio.get_running_loop().call_later(wait / 1000 + 0.1, self._review)

    def _disarm(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
