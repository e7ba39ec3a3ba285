"""A Swiss's tie-breaks. The articles are those of FIDE's Play-Off and Tie-Break Regulations, C.07,
in force from 1 March 2026.

A tie-break is a way to count an entrant's opposition, such as `buchholz`, and a modifier makes
another from it: `cut_1(buchholz)`.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from hexzones_league.formats.base import Format, TieBreak
from hexzones_league.formats.cards import Card, cards_of

_DRAW = 0.5


class Opponent(NamedTuple):
    score: float
    """Theirs."""
    scored: float
    """The entrant's points against them."""
    is_voluntary: bool
    """They stand in for a round that the entrant sat out or forfeited."""


Count = Callable[[Sequence[Opponent]], float]


def buchholz(opponents: Sequence[Opponent]) -> float:
    """Article 8.1."""
    return sum(opponent.score for opponent in opponents)


def sonneborn_berger(opponents: Sequence[Opponent]) -> float:
    """Article 9.1."""
    return sum(opponent.score * opponent.scored for opponent in opponents)


def cut_1(count: Count) -> Count:
    """Without the weakest opponent (14.1), or a voluntary round that counts for more (16.5)."""

    def cut(opponents: Sequence[Opponent]) -> float:
        voluntary = [count([opponent]) for opponent in opponents if opponent.is_voluntary]
        weakest = count(sorted(opponents)[:1])
        return count(opponents) - max(weakest, min(voluntary, default=0))

    return cut


def adjusted_score(card: Card) -> float:
    """As an opponent (16.3): the rounds sat out after the last appearance count as draws."""
    since = takewhile(lambda turnout: turnout.is_voluntary, reversed(card))
    made_up = sum(_DRAW - turnout.points for turnout in since if turnout.is_sat_out)
    return sum(turnout.points for turnout in card) + made_up


def opposition(card: Card, scores: Sequence[float]) -> list[Opponent]:
    """One for each round. `scores` are everybody's adjusted scores.

    An unplayed round counts as a game against a dummy with the entrant's own score, but no more
    than the absent opponent's, or than a draw in every round if there was none (16.4).
    """
    own, opponents = sum(turnout.points for turnout in card), []
    for turnout in card:
        score = _DRAW * len(card) if turnout.opponent is None else scores[turnout.opponent]
        score = score if turnout.is_played else min(score, own)
        opponents.append(Opponent(score, turnout.points, turnout.is_voluntary))
    return opponents


def for_everyone(count: Count) -> Callable[[Format], list[float]]:
    def values(league: Format) -> list[float]:
        cards = cards_of(league)
        scores = list(map(adjusted_score, cards))
        return [count(opposition(card, scores)) for card in cards]

    return values


BUCHHOLZ_CUT_1 = TieBreak(
    "buchholzCut1",
    "Buchholz cut 1",
    "BH-C1",
    "The points of all opponents but the weakest.",
    for_everyone(cut_1(buchholz)),
)
BUCHHOLZ = TieBreak(
    "buchholz", "Buchholz", "BH", "The points of all opponents.", for_everyone(buchholz)
)
SONNEBORN_BERGER = TieBreak(
    "sonnebornBerger",
    "Sonneborn-Berger",
    "SB",
    "The points of each opponent beaten, and half of those of each one drawn with.",
    for_everyone(sonneborn_berger),
)
