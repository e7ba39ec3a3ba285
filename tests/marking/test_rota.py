import random
from itertools import combinations

import pytest

from hexzones.marking.rota import IDLE_BOTS, IDLE_MEGABYTES, Rota


@pytest.mark.parametrize(("entrants", "tables"), [(2, 4), (7, 2), (120, 2), (120, 16)])
def test_each_pair_meets_once_with_few_starts_and_few_bots_loaded(entrants, tables):
    pairs, dice = list(combinations(range(entrants), 2)), random.Random(1)
    rota, playing, met, loaded, starts = Rota(pairs), [], [], set(), 0
    while playing or not rota.is_done:
        while len(playing) < tables and (pair := rota.take()):
            assert not any(entrant in other for other in playing for entrant in pair)
            starts += len(set(pair) - loaded)
            loaded.update(pair)
            playing.append(pair)
        met.append(pair := playing.pop(dice.randrange(len(playing))))
        rota.free(stopped := rota.release(dict.fromkeys(pair, 40)))
        loaded.difference_update(stopped)
        assert len(loaded) - 2 * len(playing) <= min(IDLE_BOTS, IDLE_MEGABYTES / 40)
    assert sorted(tuple(sorted(pair)) for pair in met) == pairs
    assert not loaded
    # At best, each start is good for a game with every idle bot.
    assert starts <= entrants + 1.5 * len(pairs) / min(IDLE_BOTS, IDLE_MEGABYTES / 40)


def test_a_bot_too_large_to_keep_is_stopped_after_its_games():
    rota = Rota(combinations(range(3), 2))
    small, large = rota.take()
    assert rota.release({small: 10, large: IDLE_MEGABYTES}) == [large]
