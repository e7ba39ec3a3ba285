"""The procedures under `game.<id>.`: who may call them, and which calls are repeats."""

import time
from functools import partial

from prometheus_client import Histogram

from hexzones.games import MoveError
from hexzones.protocol import limits, times
from hexzones.protocol.errors import Forbidden, Invalid, RateLimited
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.games import GameFile, GameRecord, HistoryPage, State, Update
from hexzones.protocol.messages.internal import Ended
from hexzones.protocol.requests import Chat, Draw, End, History, Nothing, Play, Resign, Takeback
from hexzones.records.formats import FORMATS
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.rules import check_sendable
from hexzones_worker import referee, viewer, views
from hexzones_worker.download import game_file
from hexzones_worker.journal import LATENCIES
from hexzones_worker.progress import Progress
from hexzones_worker.reading import Reader
from hexzones_worker.referee import Step
from hexzones_worker.table import Decision, Table
from hexzones_worker.viewer import Viewer

MOVE_SECONDS = Histogram(
    "hexzones_move_seconds", "From a move's arrival until it is published", buckets=LATENCIES
)


async def state(table: Table, caller: Caller, request: Nothing) -> State:
    make = partial(table.state, _own_seat(table, caller))
    return await table.worker.reading.one(_reader(table, caller), make)


async def history(table: Table, caller: Caller, request: History) -> HistoryPage:
    reader = _reader(table, caller)
    chosen = viewer.of_history(table.log.now, _own_seat(table, caller), request.view)
    rows = views.moves(table.log, request.after, chosen, detailed=request.detailed)
    moves = await table.worker.reading.each(reader, rows)
    view = views.history(table.header, table.log, request.after, moves, chosen)
    check_sendable(table.header.game, view)
    return view


async def record(table: Table, caller: Caller, request: Nothing) -> GameRecord:
    make = partial(views.record, table.header, table.log, Viewer(_own_seat(table, caller)))
    return await table.worker.reading.one(_reader(table, caller), make)


async def export(table: Table, caller: Caller, request: Nothing) -> GameFile:
    reader, kind = _reader(table, caller), table.header.kind
    if kind not in FORMATS:
        raise Invalid(f"A game of {kind} has no format but JSON: call record.")
    return await game_file(table.worker, reader, await record(table, caller, request))


async def play(table: Table, caller: Caller, request: Play) -> Update:
    seat, began = _seat(table, caller), time.perf_counter()

    def decide(game: Progress) -> Step | None:
        if request.ply < game.ply and _is_stored(table, seat, request):
            return None
        return referee.play(game, seat, request.move, request.ply)

    if update := await table.act(decide, seat):
        MOVE_SECONDS.observe(time.perf_counter() - began)
        return update
    index = table.log.answer(seat, request.ply)
    assert index is not None
    return await table.worker.reading.one(
        _reader(table, caller),
        lambda: table.update(*next(table.log.moves_from(index)), seat),
        owed=True,
    )


async def resign(table: Table, caller: Caller, request: Resign) -> Update:
    seat = _seat(table, caller)

    def decide(game: Progress) -> Step | None:
        if table.log.has_left(seat, "resign"):
            return None
        return referee.resign(game, seat, request.fault)

    return await _act(table, seat, decide)


async def abort(table: Table, caller: Caller, request: Nothing) -> Update:
    seat = _seat(table, caller)
    return await _act(table, seat, lambda game: referee.abort(table.header, game, seat))


async def draw(table: Table, caller: Caller, request: Draw) -> Update:
    seat = _seat(table, caller)

    def decide(game: Progress) -> Step | None:
        step = referee.draw(game, seat, request.ply, request.accept)
        if step and step.event["offers"]:
            table.worker.host.limiter.spend(rates.DRAW_OFFERS, caller.user)
        return step

    return await _act(table, seat, decide)


async def takeback(table: Table, caller: Caller, request: Takeback) -> Update:
    seat = _seat(table, caller)

    def decide(game: Progress) -> Step | None:
        if request.accept and table.log.is_takeback(request.ply):
            return None
        step = referee.takeback(table.header, game, seat, request.ply, request.accept)
        if step and request.accept and game.line and not game.line.agreed:
            table.worker.host.limiter.spend(rates.TAKEBACKS, caller.user)
        return step

    return await _act(table, seat, decide)


async def claim(table: Table, caller: Caller, request: Nothing) -> Update:
    seat, wait = _seat(table, caller), table.worker.host.settings.claim_seconds
    return await _act(
        table, seat, lambda game: referee.claim(table.header, game, seat, times.now(), wait)
    )


async def chat(table: Table, caller: Caller, request: Chat) -> Update:
    seat, text, lines = _seat(table, caller), request.text.strip(), table.log.chat
    if not text:
        raise Invalid("A chat line cannot be empty.", field="text")
    is_muted = (await table.worker.host.users.get(caller.user)).muted
    is_blocked = await table.worker.host.users.blocks_any(caller.user, table.header.people)

    def decide(game: Progress) -> Step | None:
        if "deleted" in table.header.players[seat]:
            raise Forbidden("This user is deleted.")
        if request.id is not None and any(
            (e["seat"], e["id"]) == (seat, request.id) for e in lines
        ):
            return None
        if is_muted:
            raise Forbidden("An admin has muted you, so you cannot chat.")
        if is_blocked:
            raise Forbidden("You cannot chat here: one of you has blocked the other.")
        if len(lines) >= limits.CHAT_LINES_PER_GAME:
            raise RateLimited(f"A game holds at most {limits.CHAT_LINES_PER_GAME} chat lines.")
        table.worker.host.limiter.spend(rates.CHAT, caller.user)
        return Step({"type": "chat", "seat": seat, "text": text, "id": request.id})

    return await _act(table, seat, decide)


async def end(table: Table, caller: Caller, request: End) -> Ended:
    """For an operator, a league or a gateway."""

    def decide(game: Progress) -> Step | None:
        ended = game.result and (game.result["winner"], game.result["reason"])
        if ended == (request.winner, request.reason):
            return None
        return referee.end(game, request.winner, request.reason, request.detail)

    await table.act(decide)
    assert table.log.now.result is not None
    return {"result": table.log.now.result}


async def wake(table: Table, caller: Caller, request: Nothing) -> Empty:
    """Getting here has given the game an owner."""
    return {}


async def _act(table: Table, seat: int, decide: Decision) -> Update:
    return await table.act(decide, seat) or table.status(seat)


def _own_seat(table: Table, caller: Caller) -> int | None:
    """A partner or a service that names no user is a watcher."""
    return None if caller.acting_for is None else table.header.seats.get(caller.acting_for)


def _reader(table: Table, caller: Caller) -> Reader:
    audience = table.header.audience
    if audience is not None and not caller.is_service and caller.identity not in audience:
        raise Forbidden("This game is for its players alone.")
    return Reader(caller.role, caller.identity)


def _seat(table: Table, caller: Caller) -> int:
    seat = table.header.seats.get(caller.user)
    if seat is None:
        raise Forbidden("You are not playing in this game.")
    return seat


def _is_stored(table: Table, seat: int, request: Play) -> bool:
    if (index := table.log.answer(seat, request.ply)) is None:
        return False
    try:
        return table.log.moves[index].get("move") == table.header.game.parse_move(request.move)
    except MoveError:
        return False
