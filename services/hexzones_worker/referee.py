"""Decides what a request or the passing of time does to a game. Pure.

Each function returns the step to store, or None where there is nothing to store, or raises.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from hexzones.games import Match, MoveError, Outcome
from hexzones.games.clock import Clock
from hexzones.games.interface import merits
from hexzones.games.optional import ending_of
from hexzones.protocol.errors import (
    Forbidden,
    GameOver,
    Invalid,
    MoveRefused,
    NotYourTurn,
    Paused,
    Stale,
)
from hexzones.protocol.messages.games import Detail, Reason, Result
from hexzones_worker import fair_play
from hexzones_worker.documents import Clocks, Happening
from hexzones_worker.progress import Header, Progress


class Step(NamedTuple):
    event: Happening
    match: Match | None = None
    """The match after the event, if it changes."""


def play(game: Progress, seat: int, text: str, ply: int) -> Step:
    _check_current(game, ply, game.movers.get(seat))
    if game.status == "paused":
        raise Paused("The game is paused until every player is back online.")
    if seat not in game.movers:
        raise NotYourTurn("It is not your turn.")
    return move(game, text, seat)


def move(game: Progress, text: str, seat: int | None = None) -> Step:
    try:
        match = game.match.play(text, seat)
    except MoveError as error:
        raise MoveRefused(str(error), field="move") from None
    assert match.played is not None
    _, seat, text = match.played
    event: Happening = {"type": "move", "seat": seat, "move": text}
    if game.offers and seat not in game.offers:
        event["offers"] = []
    if outcome := match.outcome:
        event["result"] = result(outcome, "rules")
        if ending := ending_of(match.game, match.position):
            event["result"]["ending"] = ending
    return Step(event, match)


def resign(game: Progress, seat: int, fault: Detail | None = None) -> Step:
    _check_playing(game, seat)
    return _leave(game, seat, "resign", fault)


def draw(game: Progress, seat: int, ply: int, accept: bool) -> Step | None:
    if accept and game.result and game.result["reason"] == "agreement":
        return None
    _check_current(game, ply)
    _check_playing(game, seat)
    offers = sorted({*game.offers, seat}) if accept else []
    if offers == list(game.offers):
        return None
    event: Happening = {"type": "draw", "seat": seat, "offers": offers}
    if set(offers) >= set(game.playing):
        event |= {"offers": [], "result": result(_ranked(game, game.playing), "agreement")}
    return Step(event)


def takeback(header: Header, game: Progress, seat: int, ply: int, accept: bool) -> Step | None:
    """Computers are not asked: they always agree."""
    _check_current(game, ply)
    _check_playing(game, seat)
    line = game.line
    if line is None or (accept and not line.agreed):
        if refusal := fair_play.why_no_takeback(game, seat):
            raise Forbidden(refusal)
        assert line is not None
    agreed = list(dict.fromkeys([*line.agreed, seat])) if accept else []
    if agreed == list(line.agreed):
        return None
    people = {header.seats[user] for user in header.people}
    if not agreed or not people.intersection(game.playing).issubset(agreed):
        return Step({"type": "takeback", "seat": seat, "agreed": agreed})
    moves = line.distance(agreed[0])
    event: Happening = {"type": "takeback", "seat": agreed[0], "back": moves, "offers": []}
    return Step(event, line.before(moves).match)


def abort(header: Header, game: Progress, seat: int) -> Step | None:
    if game.result and game.result["reason"] == "aborted":
        return None
    _check_playing(game, seat)
    if refusal := fair_play.why_no_abort(header, game):
        raise Forbidden(refusal)
    return end(game, None, "aborted")


def claim(header: Header, game: Progress, seat: int, now: datetime, wait: float) -> Step | None:
    """While the game can still be aborted, a claim aborts it instead of winning it."""
    ending = game.result and (game.result["reason"], game.result["winner"])
    if ending in (("abandoned", seat), ("aborted", None)):
        return None
    _check_playing(game, seat)
    if refusal := fair_play.why_no_claim(header, game, seat):
        raise Forbidden(refusal)
    for other, moment in enumerate(fair_play.claimable_at(header, game, wait)):
        if other != seat and moment is not None and moment <= now:
            if fair_play.why_no_abort(header, game):
                return _leave(game, other, "abandoned")
            return end(game, None, "aborted")
    raise Forbidden(f"A game can be claimed once an opponent has been offline for {wait:g} s.")


def out_of_time(game: Progress, clock: Clock) -> Step:
    """`clock` is as last stored, and so tells whose time ran out first."""
    if clock.first_move is not None:
        return end(game, None, "aborted")
    least, match = min(clock.left[seat] for seat in game.movers), game.match
    seat, *others = (seat for seat in game.movers if clock.left[seat] == least)
    if len(clock.left) == 2 and not match.game.can_win_on_time(match.position, 1 - seat):
        others = [1 - seat]
    return _leave(game, seat, "timeout", along_with=others)


def end(game: Progress, winner: int | None, reason: Reason, detail: Detail | None = None) -> Step:
    _check_running(game)
    check_seat(winner, len(game.away_since))
    first = game.playing if winner is None else [winner]
    return Step({"type": "status", "result": result(_ranked(game, first), reason, detail)})


def unless_only_computers(header: Header, step: Step) -> Step:
    """The step, which also ends the game if the last person is out after it."""
    if step.match is None or "result" in step.event or not (header.computers and header.people):
        return step
    position = step.match.position
    out = list(header.game.out(position))
    if not all(header.seats[user] in out for user in header.people):
        return step
    standing = [
        (out.index(seat) if seat in out else len(out), score)
        for seat, score in enumerate(merits(header.game, position))
    ]
    reason = step.event.get("why", "abandoned")
    ending = result(Outcome.from_scores(standing), reason, "computers")
    return Step(step.event | {"result": ending}, step.match)


def with_clocks(
    header: Header, before: Progress, step: Step, elapsed: int, first_move: int | None
) -> Clocks:
    """The clocks after a step that comes `elapsed` ms after the one before.

    `first_move` is the time for each seat's uncharged first move, or None to charge it.
    """
    event, control, clock = step.event, header.control, before.clock
    if control is None or clock is None or not before.movers:
        return {}
    if before.line and "back" in event:  # To a seat that has moved, and so has no free move.
        return {"clock": before.line.before(event["back"]).left or clock.left}
    clock = clock.run_all(before.movers, elapsed)
    match = step.match or before.match
    played = match.played if "move" in event else None
    if played and not header.game.keeps_turn(played.before, match.position):
        clock = control.end_turn(clock, played.seat)
    if "result" in event or before.all_moved:
        return {"clock": clock.left}
    beginners = set(match.movers).difference(before.moved, [played.seat] if played else [])
    is_new_wait = event["type"] == "start" or not beginners.issubset(before.movers)
    wait = first_move if is_new_wait else clock.first_move
    if wait is None or not beginners:
        return {"clock": clock.left}
    return {"clock": clock.left, "firstMove": wait}


def _leave(
    game: Progress,
    seat: int,
    reason: Reason,
    detail: Detail | None = None,
    along_with: Sequence[int] = (),
) -> Step:
    """If the game cannot go on, the seats `along_with` share the place of the one that leaves."""
    event: Happening = {"type": "status", "left": seat, "why": reason}
    leaving, playing = {seat, *along_with}, game.playing
    may_go_on = len(game.away_since) > 2 and not leaving.issuperset(playing)
    match = game.match.drop(seat) if may_go_on else None
    if match is None:
        scores = merits(game.match.game, game.match.position)
        standing = [
            (False, True, 0) if s in leaving else (s in playing, False, score)
            for s, score in enumerate(scores)
        ]
        return Step(event | {"result": result(Outcome.from_scores(standing), reason, detail)})
    event |= {"drop": seat, "offers": []}
    if outcome := match.outcome:
        event["result"] = result(outcome, reason, detail)
    return Step(event, match)


def _ranked(game: Progress, first: Sequence[int]) -> Outcome:
    """`first` share the first place; of the rest, whoever stayed in longer is ahead."""
    out = list(game.match.game.out(game.match.position))
    return Outcome.from_scores(
        [
            (seat in first, out.index(seat) if seat in out else len(out))
            for seat in range(len(game.away_since))
        ]
    )


def result(outcome: Outcome, reason: Reason, detail: Detail | None = None) -> Result:
    plain: Result = {"winner": outcome.winner, "ranks": list(outcome.ranks), "reason": reason}
    return plain if detail is None else plain | {"detail": detail}


def check_seat(seat: int | None, seats: int, field: str = "winner") -> None:
    if seat is not None and seat >= seats:
        raise Invalid(f"This game has no seat {seat}.", field=field)


def _check_running(game: Progress) -> None:
    if game.result:
        raise GameOver("The game is over.")


def _check_current(game: Progress, ply: int, since: int | None = None) -> None:
    """Any ply from `since` on will do: the others' moves in a round change nothing for a mover."""
    _check_running(game)
    if not (game.ply if since is None else since) <= ply <= game.ply:
        raise Stale(f"The game is at ply {game.ply}, not {ply}; fetch its state again.")


def _check_playing(game: Progress, seat: int) -> None:
    _check_running(game)
    if seat not in game.playing:
        raise Forbidden("You are out of this game.")
