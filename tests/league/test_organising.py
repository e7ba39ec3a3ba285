"""The other formats, and an organiser's calls, on a running server."""

import asyncio
from datetime import timedelta

import pytest

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Forbidden, Invalid, NotFound
from hexzones_league.formats.fixtures import Outcome
from tests.league.entrants import UNHURRIED, Club, followers, row_of, seats_of
from tests.rig.players import Inbox, eventually, play_moves, play_out


async def award_running(club, winner=0):
    """The games that it decided."""
    games = await eventually(lambda: club.games("running"))
    for game in games:
        await club.call("award", game=game["id"], winner=winner)
    return games


async def test_a_swiss_tells_of_a_bye_takes_a_latecomer_and_lets_an_entrant_sit_out(players):
    club, notices = await Club.open(players, 3, format="swiss", rounds=2, autoRounds=False), Inbox()
    first, second, last = club.entrants
    await last.notices(notices)
    await club.call("start")
    assert await notices.first(type="bye") == {"type": "bye", "league": club.id, "round": 1}
    await award_running(club)
    late = await players.guest()
    await club.call_as(late, "join")
    league = await club.call_as(second, "rest")
    assert (league["waitingFor"], league["round"], league["totalRounds"]) == ("organiser", 1, 2)

    await club.call_as(first, "ready")
    await club.call("next", round=2)
    (game,) = await award_running(club)
    assert (game["round"], set(seats_of(game))) == (2, {first.id, last.id})
    assert (await club.call("games", round=2))["games"][0]["id"] == game["id"]
    league = await club.finished()
    assert [
        [(b["round"], b["kind"]) for b in row_of(league, e)["byes"]] for e in (second, late)
    ] == [
        [(2, "rest")],
        [(1, "missed"), (2, "bye")],
    ]
    assert [each["short"] for each in league["tieBreaks"]][-1] == "SB"


async def test_a_knockout_draws_its_bracket_and_follows_a_correction(players):
    club = await Club.open(players, 3, format="knockout", rounds=1)
    top, second, third = (entrant.id for entrant in club.entrants)
    league = await club.call("start")
    assert [m["players"] for m in league["bracket"]] == [[top, None], [second, third], [top, None]]
    with pytest.raises(Invalid, match="award it"):
        await club.call("correct", game=1, winner=1)
    (semi,) = await award_running(club)
    for _ in range(2):
        league = await club.call("correct", game=semi["id"], winner=1)
    assert league["bracket"][2]["players"] == [top, third]
    assert [row["eliminated"] for row in league["standings"]] == [False, False, True]
    corrected, final = await club.games()
    assert (corrected["corrected"], corrected["result"]["winner"]) == (True, 1)

    league = await club.call("award", game=final["id"], winner=1)
    assert (league["status"], league["standings"][0]["user"]["id"]) == ("finished", third)
    with pytest.raises(Forbidden, match="next match"):
        await club.call("correct", game=1, winner=0)


async def test_an_arena_of_four_seats_goes_on_without_a_leaver_and_scores_by_place(players):
    club = await Club.open(players, 4, "hexammon", format="arena", options={"players": 4})
    await club.call("start")
    (game,) = await club.games("running")
    games = await followers(club, game)
    leaver = next(entrant for entrant in club.entrants if entrant.id == seats_of(game)[0])
    assert (await club.call_as(leaver, "withdraw"))["finished"] == 0
    for seat in (1, 2):
        await games[seat].call("resign")
    league = await club.call_as(leaver, "join", brief=True)
    assert [(row["withdrawn"], row["losses"]) for row in league["standings"]] == [(False, 1)]
    assert [each["points"] for each in await club.games()] == [[0, 1, 2, 3]]

    for field, ending in {"ranks": {"ranks": [1, 2]}, "winner": {"winner": 4}}.items():
        with pytest.raises(Invalid) as refusal:
            await club.call("correct", game=1, **ending)
        assert refusal.value.field == field
    league = await club.call("correct", game=game["id"], ranks=[1, 2, 2, 4])
    assert [row["points"] for row in league["standings"]] == [3, 1.5, 1.5, 0]
    for entrant in club.entrants:
        await club.call_as(entrant, "ready")
    await eventually(lambda: club.games("running"))
    newest = (await club.call("games", newestFirst=True))["games"]
    assert [(each["number"], each["corrected"]) for each in newest] == [(2, False), (1, True)]
    assert [record["id"] for record in (await club.call("records"))["records"]] == [game["id"]]
    await club.call("delete")


