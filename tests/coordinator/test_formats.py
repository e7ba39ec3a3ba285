"""Bots that know only the round robin play the other formats."""

import pytest

from tests.coordinator.hall import names_in


def first_free_column(ready):
    return ready["board"][0].index(0)


async def bot(hall, club, name, **fields):
    socket = await hall.socket()
    socket.plays_by_itself(first_free_column)
    assert await socket.sign_in(club, name, **fields) is None
    return socket


@pytest.mark.parametrize(
    "terms",
    [{"format": "swiss", "rounds": 2}, {"format": "knockout", "rounds": 1}],
    ids=["swiss", "knockout"],
)
async def test_three_bots_finish_a_league_with_a_bye(hall, terms):
    club = await hall.league("connect4", **terms)
    bots = [await bot(hall, club, name) for name in ("Amber", "Blue", "Green")]
    await (await hall.admin(club)).emit("start_tournament", club.league["number"])
    await bots[0].next("tournament_status_changed", lambda news: news == {"status": "finished"})
    assert [game["result"]["reason"] for game in await club.games()] == ["rules"] * 2
    assert [game["status"] for game in bots[0].heard["game_list_changed"][-1][0]] == [
        "finished"
    ] * 2


async def test_latecomers_play_an_arena_under_a_code_or_a_password(hall):
    club = await hall.league("connect4", format="arena")
    [row] = (await club.call("roster", text="Zoë Ng"))["rows"]
    await club.call("start")
    stranger = await hall.socket()
    assert (await stranger.sign_in(club, "Zoë Ng", user_password="a guess"))["status"] == 409
    listed = await bot(hall, club, "any name", user_password=row["code"].lower())
    await bot(hall, club, "Blue", user_password="blue's own")
    assert (await (await hall.socket()).sign_in(club, "Blue"))["status"] == 403
    games = await listed.next("game_list_changed", lambda games: len(games) > 2)
    assert [game["date_time"] for game in games] == sorted(game["date_time"] for game in games)
    assert names_in(await club.call("pause")) == ["Blue", "Zoë Ng"]
    await club.call("delete")


async def test_a_game_of_more_than_two_is_refused(hall):
    club = await hall.league("hexammon", format="arena", options={"players": 4})
    assert "4 seats" in (await (await hall.socket()).sign_in(club, "Amber"))["message"]
