"""What a match says of two bots' strength.

A sample is the scores of games that stand or fall together: one game, or the two of one opening.
"""

from collections import Counter
from collections.abc import Mapping
from math import log, log10, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

Samples = Mapping[tuple[float, ...], int]
"""How often each sample came up. A game scores 1, 0.5 or 0."""

_Z = NormalDist().inv_cdf(0.975)
_ERROR_RATE = 0.05
LLR_BOUND = log((1 - _ERROR_RATE) / _ERROR_RATE)


class Estimate(NamedTuple):
    """A difference in Elo and its 95% interval. None stands for no bound."""

    elo: float | None
    low: float | None
    high: float | None


def estimate(samples: Samples) -> Estimate:
    """Wilson's interval, for as many tosses of a coin as would vary as little as the samples do.

    Over many games it is the usual mean ± 1.96 standard errors. Unlike that, it holds for a
    short or one-sided match too.
    """
    games = sum(len(sample) * times for sample, times in samples.items())
    if not games:
        return Estimate(None, None, None)
    score = sum(sum(sample) * times for sample, times in samples.items()) / games
    squares = sum((sum(s) - score * len(s)) ** 2 * times for s, times in samples.items())
    tosses: float = sum(samples.values())
    if squares > 1e-9 and tosses > 1:
        variance = squares / games**2 * tosses / (tosses - 1)
        tosses = max(tosses, score * (1 - score) / variance)  # No sample varies more than a coin.
    pull = _Z**2 / tosses
    centre = (score + pull / 2) / (1 + pull)
    reach = sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return Estimate(_elo(score), _elo(centre - reach), _elo(centre + reach))


def log_likelihood_ratio(samples: Samples, margin: float) -> float:
    """The evidence for "better by `margin` Elo" over "equal", whatever the rate of draws.

    This is the generalised SPRT: each hypothesis gets the distribution of scores that has its
    mean and fits the samples best.
    """
    counts = Counter[float]()
    for sample, times in samples.items():
        counts[sum(sample) / len(sample)] += times
    return _best_fit(counts, expected_score(margin)) - _best_fit(counts, 0.5)


def verdict(ratio: float) -> Literal["better", "not better"] | None:
    return "better" if ratio >= LLR_BOUND else "not better" if ratio <= -LLR_BOUND else None


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def _elo(score: float) -> float | None:
    return 400 * log10(score / (1 - score)) if 1e-9 < score < 1 - 1e-9 else None


def _best_fit(counts: Mapping[float, int], mean: float) -> float:
    """The log-likelihood under that mean, less a constant, by bisection on Lagrange's multiplier.

    Its range is what keeps the chances of the scores 0 and 1 from turning negative.
    """
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        slope = sum(n * (x - mean) / (1 + tilt * (x - mean)) for x, n in counts.items())
        low, high = (tilt, high) if slope > 0 else (low, tilt)
    return -sum(n * log(1 + tilt * (x - mean)) for x, n in counts.items())
