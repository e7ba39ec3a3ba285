"""OpenSpiel's games, shown as their text. This module needs the extra `hexzones[openspiel]`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from random import Random
from typing import Any, ClassVar, NamedTuple
from zlib import crc32

import pyspiel

from hexzones.games import HIDDEN, Cell, Game, Layout, Options, Played
from hexzones.games.appearance import Appearance
from hexzones.games.thumbnails import initials

_Type = pyspiel.GameType
_UNSEEN = -1
_SEARCH_STEPS = 20_000


class Position(NamedTuple):
    state: Any
    """OpenSpiel's own, never at a chance node, and never changed."""
    sealed: tuple[int | None, ...]
    """By seat: its action in this round, where all move at once."""
    chosen: int | None = None
    """Which of several movers has the turn, if not the first."""


class Sight(NamedTuple):
    """All that one viewer knows of a game of imperfect information."""

    turn: int
    text: str
    legal: Sequence[str]
    marks: Sequence[int]
    """For each turn so far, and this one: a checksum of what the viewer saw then."""
    actions: Sequence[int]
    """For each turn so far: the viewer's action, if it was theirs."""


class Spiel(Game[Any, Options]):
    """A game in which everything is seen, but for the moves of a round that are still sealed."""

    spiel: ClassVar[Any]
    tagline = "From OpenSpiel"

    @property
    def seats(self) -> int:
        return int(self.spiel.num_players())

    @property
    def max_plies(self) -> int:
        return int(self.spiel.max_game_length()) * self.seats

    def start(self, rng: Random) -> Position:
        return self._after_chance(self.spiel.new_initial_state(), rng)

    def movers(self, position: Position) -> Sequence[int]:
        state = position.state
        if state.is_terminal():
            return ()
        if not state.is_simultaneous_node():
            return (state.current_player(),)
        waiting = (seat for seat, action in enumerate(position.sealed) if action is None)
        return [seat for seat in waiting if state.legal_actions(seat)]

    def for_mover(self, position: Position, seat: int) -> Position:
        return position._replace(chosen=seat)

    def turn(self, position: Position) -> int | None:
        if position.chosen is not None:
            return position.chosen
        return next(iter(self.movers(position)), None)

    def legal(self, position: Position) -> Sequence[str]:
        return list(self._actions(position))

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        action, seat = self._actions(position)[move], self.turn(position)
        if not position.state.is_simultaneous_node():
            return self._after_chance(position.state.child(action), rng)
        sealed = tuple(action if s == seat else old for s, old in enumerate(position.sealed))
        if self.movers(waiting := Position(position.state, sealed)):
            return waiting
        state = position.state.clone()
        state.apply_actions([pyspiel.INVALID_ACTION if a is None else a for a in sealed])
        return self._after_chance(state, rng)

    def scores(self, position: Position) -> Sequence[float]:
        return list(position.state.returns())

    def layout(self, position: Position) -> Layout:
        return {"shape": "square", "cells": []}

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return {}

    def info(self, position: Position) -> Mapping[str, Any]:
        return {"text": str(position.state)}

    def dump(self, position: Position) -> Any:
        return [position.state.history(), position.sealed, position.chosen]

    def load(self, dumped: Any) -> Any:
        history, sealed, chosen = dumped
        state, actions = self.spiel.new_initial_state(), iter(history)
        for action in actions:
            if state.is_simultaneous_node():
                state.apply_actions([action, *(next(actions) for _ in sealed[1:])])
            else:
                state.apply_action(action)
        return Position(state, tuple(sealed), chosen)

    def observe(self, position: Position, viewer: int | None) -> Any:
        seen = (a if a is None or s == viewer else _UNSEEN for s, a in enumerate(position.sealed))
        return position._replace(sealed=tuple(seen))

    def observe_move(self, played: Played[Position], viewer: int | None, now: Position) -> str:
        is_sealed = now.state.move_number() == played.before.state.move_number()
        return HIDDEN if is_sealed and viewer != played.seat else played.move

    def sample(self, view: Any, viewer: int | None, rng: Random) -> Position:
        sealed = (
            rng.choice(view.state.legal_actions(seat)) if action == _UNSEEN else action
            for seat, action in enumerate(view.sealed)
        )
        return Position(view.state, tuple(sealed), view.chosen)

    def _actions(self, position: Position) -> dict[str, int]:
        """By name. A name that several actions share gets the action's number too."""
        if (seat := self.turn(position)) is None:
            return {}
        state = position.state
        names = {
            action: self.parse_move(state.action_to_string(seat, action))
            for action in state.legal_actions(seat)
        }
        uses = Counter(names.values())
        return {n if n and uses[n] == 1 else f"{n} #{a}".strip(): a for a, n in names.items()}

    def _after_chance(self, state: Any, rng: Random) -> Position:
        while state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(actions, odds)[0])
        return Position(state, (None,) * self.seats)


