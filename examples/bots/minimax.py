"""Searches ever deeper with alpha-beta, for as long as its clock allows."""

from math import inf
from time import monotonic

from hexzones.bot import Position


def move(position: Position) -> str:
    me, best = position.mover, position.legal[0]
    stop = monotonic() + min(0.2, position.seconds_left / 20)

    def value(node: Position, depth: int, alpha: float, beta: float) -> float:
        if monotonic() > stop:
            raise TimeoutError
        if node.is_over:
            return {me: 1000, None: 0}.get(node.winner, -1000)
        if depth == 0:
            return node.scores[me] - node.scores[1 - me]
        for reply in node.legal:
            found = value(node.after(reply), depth - 1, alpha, beta)
            # Ask whose turn it is: after a pass, or a closed box, the same seat moves again.
            if node.turn == me:
                alpha = max(alpha, found)
            else:
                beta = min(beta, found)
            if alpha >= beta:
                break
        return alpha if node.turn == me else beta

    for depth in range(20):
        try:
            values = {m: value(position.after(m), depth, -inf, inf) for m in position.legal}
        except TimeoutError:
            break
        best = max(values, key=values.__getitem__)
    return best
