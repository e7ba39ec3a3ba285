"""A game as one viewer sees it. Only a record holds the seed, and only once the game is over."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

from hexzones.games import Game, Match
from hexzones.games.clock import Clock
from hexzones.protocol import limits, times
from hexzones.protocol.messages.games import (
    ChatLine,
    Diff,
    Drop,
    GameRecord,
    HistoryPage,
    Layout,
    ListedGame,
    Moment,
    Move,
    PastGame,
    PastMove,
    Result,
    Revealed,
    Seating,
    State,
    StatusUpdate,
    Tally,
    Update,
)
from hexzones_worker import fair_play
from hexzones_worker.documents import EndedGame, Event, Setup
from hexzones_worker.log import Log, last_standing, standing
from hexzones_worker.progress import Header, Progress
from hexzones_worker.viewer import Viewer


def update(
    header: Header,
    before: Progress,
    event: Event,
    after: Progress,
    claim_seconds: float,
    viewer: Viewer,
) -> Update:
    """It names its `viewer` just when the other viewers' Updates may differ from it."""
    view: Update
    position = viewer.position(after)
    moment = _moment(header, after, after.clock, viewer, position)
    if event["type"] == "move":
        view = {**moment, "type": "move", **_move(before, after, after, viewer, position)}
        if not _is_routine(before, after):
            view = {**view, **_seating(header, after, claim_seconds)}
        elif "offers" in event:
            view["drawOffers"] = event["offers"]
    elif event["type"] == "chat":
        view = {**moment, "type": "chat", **_chat(event), **_seating(header, after, claim_seconds)}
    else:
        view = {**moment, "type": event["type"], **_seating(header, after, claim_seconds)}
        if "seat" in event:
            view["seat"] = event["seat"]
        if "back" in event:
            view["takenBack"] = event["back"]
            view["diff"] = _diff_back(before, position)
            view["lastMove"] = _last_move(last_standing(after), after, viewer)
        if "renamed" in event:
            view["players"] = header.players
        if "drop" in event or "back" in event or ("result" in event and header.has_views):
            view["cells"] = dict(header.game.cells(position))
    if header.has_views and (_differs_by_viewer(before) or _differs_by_viewer(after)):
        view["viewer"] = viewer.seat
        if revealed := _revealed(before, after, viewer):
            view["revealed"] = revealed
    return view


def status(header: Header, game: Progress, claim_seconds: float, viewer: Viewer) -> StatusUpdate:
    moment = _moment(header, game, game.clock, viewer, viewer.position(game))
    if _differs_by_viewer(game):
        moment["viewer"] = viewer.seat
    return {**moment, "type": "status", **_seating(header, game, claim_seconds)}


def state(
    header: Header, log: Log, clock: Clock | None, claim_seconds: float, viewer: Viewer
) -> State:
    stored, position = header.document, viewer.position(log.now)
    view: State = {
        "id": header.id,
        "kind": header.kind,
        "options": stored["options"],
        "rulesVersion": stored["rulesVersion"],
        "players": header.players,
        "timeControl": stored["clock"],
        "rated": stored["rated"],
        "private": stored["private"],
        "league": stored["league"],
        "takebacks": log.now.line is not None,
        "hasSecrets": header.game.has_secrets,
        "layout": cast(Layout, dict(header.game.layout(position))),
        "cells": dict(header.game.cells(position)),
        "lastMove": _last_move(log.last_move, log.now, viewer),
        **_moment(header, log.now, clock, viewer, position),
        **_seating(header, log.now, claim_seconds),
    }
    if header.has_views:
        view["viewer"] = viewer.seat
    return view


def moves(log: Log, after: int, viewer: Viewer, *, detailed: bool) -> Iterator[PastMove]:
    """The rows of one page of history, each made when it is asked for."""
    for before, event, game in islice(log.moves_from(after), limits.PAGE):
        position = viewer.position(game)
        if "back" in event:
            diff = _diff_back(before, position)
            move: Move = {"seat": event["seat"], "move": "takeback", "diff": diff}
        else:
            move = _move(before, game, log.now, viewer, position)
        at = times.iso(event["at"])
        row: PastMove = {"ply": game.ply, "at": at, **move, **_tally(game, position)}
        if "back" in event:
            row["takenBack"] = event["back"]
        if detailed:
            row |= {"before": _tally(before, viewer.position(before)), "turn": viewer.turn(game)}
        yield row


def history(
    header: Header, log: Log, after: int, moves: list[PastMove], viewer: Viewer
) -> HistoryPage:
    last = after + len(moves)
    view: HistoryPage = {
        "moves": moves,
        "chat": [_chat(line) for line in log.chat[-limits.PAGE :]],
        "next": last if last < len(log.moves) else None,
    }
    if after == 0:
        position = viewer.position(log.start)
        view["start"] = {"cells": dict(header.game.cells(position)), **_tally(log.start, position)}
    if header.game.has_secrets:
        view["view"] = viewer.view
    return view