async def test_a_rated_league_starts_on_time_and_rates_what_no_organiser_decided(players):
    entrants = [await players.account(), await players.account()]
    soon = times.iso(times.now() + timedelta(seconds=2))
    terms = {"format": "arena", "rated": True, "startsAt": soon, **UNHURRIED}
    made = await entrants[0].call("league.create", kind="tictactoe", **terms)
    assert (made["waitingFor"], made["startsAt"]) == ("time", soon)
    club = Club(players, entrants[0], made, entrants)
    with pytest.raises(Forbidden, match="for accounts"):
        await club.call_as(await players.guest(), "join")
    for entrant in entrants:
        await club.call_as(entrant, "join")
    (awarded,) = await eventually(lambda: club.games("running"))
    await play_moves(await followers(club, awarded), "a1", "b2")
    await club.call("award", game=awarded["id"], winner=0)
    for entrant in entrants:
        await club.call_as(entrant, "ready")
    (game,) = await eventually(lambda: club.games("running"))
    await play_out(await followers(club, game))

    async def rated():
        ratings = (await entrants[0].call("ratings.of", entrants[0].id))["ratings"]
        games = [point["game"] for rating in ratings for point in rating["history"]]
        return game["id"] in games and games

    assert await eventually(rated) == [game["id"]]
    await club.call("delete")


async def test_an_arena_plays_a_game_with_secrets_and_a_removal_costs_no_rating(players):
    entrants = await asyncio.gather(*(players.account() for _ in range(4)))
    terms = {"format": "arena", "options": {"deals": 1}, "openings": 6, "rated": True}
    organiser = await players.guest()
    made = await organiser.call("league.create", kind="hearts", **UNHURRIED | terms)
    club = Club(players, organiser, made, entrants)
    for entrant in entrants:
        await club.call_as(entrant, "join")
    await club.call("start")
    (game,) = await club.games("running")
    await club.call("remove", user=entrants[0].id)
    assert (await club.call("records"))["records"] == []

    result = (await play_out(await followers(club, game)))["result"]
    league = await club.until(lambda league: league["finished"] == 1)
    points = {row["user"]["id"]: row["points"] for row in league["standings"]}
    assert tuple(map(points.get, seats_of(game))) == Outcome.ranked(result["ranks"]).points
    (record,) = (await club.call("records"))["records"]
    assert (result["reason"], len(record["moves"])) == ("rules", 4 + 52)
    await club.call("delete")


async def test_deleting_stops_the_games_tells_the_followers_and_frees_the_number(players, server):
    club, updates = await Club.open(players, 4), Inbox()
    await club.organiser.subscribe(uris.league(club.id, "update"), updates)
    await club.call("start")
    over, running = await club.games("running")
    await club.call("award", game=over["id"], winner=0)
    for action in ("delete", "pause"):
        with pytest.raises(Forbidden):
            await club.call_as(club.entrants[0], action)
    assert await club.call("delete") == await club.call("delete") == {}

    assert (await updates.first(deleted=True))["status"] == "finished"
    state = await club.organiser.call(uris.game(running["id"], "state"))
    assert state["result"]["reason"] == "aborted"
    with pytest.raises(NotFound):
        await club.call("state")
    assert (await club.entrants[0].call("league.mine"))["leagues"] == []
    database = server.database()
    assert await database["league_games"].find_one({"game": over["id"]}) is None
    await database.client.close()
    await club.organiser.call("league.create", kind="dots", number=club.league["number"])


async def test_terms_that_do_not_suit_the_format_are_refused_by_name(players):
    client = await players.guest()
    for field, terms in [
        ("format", {"format": "ladder"}),
        ("minutes", {"minutes": 5}),
        ("minutes", {"format": "arena", "minutes": 43_201}),
        ("manual", {"format": "arena", "manual": True}),
        ("manual", {"rated": True, "manual": True}),
        ("rounds", {"format": "swiss", "rounds": 31}),
        ("rounds", {"format": "knockout", "rounds": 21}),
        ("options", {"format": "swiss", "kind": "hexammon", "options": {"players": 4}}),
        ("autoRounds", {"autoRounds": False}),
        ("startsAt", {"startsAt": "2099-01-31T19:00"}),
        ("startsAt", {"startsAt": "2020-01-31T19:00Z"}),
    ]:
        with pytest.raises(Invalid) as refusal:
            await client.call("league.create", **{"kind": "othello"} | terms)
        assert refusal.value.field == field
