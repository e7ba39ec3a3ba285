"""Alpha-beta search with iterative deepening, for games that offer an evaluation."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

from hexzones.ai.simulator import Exhausted, Simulator, payoff

WIDTH = 10
"""Moves followed from a position, best first. It doubles when a search reaches the game's end."""
WIN = 2
"""Above any evaluation."""
SAMPLES = 3
"""Rolls averaged for a move that involves chance."""


class AlphaBeta:
    """Plays one seat against all others as one side, so that any number of seats and any order
    of turns are the same search."""

    def __init__(self, simulator: Simulator, seat: int) -> None:
        self._simulator = simulator
        self._game = simulator.game
        self._seat = seat
        self._width = WIDTH
        self._luck = 0
        """Names the next roll on the line of play that is being searched."""
        self._refutations: defaultdict[int, list[str]] = defaultdict(list)
        self._cut_short = self._narrowed = False

    def best(self, position: Any, moves: Sequence[str], max_depth: int) -> str:
        """The best move found when the budget ends. Of equal moves, the earlier wins."""
        ranking, depth = list(moves), 1
        with suppress(Exhausted):
            while depth <= max_depth:
                steps_before = self._simulator.steps_left
                self._cut_short = self._narrowed = False
                decided = abs(self._rank(position, ranking, depth)) >= WIN and not self._narrowed
                spent = steps_before - self._simulator.steps_left
                if decided or 2 * spent > self._simulator.steps_left:
                    break
                if self._cut_short:
                    depth += 1
                elif self._narrowed:
                    self._width *= 2
                else:
                    break
        return ranking[0]

    def _rank(self, position: Any, ranking: list[str], depth: int) -> float:
        """Returns the best value. It sorts in place, so that a pass which is cut off still leaves
        its best move first."""
        tried = ranking[: self._width] if depth > 2 else ranking.copy()
        self._narrowed = len(tried) < len(ranking)
        values: dict[str, float] = {}
        alpha = -inf
        try:
            for move in tried:
                values[move] = self._move_value(position, move, depth, alpha, inf)
                alpha = max(alpha, values[move])
        finally:
            ranking[: len(values)] = sorted(values, key=lambda move: -values[move])
        return alpha

    def _move_value(self, position: Any, move: str, depth: int, alpha: float, beta: float) -> float:
        """Moves that are compared meet the same rolls, or the luckiest would pass for the best."""
        step, luck = self._simulator.step, self._luck
        after = step(position, move, luck)
        if not self._simulator.rolled:
            return self._value(after, depth - 1, alpha, beta)
        total = 0.0
        for sample in range(SAMPLES):
            self._luck = (luck + sample + 1) * SAMPLES
            rolled = step(position, move, luck + sample) if sample else after
            total += self._value(rolled, depth - 1, -inf, inf)
        self._luck = luck
        return total / SAMPLES

    def _value(self, position: Any, depth: int, alpha: float, beta: float) -> float:
        turn = self._game.turn(position)
        if turn is None:
            return self._final_value(position, depth)
        if depth == 0:
            self._cut_short = True
            return self._game.evaluate(position, self._seat) or 0.0
        ours = turn == self._seat
        best = -inf if ours else inf
        for move in self._ordered(position, depth, ours):
            value = self._move_value(position, move, depth, alpha, beta)
            if ours:
                best = max(best, value)
                alpha = max(alpha, value)
            else:
                best = min(best, value)
                beta = min(beta, value)
            if alpha >= beta:
                recent = self._refutations[depth]
                if move not in recent:
                    recent[:] = [move, *recent[:2]]
                break
        return best

    def _final_value(self, position: Any, depth: int) -> float:
        """A win is a little better for coming sooner, and a loss for coming later."""
        outcome = self._game.outcome(position)
        assert outcome is not None
        return payoff(outcome, self._seat) * (WIN + depth / 1000)

    def _ordered(self, position: Any, depth: int, ours: bool) -> Sequence[str]:
        moves = self._game.candidates(position)
        if depth > 2 or (depth == 2 and len(moves) > self._width):
            step = self._simulator.step
            glance = {move: self._glance(step(position, move, self._luck)) for move in moves}
            self._narrowed |= len(moves) > self._width
            moves = sorted(moves, key=glance.__getitem__, reverse=ours)[: self._width]
        first = [move for move in self._refutations[depth] if move in moves]
        return first + [move for move in moves if move not in first]

    def _glance(self, position: Any) -> float:
        if self._game.turn(position) is None:
            return self._final_value(position, 0)
        return self._game.evaluate(position, self._seat) or 0.0
