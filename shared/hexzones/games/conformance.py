"""Checks that a game keeps the promises that the server, the clients and the search rely on.

>>> check_game(new_game("othello", {"size": 6}))
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any

from hexzones.games.interface import Game, MoveError, Outcome
from hexzones.games.match import Match

SHAPES = ("square", "hex_flat", "hex_pointy")
_NONSENSE = ("", " ", "?", "-1", "zz99", "1:", "\u0663:\u0663", "\x00", "9" * 5000, "move ? ? ?")
_SAMPLE = 12


class ConformanceError(AssertionError):
    """A broken promise, with the seed and moves that lead to it."""


def check_game(game: Game[Any, Any], *, games: int = 5, seed: str = "conformance") -> None:
    """Plays seeded random games and checks every position, or raises `ConformanceError`."""
    with _reported("in its description"):
        _check_description(game)
    for number in range(games):
        steps: list[str] = []
        with _reported(f"with seed '{seed}/{number}', after", steps):
            _check_playthrough(game, f"{seed}/{number}", steps, with_drops=number % 2 == 1)


@contextmanager
def _reported(where: str, steps: list[str] | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        fault = str(error) if isinstance(error, ConformanceError) else f"raised {error!r}"
        raise ConformanceError(
            f"{fault} ({where}{'' if steps is None else f' {steps}'})"
        ) from error


def _require(kept: object, promise: str) -> None:
    if not kept:
        raise ConformanceError(promise)


def _check_description(game: Game[Any, Any]) -> None:
    _require(game.title and game.rules, "a game needs a title and its rules as text")
    _require(game.seats >= 2, "a game needs two seats or more")
    model = game.options_model
    _require(not any(f.is_required() for f in model.model_fields.values()), "options need defaults")
    _sent(model.model_json_schema(), "the options' schema")
    stored = _sent(game.options.model_dump(by_alias=True), "options")
    _require(model.model_validate(stored) == game.options, "options must survive JSON")


def _check_playthrough(game: Game[Any, Any], seed: str, steps: list[str], with_drops: bool) -> None:
    rng, match = Random(seed), Match.start(game, seed)
    again = Match.start(game, seed).position
    _require(_view(game, again) == _view(game, match.position), "start must depend only on rng")
    layout = _sent(game.layout(match.position), "layout")
    names = _check_layout(layout)
    seen: list[str] = []
    while True:
        _check_position(game, match.position, names)
        if match.turn is None:
            break
        _require(match.ply < game.max_plies, "no game may be longer than max_plies")
        legal = list(game.legal(match.position))
        _check_moves(match, _some(legal, rng), set(_some(seen, rng)).difference(legal))
        seen += _some(legal, rng)
        if with_drops and game.seats > 2 and rng.random() < 0.02:
            seat = rng.choice([s for s in range(game.seats) if s not in game.out(match.position)])
            steps.append(f"<seat {seat} leaves>")
            if dropped := match.drop(seat):
                _require(seat in game.out(dropped.position), "a dropped seat must be out")
                match = dropped
                continue
        steps.append(rng.choice(legal))
        match = _check_step(match, steps[-1])
    _require(_sent(game.layout(match.position), "layout") == layout, "layout must never change")


def _check_layout(layout: Mapping[str, Any]) -> set[str]:
    _require(layout["shape"] in SHAPES, f"layout's shape must be one of {SHAPES}")
    cells = layout["cells"]
    names = {cell["name"] for cell in cells}
    places = {(float(cell["x"]), float(cell["y"])) for cell in cells}
    _require(len(names) == len(places) == len(cells), "each cell needs its own name and place")
    _require(names and all(isinstance(name, str) for name in names), "cells' names must be text")
    return names


def _check_position(game: Game[Any, Any], position: Any, names: set[str]) -> None:
    view, seats = _view(game, position), range(game.seats)
    turn, legal, outcome = view["turn"], view["legal"], game.outcome(position)
    _require(bool(legal) == (turn is not None), "legal must be empty exactly when the game is over")
    _require((outcome is None) == bool(legal), "outcome must be None exactly while play goes on")
    _require(len(set(legal)) == len(legal), "legal must list each move once")
    _require(len(view["scores"]) == game.seats, "scores needs one number for each seat")
    _require(set(view["out"]) <= set(seats), "out must list seats")
    _require(view["cells"].keys() <= names, "cells must be named in the layout")
    owners = {cell.get("owner") for cell in view["cells"].values()}
    _require(owners <= {*seats, None}, "a cell's owner must be a seat")
    for part in ("offered", "candidates"):
        moves = set(getattr(game, part)(position))
        promise = f"{part} must list some of the legal moves, and no other"
        _require(moves <= set(legal) and bool(moves) == bool(legal), promise)
    loaded = game.load(_sent(game.dump(position), "dump"))
    _require(_view(game, loaded) == view, "load must restore what dump saved")
    if outcome is not None:
        placed = Outcome.from_scores([-rank for rank in outcome.ranks]) == outcome
        _require(placed and len(outcome.ranks) == game.seats, "ranks must place each seat, from 1")
        return
    _require(turn in seats and turn not in view["out"], "turn must be a seat that is still in")
    values = [game.evaluate(position, seat) for seat in seats]
    in_range = all(value is not None and -1 <= value <= 1 for value in values)
    _require(in_range or set(values) == {None}, "evaluate must be from -1 to 1, or None")


def _check_moves(match: Match, legal: list[str], illegal: set[str]) -> None:
    game = match.game
    for move in legal:
        read = game.parse_move(move) == game.parse_move(f" {move.upper()}\n") == move
        _require(read, f"{move!r} must be canonical, and read in any case and with space around")
        game.check(match.position, move)
    for text in (*sorted(illegal), *_NONSENSE):
        try:
            played = match.play(text).last_move
        except MoveError as error:
            _require(0 < len(str(error)) <= 300, "a refusal needs a short reason")
        else:
            _require(played in game.legal(match.position), f"{text[:40]!r} must be refused")


def _check_step(match: Match, move: str) -> Match:
    game, before = match.game, _view(match.game, match.position)
    after = match.play(move)
    view = _view(game, after.position)
    _require(_view(game, match.position) == before, "apply must not change its position")
    loaded = Match(game, match.seed, game.load(before["dump"]), match.ply).play(move)
    _require(_view(game, loaded.position) == view, "apply must depend only on the dump and rng")
    diff = _sent(game.diff(match.position, after.position), "diff")
    drawn = {name: cell for name, cell in {**before["cells"], **diff}.items() if cell is not None}
    _require(drawn == view["cells"], "diff must turn the old cells into the new")
    if game.keeps_turn(match.position, after.position):
        _require(after.turn == match.turn, "keeps_turn needs the same seat to move again")
    return after


def _view(game: Game[Any, Any], position: Any) -> dict[str, Any]:
    """All that can be seen of a position, as a client would get it."""
    parts = ("turn", "legal", "scores", "cells", "info", "out", "dump")
    return {part: _sent(getattr(game, part)(position), part) for part in parts}


def _sent(value: Any, name: str) -> Any:
    def exact(digits: str) -> int:
        _require(abs(int(digits)) <= 2**53, f"{name} must hold no integer beyond 2**53")
        return int(digits)

    try:
        return json.loads(json.dumps(value, allow_nan=False), parse_int=exact)
    except (TypeError, ValueError) as error:
        raise ConformanceError(f"{name} must be JSON: {error}") from error


def _some(moves: list[str], rng: Random) -> list[str]:
    return rng.sample(moves, min(len(moves), _SAMPLE))
