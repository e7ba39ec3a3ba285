"""A game as clients see it. Only `record` holds the seed, and only once the game is over."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from hexzones.games.clock import Clock
from hexzones.protocol import limits, times
from hexzones_worker import fair_play
from hexzones_worker.log import Log
from hexzones_worker.progress import Event, Header, Progress

View = dict[str, Any]


def update(
    header: Header, before: Progress, event: Event, after: Progress, claim_seconds: float
) -> View:
    view = _common(after, after.clock)
    view["type"] = event["type"]
    if event["type"] == "move":
        view |= _move(before, event, after)
        out = header.game.out
        is_routine = before.moved == after.moved and not after.result and not any(after.away_since)
        if not is_routine or out(after.match.position) != out(before.match.position):
            view |= _seats(header, after, claim_seconds)
        elif "offers" in event:
            view["drawOffers"] = event["offers"]
        return view
    if event["type"] == "chat":
        view |= _chat(event)
    elif "seat" in event:
        view["seat"] = event["seat"]
    if "drop" in event:
        view["cells"] = dict(header.game.cells(after.match.position))
    return view | _seats(header, after, claim_seconds)


def state(header: Header, log: Log, clock: Clock | None, claim_seconds: float) -> View:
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
        "layout": dict(header.game.layout(position)),
        "cells": dict(header.game.cells(position)),
        "lastMove": log.last_move and _move(*log.last_move),
        **_common(log.now, clock),
        **_seats(header, log.now, claim_seconds),
    }


def moves(log: Log, after: int, *, detailed: bool) -> Iterator[View]:
    """The rows of one page of history, each made when it is asked for."""
    return (
        {"ply": game.match.ply, "at": times.iso(event["at"])}
        | _move(before, event, game)
        | _standing(game)
        | ({"before": _standing(before), "turn": game.turn} if detailed else {})
        for before, event, game in islice(log.moves_from(after), limits.PAGE)
    )


def history(header: Header, log: Log, after: int, moves: list[View]) -> View:
    last = after + len(moves)
    view = {
        "moves": moves,
        "chat": [_chat(line) for line in log.chat[-limits.PAGE :]],
        "next": last if last < len(log.moves) else None,
    }
    if after == 0:
        cells = dict(header.game.cells(log.start.match.position))
        return view | {"start": {"cells": cells} | _standing(log.start)}
    return view


def record(header: Header, log: Log) -> View:
    drops, ply = [], 0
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
        "scores": _standing(log.now)["scores"],
        "startedAt": times.iso(header.document["createdAt"]),
    }


def summary(stored: Mapping[str, Any]) -> View:
    """A game's row in a list, from its document in `games`. With a result, it is the Result."""
    view = {"id": stored["_id"], "startedAt": times.iso(stored["createdAt"])}
    view |= {key: stored[key] for key in ("kind", "players", "rated", "private", "league")}
    if stored["status"] == "over":
        view |= {key: stored[key] for key in ("result", "scores", "plies")}
        # Games that ended before `allMoved` was stored are judged by their length.
        view["allMoved"] = stored.get("allMoved", stored["plies"] >= len(stored["players"]))
        view["endedAt"] = times.iso(stored["endedAt"])
    return view


def _common(game: Progress, clock: Clock | None) -> View:
    rules, position = game.match.game, game.match.position
    return {
        "seq": game.seq,
        "ply": game.match.ply,
        "status": game.status,
        "turn": game.turn,
        "legal": [] if game.result else list(rules.offered(position)),
        "scores": list(rules.scores(position)),
        "clock": clock and clock.left,
        "firstMove": clock and clock.first_move,
        "info": dict(rules.info(position)),
        "result": game.result,
        "position": rules.dump(position),
    }


def _seats(header: Header, game: Progress, claim_seconds: float) -> View:
    claims = fair_play.claimable_at(header, game, claim_seconds)
    return {
        "online": game.online,
        "out": list(header.game.out(game.match.position)),
        "drawOffers": [] if game.result else list(game.offers),
        "claimAt": [moment and times.iso(moment) for moment in claims],
        "may": fair_play.allowed(header, game),
        "allMoved": game.all_moved,
    }


def _standing(game: Progress) -> View:
    rules, position = game.match.game, game.match.position
    return {"info": dict(rules.info(position)), "scores": list(rules.scores(position))}


def _move(before: Progress, event: Event, after: Progress) -> View:
    diff = after.match.game.diff(before.match.position, after.match.position)
    return {"seat": event["seat"], "move": event["move"], "diff": dict(diff)}


def _chat(event: Event) -> View:
    return {key: event[key] for key in ("seat", "text", "id")} | {"at": times.iso(event["at"])}
