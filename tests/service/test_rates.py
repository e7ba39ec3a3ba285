from contextlib import suppress

import pytest

from hexzones.protocol.errors import RateLimited, WrongPassword
from hexzones.service.rates import Limiter, Rate


def test_a_burst_is_allowed_and_then_the_steady_rate():
    now = [0]
    limiter, rate = Limiter(enabled=True, clock=lambda: now[0]), Rate("knocks", 2, 6)
    for key in ("a", "a", "b"):
        limiter.spend(rate, key)
    with pytest.raises(RateLimited, match="2 at once and 6 a minute, so try again in 10 s"):
        limiter.spend(rate, "a")
    now[0] = 10
    limiter.spend(rate, "a")


def test_guesses_from_many_addresses_add_up_but_right_answers_do_not():
    limiter = Limiter(enabled=True, clock=lambda: 0)
    for address in range(300):
        with limiter.guess("account", address):
            pass
        with suppress(WrongPassword), limiter.guess("account", address):
            raise WrongPassword("")
    with pytest.raises(RateLimited), limiter.guess("account", "one more"):
        pass


def test_refused_guesses_take_no_memory():
    limiter = Limiter(enabled=True, clock=lambda: 0)
    for number in range(1000):
        with suppress(RateLimited, WrongPassword), limiter.guess(f"name {number}", "one address"):
            raise WrongPassword("")
    assert len(limiter._buckets) == 1 + 2 * 300
