"""What each seat may do now besides moving. Pure.

The referee enforces these rules and State reports them, so that no client has to know one.
"""

from datetime import datetime, timedelta

from hexzones.protocol import limits
from hexzones.protocol.messages.games import Action
from hexzones_worker.progress import Header, Progress


def allowed(header: Header, game: Progress) -> list[list[Action]]:
    """By seat. A `claim` still has to wait for its moment in `claimable_at`."""
    seats, playing = range(len(header.players)), [] if game.result else game.playing
    away = {seat for seat in playing if game.away_since[seat]}
    everybody: list[Action] = ["resign", "draw"]
    if not why_no_abort(header, game):
        everybody.insert(0, "abort")

    def of(seat: int) -> list[Action]:
        may_claim = away - {seat} and not why_no_claim(header, game, seat)
        own: list[Action] = ["claim"] if may_claim else []
        if game.line and not why_no_takeback(game, seat):
            own.append("takeback")
        return everybody + own

    return [of(seat) if seat in playing else [] for seat in seats]


def why_no_abort(header: Header, game: Progress) -> str | None:
    if header.document["league"] is not None:
        return "A league's game cannot be aborted."
    if game.moved.issuperset(game.playing):
        return "Everybody has moved, so it is too late to abort; you can resign."
    return None


def why_no_takeback(game: Progress, seat: int) -> str | None:
    """Why a seat cannot ask for one. It may still agree to another's."""
    if game.line is None:
        return "This game has no take-backs: they are chosen when its room is made."
    if game.line.taken >= limits.TAKEBACKS_PER_GAME:
        return f"A game holds at most {limits.TAKEBACKS_PER_GAME} take-backs."
    if game.line.has_move_of(seat):
        return None
    if len(game.playing) < len(game.away_since):
        return "You have not moved since a player went out, and that cannot be undone."
    return "You have no move to take back."


def why_no_claim(header: Header, game: Progress, seat: int | None = None) -> str | None:
    """Without a seat: why nobody can ever claim this game."""
    if header.document["private"]:
        return "A private game cannot be claimed; wait for the others, or resign."
    if header.control and header.control.slow:
        return "On so slow a clock nobody has to stay online, and the clock alone decides."
    if seat in game.movers and game.clock and game.clock.first_move is None:
        return "Your own clock is running; make your move before you claim."
    return None


def claimable_at(header: Header, game: Progress, wait: float) -> list[datetime | None]:
    """For each seat that is away, from when the others may claim its game."""
    playing = [] if game.result or why_no_claim(header, game) else game.playing
    return [
        since + timedelta(seconds=wait) if since and seat in playing else None
        for seat, since in enumerate(game.away_since)
    ]


def first_move_time(header: Header, usual_seconds: float) -> int | None:
    """The milliseconds for each seat's first move, which is free; or None if it is charged."""
    if header.control is None or header.document["chargeFirstMove"]:
        return None
    return header.control.initial if header.control.slow else round(usual_seconds * 1000)
