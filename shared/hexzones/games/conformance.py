"""Checks that a game keeps the promises that the server, the clients and the search rely on.

>>> check_game(new_game("othello", {"size": 6}))
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any

from hexzones.games.interface import Game, MoveError, Outcome
from hexzones.games.leaks import Leaks
from hexzones.games.match import Match
from hexzones.games.optional import ending_of, name_of
from hexzones.games.promises import ConformanceError as ConformanceError
from hexzones.games.promises import require, sent, shown

SHAPES = ("square", "hex_flat", "hex_pointy")
_NONSENSE = ("", " ", "?", "-1", "zz99", "1:", "\u0663:\u0663", "\x00", "9" * 5000, "move ? ? ?")
_SAMPLE = 12
_LONGEST_NAME = 200


def check_game(game: Game[Any, Any], *, games: int = 5, seed: str = "conformance") -> None:
    """Plays seeded random games and checks every position, or raises `ConformanceError`."""
    with _reported("in its description"):
        _check_description(game)
    leaks = Leaks(game) if game.has_secrets else None
    for number in range(games):
        steps: list[str] = []
        with _reported(f"with seed '{seed}/{number}', after", steps):
            start = Match.start(game, f"{seed}/{number}")
            _check_playthrough(start, steps, leaks, with_drops=number % 2 == 1)
    if leaks and games:
        with _reported(f"in {games} games"):
            leaks.check_end()


@contextmanager
def _reported(where: str, steps: list[str] | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        fault = str(error) if isinstance(error, ConformanceError) else f"raised {error!r}"
        raise ConformanceError(
            f"{fault} ({where}{'' if steps is None else f' {steps}'})"
        ) from error


def _check_description(game: Game[Any, Any]) -> None:
    require(game.title and game.rules, "a game needs a title and its rules as text")
    require(game.seats >= 2, "a game needs two seats or more")
    model = game.options_model
    require(not any(f.is_required() for f in model.model_fields.values()), "options need defaults")
    sent(model.model_json_schema(), "the options' schema")
    stored = sent(game.options.model_dump(by_alias=True), "options")
    require(model.model_validate(stored) == game.options, "options must survive JSON")


def _check_playthrough(
    match: Match, steps: list[str], leaks: Leaks | None, with_drops: bool
) -> None:
    game, seed = match.game, match.seed
    rng = Random(seed)
    if leaks:
        leaks.check_start(match)
    again = Match.start(game, seed).position
    require(shown(game, again) == shown(game, match.position), "start must depend only on rng")
    layout = sent(game.layout(match.position), "layout")
    names = _check_layout(layout)
    seen: list[str] = []
    while True:
        _check_position(game, match.position, names)
        _check_movers(match)
        if leaks:
            leaks.check_position(match, rng)
        if match.turn is None:
            break
        mover = ""
        if len(match.movers) > 1:
            seat = rng.choice(match.movers)
            match = replace(match, position=game.for_mover(match.position, seat))
            mover = f"seat {seat}: "
        require(match.ply < game.max_plies, "no game may be longer than max_plies")
        legal = list(game.legal(match.position))
        _check_moves(match, _some(legal, rng), set(_some(seen, rng)).difference(legal))
        seen += _some(legal, rng)
        if with_drops and game.seats > 2 and rng.random() < 0.02:
            seat = rng.choice([s for s in range(game.seats) if s not in game.out(match.position)])
            steps.append(f"<seat {seat} leaves>")
            if dropped := match.drop(seat):
                require(seat in game.out(dropped.position), "a dropped seat must be out")
                match = dropped
                continue
        move = rng.choice(legal)
        steps.append(mover + move)
        before, match = match, _check_step(match, move)
        if leaks:
            leaks.check_move(before, match, rng)
    require(sent(game.layout(match.position), "layout") == layout, "layout must never change")


def _check_layout(layout: Mapping[str, Any]) -> set[str]:
    require(layout["shape"] in SHAPES, f"layout's shape must be one of {SHAPES}")
    cells = layout["cells"]
    names = {cell["name"] for cell in cells}
    places = {(float(cell["x"]), float(cell["y"])) for cell in cells}
    require(len(names) == len(places) == len(cells), "each cell needs its own name and place")
    require(all(isinstance(name, str) for name in names), "cells' names must be text")
    return names


def _check_position(game: Game[Any, Any], position: Any, names: set[str]) -> None:
    view, seats = shown(game, position), range(game.seats)
    turn, legal, outcome = view["turn"], view["legal"], game.outcome(position)
    require(bool(legal) == (turn is not None), "legal must be empty exactly when the game is over")
    require((outcome is None) == bool(legal), "outcome must be None exactly while play goes on")
    require(len(set(legal)) == len(legal), "legal must list each move once")
    require(len(view["scores"]) == game.seats, "scores needs one number for each seat")
    require(set(view["out"]) <= set(seats), "out must list seats")
    require(view["cells"].keys() <= names, "cells must be named in the layout")
    owners = {cell.get("owner") for cell in view["cells"].values()}
    require(owners <= {*seats, None}, "a cell's owner must be a seat")
    for part in ("offered", "candidates"):
        moves = set(getattr(game, part)(position))
        promise = f"{part} must list some of the legal moves, and no other"
        require(moves <= set(legal) and bool(moves) == bool(legal), promise)
    loaded = game.load(sent(game.dump(position), "dump"))
    require(shown(game, loaded) == view, "load must restore what dump saved")
    if outcome is not None:
        ending = ending_of(game, position)
        require(ending is None or _is_name(ending), "ending must be a few words, or None")
        placed = Outcome.from_scores([-rank for rank in outcome.ranks]) == outcome
        require(placed and len(outcome.ranks) == game.seats, "ranks must place each seat, from 1")
        return
    require(turn in seats and turn not in view["out"], "turn must be a seat that is still in")
    chances = {game.can_win_on_time(position, seat) for seat in seats}
    require(chances <= {True, False}, "can_win_on_time must be yes or no")
    values = [game.evaluate(position, seat) for seat in seats]
    in_range = all(value is not None and -1 <= value <= 1 for value in values)
    require(in_range or set(values) == {None}, "evaluate must be from -1 to 1, or None")


def _check_movers(match: Match) -> None:
    game, movers = match.game, list(match.movers)
    if match.turn is None:
        require(not movers, "movers must be empty once the game is over")
        return
    playing = set(range(game.seats)).difference(game.out(match.position))
    is_listed = match.turn in movers and len(movers) == len(playing.intersection(movers))
    require(is_listed, "movers must list seats that are still in, each once, and turn among them")
    for seat in movers if game.is_simultaneous else ():
        own = game.for_mover(match.position, seat)
        require(game.turn(own) == seat, f"for_mover must give the turn to seat {seat}")
        require(list(game.movers(own)) == movers, "for_mover must not change the movers")
        require(game.legal(own), f"seat {seat} is one of the movers, so it needs a legal move")


def _check_moves(match: Match, legal: list[str], illegal: set[str]) -> None:
    game = match.game
    for move in legal:
        read = game.parse_move(move) == game.parse_move(f" {move.upper()}\n") == move
        require(read, f"{move!r} must be canonical, and read in any case and with space around")
        game.check(match.position, move)
        require(_is_name(name_of(game, match.position, move)), f"{move!r} needs a short name")
    for text in (*sorted(illegal), *_NONSENSE):
        try:
            played = match.play(text).last_move
        except MoveError as error:
            require(0 < len(str(error)) <= 300, "a refusal needs a short reason")
        else:
            require(played in game.legal(match.position), f"{text[:40]!r} must be refused")


def _check_step(match: Match, move: str) -> Match:
    game, before = match.game, shown(match.game, match.position)
    after = match.play(move)
    view = shown(game, after.position)
    require(shown(game, match.position) == before, "apply must not change its position")
    loaded = Match(game, match.seed, game.load(before["dump"]), match.ply).play(move)
    require(shown(game, loaded.position) == view, "apply must depend only on the dump and rng")
    diff = sent(game.diff(match.position, after.position), "diff")
    drawn = {name: cell for name, cell in {**before["cells"], **diff}.items() if cell is not None}
    require(drawn == view["cells"], "diff must turn the old cells into the new")
    if game.keeps_turn(match.position, after.position):
        require(after.turn == match.turn, "keeps_turn needs the same seat to move again")
    for seat in set(match.movers).intersection(after.movers) - {match.turn}:
        old, new = (set(game.legal(game.for_mover(m.position, seat))) for m in (match, after))
        require(old == new, f"the legal moves of seat {seat} must not depend on another mover's")
    return after


def _is_name(text: object) -> bool:
    return isinstance(text, str) and 0 < len(text) <= _LONGEST_NAME


def _some(moves: list[str], rng: Random) -> list[str]:
    return rng.sample(moves, min(len(moves), _SAMPLE))
