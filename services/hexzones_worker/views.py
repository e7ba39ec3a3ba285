"""A game as clients see it. Only `record` holds the seed, and only once the game is over."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from hexzones.games.clock import Clock
from hexzones.protocol import limits, times
from hexzones.protocol.messages.games import (
    ChatLine,
    Drop,
    GameRecord,
    HistoryPage,
    Layout,
    ListedGame,
    Moment,
    Move,
    MoveUpdate,
    PastGame,
    PastMove,
    Seating,
    State,
    StatusUpdate,
    Tally,
    Update,
)
from hexzones_worker import fair_play
from hexzones_worker.documents import EndedGame, Event, Setup
from hexzones_worker.log import Log
from hexzones_worker.progress import Header, Progress


def update(
    header: Header, before: Progress, event: Event, after: Progress, claim_seconds: float
) -> Update:
    if event["type"] == "move":
        return move_update(header, before, event, after, claim_seconds)
    if event["type"] == "chat":
        seating = _seating(header, after, claim_seconds)
        return {**_moment(after, after.clock), "type": "chat", **_chat(event), **seating}
    view = status(header, after, claim_seconds)
    view["type"] = event["type"]
    if "seat" in event:
        view["seat"] = event["seat"]
    if "drop" in event:
        view["cells"] = dict(header.game.cells(after.match.position))
    return view


def move_update(
    header: Header, before: Progress, event: Event, after: Progress, claim_seconds: float
) -> MoveUpdate:
    view: MoveUpdate = {
        **_moment(after, after.clock),
        "type": "move",
        **_move(before, event, after),
    }
    out = header.game.out
    is_routine = before.moved == after.moved and not after.result and not any(after.away_since)
    if not is_routine or out(after.match.position) != out(before.match.position):
        return {**view, **_seating(header, after, claim_seconds)}
    if "offers" in event:
        view["drawOffers"] = event["offers"]
    return view


def status(header: Header, game: Progress, claim_seconds: float) -> StatusUpdate:
    return {**_moment(game, game.clock), "type": "status", **_seating(header, game, claim_seconds)}


def state(header: Header, log: Log, clock: Clock | None, claim_seconds: float) -> State:
    stored, position = header.document, log.now.match.position
    return {
        "id": header.id,
        "kind": header.kind,
        "options": stored["options"],
        "rulesVersion": stored["rulesVersion"],
        "players": header.players,
        "timeControl": stored["clock"],
        "rated": stored["rated"],
        "private": stored["private"],
        "league": stored["league"],
        "hasSecrets": header.game.has_secrets,
        "layout": cast(Layout, dict(header.game.layout(position))),
        "cells": dict(header.game.cells(position)),
        "lastMove": _move(*log.last_move) if log.last_move else None,
        **_moment(log.now, clock),
        **_seating(header, log.now, claim_seconds),
    }


def moves(log: Log, after: int, *, detailed: bool) -> Iterator[PastMove]:
    """The rows of one page of history, each made when it is asked for."""
    for before, event, game in islice(log.moves_from(after), limits.PAGE):
        row: PastMove = {
            "ply": game.match.ply,
            "at": times.iso(event["at"]),
            **_move(before, event, game),
            **_tally(game),
        }
        yield row | {"before": _tally(before), "turn": game.turn} if detailed else row


def history(header: Header, log: Log, after: int, moves: list[PastMove]) -> HistoryPage:
    last = after + len(moves)
    view: HistoryPage = {
        "moves": moves,
        "chat": [_chat(line) for line in log.chat[-limits.PAGE :]],
        "next": last if last < len(log.moves) else None,
    }
    if after == 0:
        cells = dict(header.game.cells(log.start.match.position))
        view["start"] = {"cells": cells, **_tally(log.start)}
    return view


def record(header: Header, log: Log) -> GameRecord:
    drops: list[Drop] = []
    ply = 0
    for event in log.events:
        ply += event["type"] == "move"
        if "drop" in event:
            drops.append({"ply": ply, "seat": event["drop"]})
    return {
        "format": "hexzones-record",
        "version": 1,
        "id": header.id,
        "kind": header.kind,
        "rulesVersion": header.document["rulesVersion"],
        "options": header.document["options"],
        "seed": header.seed if log.now.result else None,
        "players": header.players,
        "moves": [event["move"] for event in log.moves],
        "drops": drops,
        "result": log.now.result,
        "scores": _tally(log.now)["scores"],
        "startedAt": times.iso(header.document["createdAt"]),
    }


def listed(stored: Setup) -> ListedGame:
    return {
        "id": stored["_id"],
        "kind": stored["kind"],
        "players": stored["players"],
        "rated": stored["rated"],
        "private": stored["private"],
        "league": stored["league"],
        "startedAt": times.iso(stored["createdAt"]),
    }


def past(stored: EndedGame) -> PastGame:
    return {
        **listed(stored),
        "result": stored["result"],
        "scores": stored["scores"],
        "plies": stored["plies"],
        # Games that ended before `allMoved` was stored are judged by their length.
        "allMoved": stored.get("allMoved", stored["plies"] >= len(stored["players"])),
        "endedAt": times.iso(stored["endedAt"]),
    }


def _moment(game: Progress, clock: Clock | None) -> Moment:
    rules, position = game.match.game, game.match.position
    return {
        "seq": game.seq,
        "ply": game.match.ply,
        "status": game.status,
        "turn": game.turn,
        "movers": [] if game.result else list(game.match.movers),
        "legal": [] if game.result else list(rules.offered(position)),
        "scores": list(rules.scores(position)),
        "clock": clock.left if clock else None,
        "firstMove": clock.first_move if clock else None,
        "info": dict(rules.info(position)),
        "result": game.result,
        "position": rules.dump(position),
    }


def _seating(header: Header, game: Progress, claim_seconds: float) -> Seating:
    claims = fair_play.claimable_at(header, game, claim_seconds)
    return {
        "online": game.online,
        "out": list(header.game.out(game.match.position)),
        "drawOffers": [] if game.result else list(game.offers),
        "claimAt": [times.iso(moment) if moment else None for moment in claims],
        "may": fair_play.allowed(header, game),
        "allMoved": game.all_moved,
    }


def _tally(game: Progress) -> Tally:
    rules, position = game.match.game, game.match.position
    return {"info": dict(rules.info(position)), "scores": list(rules.scores(position))}


def _move(before: Progress, event: Event, after: Progress) -> Move:
    diff = after.match.game.diff(before.match.position, after.match.position)
    move: Move = {"seat": event["seat"], "move": event["move"], "diff": dict(diff)}
    if (name := before.match.game.name_move(before.match.position, move["move"])) != move["move"]:
        move["name"] = name
    return move


def _chat(event: Event) -> ChatLine:
    at = times.iso(event["at"])
    return {"seat": event["seat"], "text": event["text"], "id": event["id"], "at": at}
