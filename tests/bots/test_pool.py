import asyncio

from hexzones_bots.pool import Pool


class Echo(Pool):
    """Answers with the time that the search was given."""

    async def _search(self, job):
        await asyncio.sleep(0)
        return {"answer": job["seconds"]}


async def test_searches_get_their_whole_time_while_there_is_a_process_for_each():
    pool = Echo(2, 0.8)
    assert await asyncio.gather(pool.ask({}, 5), pool.ask({}, 0.1)) == [0.8, 0.1]


async def test_under_load_a_round_of_searches_fits_the_most_urgent_clock():
    pool = Echo(2, 0.8)

    async def play(seconds):
        return [await pool.ask({}, seconds) for _ in range(3)][1]

    given = await asyncio.gather(play(0.2), *(play(60) for _ in range(99)))
    assert sum(given) / 2 <= 0.21
