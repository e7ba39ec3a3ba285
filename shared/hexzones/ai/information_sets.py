"""Information-set Monte Carlo tree search, for games with secrets or with several movers."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import Any

from hexzones.ai.simulator import Exhausted, Simulator, payoff
from hexzones.games import Played

EXPLORATION = 1.0
"""In standard deviations of the results, since an evaluation may use little of its range."""
WIDTH = 16
"""More moves than this are first cut down to so many."""
HORIZON = 100
"""The most moves in a playout of a game that has an evaluation."""


@dataclass(slots=True)
class _Node:
    """Stands for a sequence of moves as one seat sees them, whatever the secrets are."""

    visits: int = 0
    total: float = 0.0
    offers: int = 0
    """How often its move was legal, which depends on the secrets."""
    children: defaultdict[tuple[int, str], "_Node"] = field(
        default_factory=lambda: defaultdict(_Node)
    )


class InformationSets:
    """Each playout starts from a new guess at what the view hides, and the view is all it has.

    Every seat has a tree of its own, so that no seat learns to answer a move that it cannot see.
    """

    def __init__(self, simulator: Simulator, view: Any, seat: int, rng: Random) -> None:
        self._simulator = simulator
        self._game = simulator.game
        self._view = view
        self._seat = seat
        self._rng = rng
        self._evaluates = self._game.evaluate(self._guess(), seat) is not None
        self._roots = [_Node() for _ in range(self._game.seats)]
        self._sum_of_squares = 0.0

    def best(self, moves: Sequence[str]) -> str:
        """The most visited move when the budget ends."""
        with suppress(Exhausted):
            if len(moves) > WIDTH:
                moves = self._shortlist(moves)
            while True:
                self._visit(moves)
        children = self._roots[self._seat].children
        return max(moves, key=lambda move: children[self._seat, move].visits)

    def _shortlist(self, moves: Sequence[str]) -> Sequence[str]:
        """Spends half of the budget. Moves that share a word pool their results."""
        results: defaultdict[str, list[float]] = defaultdict(list)
        tried = 0
        while not self._simulator.half_spent:
            move = moves[tried % len(moves)]
            value = self._play_out(self._simulator.step(self._guess(), move))[self._seat]
            for word in move.split():
                results[word].append(value)
            tried += 1
        means = {word: fmean(values) for word, values in results.items()}
        return sorted(moves, key=lambda m: -fmean(means.get(w, 0) for w in m.split()))[:WIDTH]

    def _guess(self) -> Any:
        position = self._game.sample(self._view, self._seat, self._rng)
        return self._game.for_mover(position, self._seat)

    def _visit(self, moves: Sequence[str]) -> None:
        game, position, seat = self._game, self._guess(), self._seat
        path = [self._roots]
        while True:
            move = self._select(path[-1][seat], seat, moves)
            played, position = Played(position, seat, move), self._simulator.step(position, move)
            path.append(
                [
                    node.children[seat, self._seen(played, viewer, position)]
                    for viewer, node in enumerate(path[-1])
                ]
            )
            turn = game.turn(position)
            if turn is None or path[-1][seat].visits == 0 or self._is_redealt():
                break
            seat, moves = turn, game.candidates(position)
        values = self._play_out(position)
        self._sum_of_squares += values[self._seat] ** 2
        for nodes in path:
            for node, value in zip(nodes, values, strict=True):
                node.visits += 1
                node.total += value

    def _seen(self, played: Played[Any], viewer: int, now: Any) -> str:
        return (
            played.move if viewer == played.seat else self._game.observe_move(played, viewer, now)
        )

    def _select(self, node: _Node, seat: int, moves: Sequence[str]) -> str:
        children = {move: node.children[seat, move] for move in moves}
        for child in children.values():
            child.offers += 1
        if untried := [move for move, child in children.items() if not child.visits]:
            return self._rng.choice(untried)
        root = self._roots[self._seat]
        variance = self._sum_of_squares / root.visits - (root.total / root.visits) ** 2
        scale = EXPLORATION * sqrt(max(variance, 1e-6))

        def promise(move: str) -> float:
            child = children[move]
            return child.total / child.visits + scale * sqrt(log(child.offers) / child.visits)

        return max(moves, key=promise)

    def _is_redealt(self) -> bool:
        """Past a new shuffle or roll, an evaluation tells more than random play does."""
        return self._evaluates and self._simulator.rolled

    def _play_out(self, position: Any) -> list[float]:
        """Each seat's result after random moves."""
        game, length = self._game, 0
        while game.turn(position) is not None:
            if self._is_redealt() or (self._evaluates and length == HORIZON):
                return [game.evaluate(position, seat) or 0.0 for seat in range(game.seats)]
            position = self._simulator.step(position, self._rng.choice(game.candidates(position)))
            length += 1
        outcome = game.outcome(position)
        assert outcome is not None
        return [payoff(outcome, seat) for seat in range(game.seats)]