def record(header: Header, log: Log, viewer: Viewer) -> GameRecord:
    scores = list(header.game.scores(viewer.position(log.now)))
    view = whole_record(
        header.document, log.events, log.now.result, scores, names_movers=header.has_views
    )
    for ply, played in log.now.sealed:
        view["moves"][ply - 1] = viewer.text(played, log.now)
    return view


def whole_record(
    stored: Setup,
    events: list[Event],
    result: Result | None,
    scores: list[float],
    *,
    names_movers: bool,
) -> GameRecord:
    """With every move in full, which only a game that is over may show."""
    moves: list[Event] = []
    drops: list[Drop] = []
    for event in standing(events):
        if "drop" in event:
            drops.append({"ply": len(moves), "seat": event["drop"]})
        else:
            moves.append(event)
    view: GameRecord = {
        "format": "hexzones-record",
        "version": 1,
        "id": stored["_id"],
        "kind": stored["kind"],
        "rulesVersion": stored["rulesVersion"],
        "options": stored["options"],
        "seed": stored["seed"] if result else None,
        "players": stored["players"],
        "moves": [event["move"] for event in moves],
        "drops": drops,
        "result": result,
        "scores": scores,
        "startedAt": times.iso(stored["createdAt"]),
    }
    if names_movers:
        view["movedBy"] = [event["seat"] for event in moves]
    return view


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


def _differs_by_viewer(game: Progress) -> bool:
    return len(game.movers) > 1 or (game.match.game.has_secrets and not game.result)


def _is_routine(before: Progress, after: Progress) -> bool:
    """Whether a move leaves the seating as it was, but for offers of a draw."""
    out = after.match.game.out
    if before.moved != after.moved or after.result or any(after.away_since) or after.line:
        return False
    return out(after.match.position) == out(before.match.position)


def _moment(
    header: Header, game: Progress, clock: Clock | None, viewer: Viewer, position: Any
) -> Moment:
    """`position` is the viewer's."""
    rules, turn = header.game, viewer.turn(game)
    knows_moves = turn is not None and (turn == viewer.seat or not rules.has_secrets)
    moment: Moment = {
        "seq": game.seq,
        "ply": game.ply,
        "status": game.status,
        "turn": turn,
        "movers": list(game.movers),
        "legal": list(rules.offered(position)) if knows_moves else [],
        "scores": list(rules.scores(position)),
        "clock": clock.left if clock else None,
        "firstMove": clock.first_move if clock else None,
        "info": dict(rules.info(position)),
        "result": game.result,
        "position": rules.dump(position),
    }
    if header.has_views:
        moment["turnSince"] = None if turn is None else game.movers[turn]
    return moment


def _seating(header: Header, game: Progress, claim_seconds: float) -> Seating:
    claims = fair_play.claimable_at(header, game, claim_seconds)
    seating: Seating = {
        "online": game.online,
        "out": list(header.game.out(game.match.position)),
        "drawOffers": [] if game.result else list(game.offers),
        "claimAt": [times.iso(moment) if moment else None for moment in claims],
        "may": fair_play.allowed(header, game),
        "allMoved": game.all_moved,
    }
    if game.line:
        seating["takebackOffers"] = [] if game.result else list(game.line.agreed)
    return seating


def _tally(game: Progress, position: Any) -> Tally:
    rules = game.match.game
    return {"info": dict(rules.info(position)), "scores": list(rules.scores(position))}


def _move(before: Progress, after: Progress, now: Progress, viewer: Viewer, position: Any) -> Move:
    """The move that led to `after`, where the viewer saw `position`, as they know it by `now`."""
    played = after.match.played
    assert played is not None
    rules = after.match.game
    diff = rules.diff(viewer.position(before), position)
    if rules.has_views and _follows_a_leaving(before.match):
        # A seat's leaving may move cards, and no row of the history would say so.
        cells = rules.cells(position)
        diff = {spot["name"]: cells.get(spot["name"]) for spot in rules.layout(position)["cells"]}
    text, name = viewer.move(played, now)
    move: Move = {"seat": played.seat, "move": text, "diff": dict(diff)}
    if name != text:
        move["name"] = name
    return move


def _diff_back(before: Progress, position: Any) -> Diff:
    """A game's own `diff` may count on a move having been made."""
    return dict(Game.diff(before.match.game, before.match.position, position))


def _follows_a_leaving(match: Match) -> bool:
    earlier = match.game.out(match.played.before) if match.played else ()
    return len(match.game.out(match.position)) > len(earlier)


def _last_move(
    around: tuple[Progress, Progress] | None, now: Progress, viewer: Viewer
) -> Move | None:
    if around is None:
        return None
    before, after = around
    return _move(before, after, now, viewer, viewer.position(after))


def _revealed(before: Progress, after: Progress, viewer: Viewer) -> list[Revealed]:
    revealed: list[Revealed] = []
    for ply, played in before.sealed:
        if viewer.text(played, after) != viewer.text(played, before):
            text, name = viewer.move(played, after)
            revealed.append({"ply": ply, "move": text})
            if name != text:
                revealed[-1]["name"] = name
    return revealed


def _chat(event: Event) -> ChatLine:
    at = times.iso(event["at"])
    return {"seat": event["seat"], "text": event["text"], "id": event["id"], "at": at}
