"""The running count of a local match, from the first bot's side."""

from collections import Counter

from hexzones.bot import elo
from hexzones.bot.local_game import LocalGame


class Tally:
    def __init__(self, paired: bool) -> None:
        self.paired = paired
        self.games = self.wins = self.draws = self.losses = 0
        self._samples = Counter[tuple[float, ...]]()
        self._unfinished: tuple[float, ...] = ()
        self._first_scores: list[float] = []
        self._seen: set[int] = set()

    def add(self, game: LocalGame) -> None:
        score = {0: 1, None: 0.5, 1: 0}[game.winner]
        self.games += 1
        self.wins += score == 1
        self.draws += score == 0.5
        self.losses += score == 0
        self._seen.add(hash((game.first, game.match.position, *game.moves)))
        self._first_scores = [*self._first_scores, score][:2]
        self._unfinished += (score,)
        if len(self._unfinished) == 1 + self.paired:
            self._samples[self._unfinished] += 1
            self._unfinished = ()

    @property
    def distinct(self) -> int:
        return len(self._seen)

    @property
    def only_repeats(self) -> bool:
        """Whether the first game from each side was played over and over."""
        return self.distinct <= 2 < self.games

    @property
    def estimate(self) -> elo.Estimate:
        if self.only_repeats:
            return elo.estimate(Counter((score,) for score in self._first_scores))
        return elo.estimate(self._samples + Counter([self._unfinished] if self._unfinished else []))

    def log_likelihood_ratio(self, margin: float) -> float:
        return 0 if self.only_repeats else elo.log_likelihood_ratio(self._samples, margin)
