"""The conformance suite's search for leaks in a game with secrets.

`observe` says what a viewer is sent, `sample` what they do not know, and `observe_move` what they
are told of a move. A leak is a place where two of these disagree.
"""

import reprlib
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any

from hexzones.games.interface import Game, Played
from hexzones.games.match import Match
from hexzones.games.promises import ConformanceError, require, sent, shown

_THOROUGH_PLIES = 8
"""Until then each position is checked for every viewer, and later ones ever more rarely."""
_OTHER_MOVES = 3
_SEEN = ("scores", "cells", "info", "layout", "dump")
_PUBLIC = ("movers", "out")
"""Everybody is sent these as the whole position has them."""


class Leaks:
    """Follows the games of one check, since some promises are only about all of them."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self._game = game
        self._viewers = None, *range(game.seats)
        self._has_hidden = False
        self._public: list[Played[Any]] = []
        self._guessed: list[tuple[Played[Any], int | None, str]] = []
        """Hidden moves that a viewer could tell from their view, and by what."""

    def check_start(self, match: Match) -> None:
        game = self._game
        self._public, self._guessed = [], []
        promise = "a game with secrets needs sample, which fills in what observe has blanked out"
        require(type(game).sample is not Game.sample, promise)
        views = [_seen(match, viewer) for viewer in self._viewers]
        Match.start(game, f"{match.seed} and another")
        promise = "a view must be made from its position alone: keep no deal on the game object"
        require(views == [_seen(match, viewer) for viewer in self._viewers], promise)

    def check_position(self, match: Match, rng: Random) -> None:
        for viewer in self._some_viewers(match, rng) if match.movers else ():
            self._check_view(match, viewer)
            self._check_sample(match, viewer, rng)

    def check_move(self, before: Match, after: Match, rng: Random) -> None:
        game, played = self._game, after.played
        assert played is not None
        told = {viewer: after.known(played, viewer).move for viewer in self._viewers}
        require(all(isinstance(text, str) for text in told.values()), "observe_move must give text")
        unaware = [viewer for viewer in self._viewers if told[viewer] != played.move]
        self._has_hidden |= any(viewer is not None for viewer in unaware)
        if unaware and None not in unaware:
            raise ConformanceError(
                f"observe_move hides {played.move!r} from {_name(unaware[0])} but tells a "
                "watcher, and any player can watch"
            )
        legal = [move for move in game.legal(played.before) if move != played.move]
        others = rng.sample(legal, min(len(legal), _OTHER_MOVES))
        for viewer in self._some_viewers(before, rng):
            sent(game.diff(before.view(viewer), after.view(viewer)), "diff")
            if viewer != played.seat and after.movers:
                outcomes = [after, *(before.play(move, played.seat) for move in others)]
                self._compare_moves(before, [each for each in outcomes if each.movers], viewer)
        self._check_revealed(after, rng)
        if not unaware:
            self._public.append(played)

    def check_end(self) -> None:
        promise = (
            "has_secrets is set, but no seat is ever kept from knowing anything: observe must "
            "blank out what its viewer does not know, and sample must draw that anew"
        )
        require(self._has_hidden, promise)

    def _some_viewers(self, match: Match, rng: Random) -> tuple[int | None, ...]:
        if match.ply < _THOROUGH_PLIES:
            return self._viewers
        return (rng.choice(self._viewers),) if rng.random() * match.ply < 50 else ()

    def _check_view(self, match: Match, viewer: int | None) -> None:
        game, view = self._game, match.view(viewer)
        loaded = game.load(sent(game.dump(view), "dump"))
        promise = f"load must restore what dump saved of the view of {_name(viewer)}"
        require(shown(game, loaded, _SEEN) == shown(game, view, _SEEN), promise)
        if viewer is not None and viewer in match.movers:
            whole, parts = game.for_mover(match.position, viewer), ("turn", "legal", "offered")
            promise = f"the view of seat {viewer} must give it the turn and its legal moves"
            require(shown(game, loaded, parts) == shown(game, whole, parts), promise)

    def _check_sample(self, match: Match, viewer: int | None, rng: Random) -> None:
        game = self._game
        first, second = (game.sample(match.view(viewer), viewer, rng) for _ in range(2))
        self._has_hidden |= viewer is not None and game.dump(first) != game.dump(second)
        # A mover's view has the turn in it, and so has a sample of that view.
        real = match
        if viewer is not None and viewer in match.movers:
            real = replace(match, position=game.for_mover(match.position, viewer))
        drawn = replace(match, position=first)
        for onlooker in dict.fromkeys([viewer, None]):
            if change := _change(_seen(real, onlooker), _seen(drawn, onlooker)):
                whose = "they do" if onlooker == viewer else f"{_name(viewer)} does"
                raise ConformanceError(
                    f"{_name(onlooker)} can tell the real position from one in which what {whose} "
                    f"not know is drawn anew: {change}. Either observe lets a secret through, or "
                    "sample changes what is known"
                )
        for seat in drawn.movers:
            legal = game.legal(game.for_mover(first, seat))
            require(legal, "sample must give a whole position, in which each mover has moves")
            drawn.play(rng.choice(legal), seat)

    def _compare_moves(self, before: Match, outcomes: list[Match], viewer: int | None) -> None:
        """`outcomes` are the match after the move that was made, and after some others."""
        game, played = self._game, outcomes[0].played
        assert played is not None
        told = [each.recall(each.played, viewer) for each in outcomes if each.played]
        seen = [_seen(each, viewer) for each in outcomes]
        for other, text, view in zip(outcomes, told, seen, strict=True):
            is_secret = view == seen[0] and game.dump(other.position) != game.dump(
                outcomes[0].position
            )
            if is_secret and text != told[0]:
                raise ConformanceError(
                    f"the move list gives away a secret: observe keeps {_name(viewer)} from "
                    f"knowing whether seat {played.seat} chose {played.move!r} or "
                    f"{other.last_move!r}, but observe_move tells them {told[0]!r}"
                )
        alike = [view for text, view in zip(told, seen, strict=True) if text == told[0]]
        changes = [_change(one, other) for one, other in combinations(alike, 2)]
        if len(before.movers) > 1 and any(changes):
            raise _shows(played, viewer, next(filter(None, changes)))
        # Any other hidden move may have effects that show, but not ones that name it each time.
        if len(alike) > _OTHER_MOVES and all(changes):
            self._guessed.append((played, viewer, changes[0]))

    def _check_revealed(self, match: Match, rng: Random) -> None:
        for played, viewer, change in self._guessed:
            if match.recall(played, viewer) == played.move:
                raise _shows(played, viewer, change)
        if self._public:
            played = rng.choice(self._public)
            promise = f"observe_move must not hide {played.move!r} again, once all have seen it"
            require(match.is_public(played), promise)


def _shows(played: Played[Any], viewer: int | None, change: str) -> ConformanceError:
    return ConformanceError(
        f"the sealed move {played.move!r} of seat {played.seat} shows in the view of "
        f"{_name(viewer)}: with another move, {change}. Blank it out in observe"
    )


def _seen(match: Match, viewer: int | None) -> dict[str, Any]:
    """All that the server sends a viewer of a position."""
    game, view = match.game, match.view(viewer)
    moves = ("offered",) if viewer in match.movers else ()
    return shown(game, view, (*moves, *_SEEN)) | shown(game, match.position, _PUBLIC)


def _change(one: Any, other: Any, path: str = "") -> str:
    """The first place where two JSON values differ, in words. Empty if they do not."""
    if one == other:
        return ""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            inner = f"{path}[{key!r}]" if path else key
            if change := _change(one.get(key), other.get(key), inner):
                return change
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        at = next(at for at in range(len(one)) if one[at] != other[at])
        if isinstance(one[at], list | dict):
            return _change(one[at], other[at], f"{path}[{at}]")
    return f"{path} is {reprlib.repr(other)} in place of {reprlib.repr(one)}"


def _name(viewer: int | None) -> str:
    return "a watcher" if viewer is None else f"seat {viewer}"