class SecretSpiel(Spiel):
    """A game of imperfect information. A view is a `Sight`, and holds none of the state."""

    has_secrets = True

    def movers(self, position: Position | Sight) -> Sequence[int]:
        return (position.turn,) if isinstance(position, Sight) else super().movers(position)

    def for_mover(self, position: Position, seat: int) -> Position:
        return position

    def turn(self, position: Position | Sight) -> int | None:
        return next(iter(self.movers(position)), None)

    def legal(self, position: Position | Sight) -> Sequence[str]:
        return position.legal if isinstance(position, Sight) else super().legal(position)

    def scores(self, position: Position | Sight) -> Sequence[float]:
        return [0] * self.seats if isinstance(position, Sight) else super().scores(position)

    def info(self, position: Position | Sight) -> Mapping[str, Any]:
        return {"text": position.text} if isinstance(position, Sight) else super().info(position)

    def dump(self, position: Position | Sight) -> Any:
        return position._asdict() if isinstance(position, Sight) else super().dump(position)

    def load(self, dumped: Any) -> Position | Sight:
        return Sight(**dumped) if isinstance(dumped, dict) else super().load(dumped)

    def observe(self, position: Position | Sight, viewer: int | None) -> Position | Sight:
        if isinstance(position, Sight) or (turn := self.turn(position)) is None:
            return position
        state, marks, actions = self.spiel.new_initial_state(), [], []
        for action in position.state.history():
            if not state.is_chance_node():
                marks.append(self._mark(state, viewer))
                actions.append(action if state.current_player() == viewer else _UNSEEN)
            state.apply_action(action)
        marks.append(self._mark(state, viewer))
        legal = self.legal(position) if turn == viewer else []
        return Sight(turn, self._text(state, viewer), legal, marks, actions)

    def observe_move(self, played: Played[Position], viewer: int | None, now: Position) -> str:
        """OpenSpiel does not say which moves are public. The viewer's text tells of those."""
        return played.move if viewer == played.seat else HIDDEN

    def sample(self, view: Position | Sight, viewer: int | None, rng: Random) -> Position:
        """Searches, in random order, for any game that the viewer would have seen alike."""
        if isinstance(view, Position):
            return view

        def following(state: Any, turns: int) -> Iterator[tuple[Any, int]]:
            is_chance = state.is_chance_node()
            is_known = not is_chance and view.actions[turns] != _UNSEEN
            actions = [view.actions[turns]] if is_known else state.legal_actions()
            for action in rng.sample(actions, len(actions)):
                yield state.child(action), turns + (not is_chance)

        branches = [iter([(self.spiel.new_initial_state(), 0)])]
        for _ in range(_SEARCH_STEPS):
            if (step := next(branches[-1], None)) is None:
                branches.pop()
                continue
            state, turns = step
            if not state.is_chance_node():
                if state.is_terminal() or self._mark(state, viewer) != view.marks[turns]:
                    continue
                if turns == len(view.actions):
                    return Position(state, (None,) * self.seats)
            branches.append(following(state, turns))
        raise LookupError(f"{self.title} has too many secrets to find a game that fits the view.")

    def _text(self, state: Any, viewer: int | None) -> str:
        if viewer is None:
            return "Only its players see this game, until it is over."
        if self.spiel.get_type().provides_information_state_string:
            return str(state.information_state_string(viewer))
        return str(state.observation_string(viewer))

    def _mark(self, state: Any, viewer: int | None) -> int:
        seen = state.current_player(), self._text(state, viewer)
        own = state.legal_actions() if state.current_player() == viewer else ()
        return crc32(repr((seen, own)).encode())


def spiel_game(name: str) -> type[Spiel]:
    """The rules of the game that OpenSpiel calls `name`, with its default parameters."""
    types = {each.short_name: each for each in pyspiel.registered_games()}
    if name not in types:
        like = "".join(f" Did you mean {near}?" for near in get_close_matches(name, types, 1))
        raise ValueError(f"OpenSpiel has no game {name!r}.{like}")
    about = types[name]
    at_once = about.dynamics == _Type.Dynamics.SIMULTANEOUS
    is_secret = about.information == _Type.Information.IMPERFECT_INFORMATION
    for is_so, obstacle in (
        (not about.default_loadable, "needs parameters"),
        (about.chance_mode == _Type.ChanceMode.SAMPLED_STOCHASTIC, "draws its own chance"),
        (about.dynamics == _Type.Dynamics.MEAN_FIELD, "has no seats"),
        (at_once and is_secret, "has both secrets and simultaneous moves"),
    ):
        if is_so:
            raise ValueError(f"OpenSpiel's {name} {obstacle}, and cannot be served.")
    members = {
        "__module__": __name__,
        "spiel": pyspiel.load_game(name),
        "title": about.long_name,
        "rules": f"The game that OpenSpiel calls {name}. Choose a move from the list.",
        "appearance": Appearance(thumbnail=initials(about.long_name)),
        "has_secrets": at_once or is_secret,
    }
    return type(name, (SecretSpiel if is_secret else Spiel,), members)
