"""Monte Carlo tree search, for games that offer no evaluation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any

from hexzones.ai.simulator import Exhausted, Simulator, payoff

EXPLORATION = 0.4
HINT_VISITS = 50
"""After this many visits, a move's own results weigh as much as its results at any later turn."""

Turn = tuple[int, str]
"""A seat and its move."""


@dataclass(slots=True)
class _Node:
    """Stands for a sequence of moves, not for a position: each visit rolls its dice afresh."""

    visits: int = 0
    total: float = 0.0
    hints: int = 0
    hint_total: float = 0.0
    children: dict[Turn, "_Node"] = field(default_factory=dict)

    def promise(self, log_visits: float) -> float:
        hinted = (self.hint_total + 1) / (self.hints + 1)
        weight = HINT_VISITS / (HINT_VISITS + self.visits)
        mean = weight * hinted + (1 - weight) * self.total / max(self.visits, 1)
        return mean + EXPLORATION * sqrt(log_visits / (self.visits + 1))


class MonteCarlo:
    """UCT with rapid action value estimation. Each seat plays for its own payoff."""

    def __init__(self, simulator: Simulator, seat: int, rng: Random) -> None:
        self._simulator = simulator
        self._game = simulator.game
        self._seat = seat
        self._rng = rng

    def best(self, position: Any, moves: Sequence[str]) -> str:
        """The most visited move when the budget ends."""
        root = _Node(children={(self._seat, move): _Node() for move in moves})
        with suppress(Exhausted):
            moves = self._without_blunders(position, moves)
            while len(moves) > 1:
                self._play_out(root, position, moves)
        return max(moves, key=lambda move: root.children[self._seat, move].visits)

    def _without_blunders(self, position: Any, moves: Sequence[str]) -> Sequence[str]:
        """Random games are slow to notice a single winning move, so look for those directly."""
        for move in moves:
            if self._wins(position, move, self._seat):
                return [move]
        if 2 * len(moves) ** 2 > self._simulator.steps_left:
            return moves
        return [move for move in moves if not self._loses(position, move)] or moves

    def _wins(self, position: Any, move: str, seat: int) -> bool:
        outcome = self._game.outcome(self._simulator.step(position, move))
        return outcome is not None and outcome.winner == seat and not self._simulator.rolled

    def _loses(self, position: Any, move: str) -> bool:
        after = self._simulator.step(position, move)
        turn = self._game.turn(after)
        if turn is None or turn == self._seat or self._simulator.rolled:
            return False
        return any(self._wins(after, reply, turn) for reply in self._game.candidates(after))

    def _play_out(self, root: _Node, position: Any, moves: Sequence[str]) -> None:
        game, path = self._game, [root]
        played: list[Turn] = []
        in_tree = True
        while (seat := game.turn(position)) is not None:
            if played:
                moves = game.candidates(position)
            if in_tree:
                move = self._select(path[-1], seat, moves)
                path.append(path[-1].children[seat, move])
                in_tree = path[-1].visits > 0
            else:
                move = self._rng.choice(moves)
            played.append((seat, move))
            position = self._simulator.step(position, move)
        outcome = game.outcome(position)
        assert outcome is not None
        _credit(path, played, [payoff(outcome, seat) for seat in range(game.seats)])

    def _select(self, node: _Node, seat: int, moves: Sequence[str]) -> str:
        children, log_visits = node.children, log(node.visits + 1)
        for move in moves:
            if (seat, move) not in children:
                children[seat, move] = _Node()
        if node.visits <= 1:
            return self._rng.choice(moves)
        return max(moves, key=lambda move: children[seat, move].promise(log_visits))


def _credit(path: list[_Node], played: list[Turn], payoffs: list[float]) -> None:
    later = set(played[len(path) - 1 :])
    for index in reversed(range(len(path) - 1)):
        later.add(played[index])
        path[index + 1].visits += 1
        path[index + 1].total += payoffs[played[index][0]]
        for turn in later:
            if child := path[index].children.get(turn):
                child.hints += 1
                child.hint_total += payoffs[turn[0]]
    path[0].visits += 1
