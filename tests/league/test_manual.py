"""A league whose organiser starts each game, and a league of the largest size."""

import asyncio

import pytest

from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Forbidden, NotFound, Taken
from tests.league.entrants import Club


async def test_only_the_games_that_the_organiser_asks_for_start(players):
    club = await Club.open(players, 3, manual=True)
    with pytest.raises(NotFound):
        await club.call("pair", game=1)
    await club.call("start")
    with pytest.raises(Forbidden):
        await club.call_as(club.entrants[0], "pair", game=1)
    game = await club.call("pair", game=2)
    assert await club.call("pair", game=2) == game
    assert await club.games("running") == [game]
    with pytest.raises(Taken):
        await club.call("pair", game=1)
    with pytest.raises(NotFound):
        await club.call("pair", game=7)

    loser = next(e for e in club.entrants if e.id == game["players"][0]["id"])
    await loser.call(uris.game(game["id"], "resign"))
    assert (await club.call("pair", game=1))["status"] == "running"
    assert (await club.call("pair", game=2))["points"] == [0, 1]


async def test_a_game_that_is_put_back_is_aborted_and_can_start_afresh(players):
    club = await Club.open(players, manual=True)
    await club.call("start")
    first = await club.organiser.follow((await club.call("pair", game=1))["id"])
    assert (await club.call("unpair"))["finished"] == 0
    assert (await first.result())["reason"] == "aborted"
    assert len(await club.games("pending")) == 2
    again = await club.organiser.follow((await club.call("pair", game=1))["id"])
    assert again.state["status"] == "running"


async def test_an_ordinary_league_cannot_be_paired_by_hand(players):
    club = await Club.open(players)
    await club.call("start")
    with pytest.raises(Forbidden, match="by itself"):
        await club.call("unpair")


async def test_the_largest_league_reaches_those_who_follow_it(players):
    club = await Club.open(players, limits.LEAGUE_ENTRANTS, manual=True)
    updates = asyncio.Queue()
    await club.organiser.subscribe(uris.league(club.id, "update"), updates.put_nowait)
    league = await club.call("start")
    try:
        assert (await club.call("pair", game=league["total"]))["round"] == 2
        while (update := await updates.get())["status"] != "running":
            pass
        assert (len(update["standings"]), update["total"]) == (200, 39_800)
    finally:
        await club.call("reset", version=league["version"])
