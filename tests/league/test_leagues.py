"""Leagues on a running server."""

import asyncio
from collections import Counter
from datetime import datetime, timedelta
from itertools import permutations

import pytest

from hexzones.protocol import times, uris
from hexzones.protocol.errors import (
    Forbidden,
    GameOver,
    Invalid,
    NotFound,
    Stale,
    Taken,
    WrongPassword,
)
from tests.league.entrants import NO_SUCH_LEAGUE, Club, check_against_games, row_of, seats_of
from tests.rig.players import Inbox, eventually, new_id, play_out


async def test_everyone_plays_everyone_from_both_seats_and_in_parallel(players):
    club, updates = await Club.open(players, 5), Inbox()
    began = asyncio.get_running_loop().time()
    await club.organiser.subscribe(uris.league(club.id, "update"), updates)
    await club.call("start")
    assert len(await club.games("running")) == 2
    await club.play()
    league = await club.finished()

    games = await check_against_games(club, league)
    pairs = permutations([entrant.id for entrant in club.entrants], 2)
    assert Counter(map(seats_of, games)) == Counter(pairs)
    assert (await updates.first(status="finished"))["finished"] == 20
    assert len(updates.events) <= asyncio.get_running_loop().time() - began + 2


async def test_a_league_has_a_clock_that_charges_the_first_move(players):
    league = await (await players.guest()).call("league.create", kind="othello")
    assert (league["clock"], league["awaySeconds"]) == ({"perMove": 30}, 120)
    club = await Club.open(players, rounds=1, clock={"perMove": 0.2})
    await club.call("start")
    await club.finished()
    (game,) = await club.games()
    assert (game["result"]["winner"], game["result"]["reason"]) == (1, "timeout")


async def test_an_entrant_is_paired_again_only_after_ready(players):
    club = await Club.open(players)
    first, second = club.entrants
    game_id = row_of(await club.call("start"), first)["game"]
    await club.call_as(second, "ready")  # As a late repeat would.
    await play_out([await entrant.follow(game_id) for entrant in club.entrants])

    league = await club.call_as(first, "ready")
    assert league["finished"] == 1
    assert [row_of(league, e)["available"] for e in club.entrants] == [True, False]
    assert [game["status"] for game in await club.games()] == ["over", "pending"]
    await club.call_as(second, "ready")
    (game,) = await eventually(lambda: club.games("running"))
    assert seats_of(game) == (second.id, first.id)


async def test_a_slow_league_pairs_who_is_offline_and_gives_a_day_to_get_ready(players):
    clock = {"perMove": 86_400}
    club = await Club.open(players, clock=clock, awaySeconds=None)
    stays, leaves = club.entrants
    assert club.league["awaySeconds"] == 86_400
    assert (await stays.call("league.defaults", clock))["awaySeconds"] == 86_400
    await leaves.close()
    await club.until(lambda league: not row_of(league, leaves)["online"])
    row = row_of(await club.call("start"), leaves)
    assert (row["pending"], row["forfeitAt"]) == (1, None)

    await stays.call(uris.game(row["game"], "resign"))
    assert row_of(await club.call_as(stays, "ready"), stays)["forfeitAt"] is None
    (league,) = (await (await players.again(leaves)).call("league.mine"))["leagues"]
    left = datetime.fromisoformat(row_of(league, leaves)["forfeitAt"]) - times.now()
    assert timedelta(hours=23) < left <= timedelta(days=1)


async def test_a_ban_removes_an_entrant_from_waiting_and_running_leagues(players):
    running, waiting = await Club.open(players), await Club.open(players)
    banned, other = running.entrants
    await waiting.call_as(banned, "join")
    game = await other.follow(row_of(await running.call("start"), other)["game"])
    await (await players.service()).call("internal.auth.ban", username=banned.id)

    await waiting.until(lambda league: league["entrants"] == 2)
    league = await running.finished()
    assert (row_of(league, banned)["removed"], row_of(league, other)["points"]) == (True, 2)
    assert (await game.until(lambda state: state["result"]))["result"]["detail"] == "removed"


async def test_each_opening_is_played_from_both_sides(players):
    club = await Club.open(players, kind="connect4", rounds=4, openings=8)
    await club.play()
    await club.call("start")
    await club.finished()
    games = await club.games()
    records = [await club.organiser.call(uris.game(game["id"], "record")) for game in games]
    openings = [record["moves"][:8] for record in records]
    assert openings[0] == openings[1] != openings[2] == openings[3]
    assert seats_of(games[0]) == seats_of(games[1])[::-1] == seats_of(games[2])


async def test_no_record_shows_the_dice_of_a_later_game(players):
    """Neither of the return game, nor of the game that replaces an aborted one."""
    club, service = await Club.open(players, kind="hexammon", openings=2), await players.service()
    await club.call("start")
    seeds = {}

    async def next_game():
        for entrant in club.entrants:
            await club.call_as(entrant, "ready")
        return next((g["id"] for g in await club.games("running") if g["id"] not in seeds), None)

    for ending in ({"reason": "aborted"}, {"reason": "agreement"}, {"reason": "agreement"}):
        game_id = await eventually(next_game)
        await service.call(uris.game(game_id, "end"), **ending)
        seeds[game_id] = (await service.call(uris.game(game_id, "record")))["seed"]
    assert len(set(seeds.values())) == 3


async def test_who_withdraws_loses_the_running_game_and_the_rest(players):
    club = await Club.open(players, 4)
    *others, leaver = club.entrants
    game_id = row_of(await club.call("start"), leaver)["game"]
    row = row_of(await club.call_as(leaver, "withdraw"), leaver)
    assert (row["withdrawn"], row["losses"], row["points"]) == (True, 6, 0)
    result = (await leaver.call(uris.game(game_id, "state")))["result"]
    assert (result["reason"], result["detail"], row["removed"]) == ("abandoned", "withdrawn", False)
    with pytest.raises(Forbidden, match="withdrawn"):
        await club.call_as(leaver, "ready")

    await club.play(*others)
    assert sum(row["points"] for row in (await club.finished())["standings"]) == 12
    assert sum(game["forfeit"] for game in await club.games()) == 5


async def test_who_stays_away_forfeits_and_the_league_finishes(players):
    """Two play the first game and never ask for another. The third has been ready all along."""
    club = await Club.open(players, 3, rounds=1, awaySeconds=0.1)
    league = await club.call("start")
    stays, leaves, _ = sorted(club.entrants, key=lambda e: bool(row_of(league, e)["game"]))
    await leaves.call(uris.game(row_of(league, leaves)["game"], "resign"))
    assert row_of(await club.finished(), stays)["wins"] == 2
    assert [game["forfeit"] for game in await club.games()] == [False, True, True]


async def test_who_leaves_only_if_the_league_is_waiting_keeps_a_place_after_the_start(players):
    club = await Club.open(players, 3)
    early, late, _ = club.entrants
    assert (await club.call_as(early, "withdraw", ifWaiting=True))["entrants"] == 2
    before = row_of(await club.call("start"), late)
    assert row_of(await club.call_as(late, "withdraw", ifWaiting=True), late) == before


async def test_entries_close_at_the_start_except_for_who_returns(players):
    club = await Club.open(players, 3)
    stays, other, leaves = club.entrants
    await club.call_as(stays, "join")
    assert (await club.call_as(leaves, "withdraw"))["entrants"] == 2
    await club.call("remove", user=other.id)
    with pytest.raises(Invalid, match="two entrants"):
        await club.call("start")
    await club.call_as(other, "join")
    await club.call("start")
    with pytest.raises(Forbidden, match="has started"):
        await club.call_as(leaves, "join")
    with pytest.raises(Forbidden, match="not in this league"):
        await club.call_as(leaves, "ready")
    assert (await club.call_as(stays, "join"))["entrants"] == 2


async def test_only_the_creator_an_admin_or_the_secret_runs_a_league(players):
    club, service = await Club.open(players), await players.service()
    stranger, secret = club.entrants[0], club.league["secret"]
    for action, arguments in {
        "start": {},
        "reset": {"version": 1},
        "remove": {"user": stranger.id},
        "award": {"game": 1, "winner": 0},
    }.items():
        with pytest.raises(Forbidden):
            await club.call_as(stranger, action, **arguments)
        for client in (stranger, service):
            with pytest.raises(WrongPassword):
                await club.call_as(client, action, **arguments, secret="guess")
    with pytest.raises(WrongPassword):
        await club.call("check", secret="")
    seen = [
        await club.call_as(stranger, "check", secret=secret),
        await stranger.call("league.find", club.league["number"]),
        await stranger.call("league.list"),
    ]
    assert seen[0]["status"] == "waiting"
    assert not any(word in str(seen) for word in (secret, "argon2", "'seed': '"))

    league = await club.call_as(stranger, "start", secret=secret)
    assert league["status"] == "running"
    admin = await players.account()
    await players.server.run("admin", "promote", (await admin.call("auth.me"))["username"])
    assert (await club.call_as(admin, "reset", version=league["version"]))["status"] == "waiting"


async def test_the_organiser_awards_games_that_are_not_over(players):
    club = await Club.open(players)
    await club.call("start")
    running, pending = await club.games()
    for _ in range(2):
        await club.call("award", game=running["id"], winner=1)
    with pytest.raises(GameOver):
        await club.call("award", game=running["id"], winner=0)
    with pytest.raises(NotFound):
        await club.call("award", game=new_id(), winner=0)
    state = await club.organiser.call(uris.game(running["id"], "state"))
    assert (state["result"]["winner"], state["result"]["detail"]) == (1, "organiser")
    league = await club.call("award", game=pending["number"], winner=None)
    assert league["status"] == "finished"
    assert [row_of(league, entrant)["points"] for entrant in club.entrants] == [0.5, 1.5]


async def test_a_reset_clears_the_table_and_cannot_undo_a_later_start(players):
    club = await Club.open(players)
    version = (await club.call("start"))["version"]
    old = await club.entrants[0].follow((await club.games())[0]["id"])
    await club.call("award", game=2, winner=0)
    league = await club.call("reset", version=version)
    assert (league["status"], league["finished"], league["entrants"]) == ("waiting", 0, 2)
    result = (await old.until(lambda state: state["result"]))["result"]
    assert (result["reason"], result["detail"]) == ("aborted", "reset")

    await club.call("start")
    with pytest.raises(Stale):
        await club.call("reset", version=version)
    assert [game["id"] != old.id for game in await club.games("running")] == [True]


async def test_a_game_that_is_aborted_or_whose_id_is_taken_is_played_under_another(players):
    club, service = await Club.open(players), await players.service()
    await club.call("start")
    planned = [game["id"] for game in await club.games()]
    await players.game(id=planned[1])
    await service.call(uris.game(planned[0], "end"))
    await club.play()
    await club.finished()
    games = await club.games()
    assert not any(game["id"] in planned or game["forfeit"] for game in games)
    assert [game["result"]["reason"] for game in games] == ["rules", "rules"]


async def test_creating_is_safe_to_repeat_and_numbers_are_unique(players):
    creator, other = await players.guests(2)
    terms = {"kind": "othello", "name": "Class", "number": 2**53 - 1, "id": new_id()}
    made = await asyncio.gather(*(creator.call("league.create", **terms) for _ in range(3)))
    assert made[0] == made[1] == made[2]
    with pytest.raises(Taken, match="this id"):
        await other.call("league.create", **terms)
    with pytest.raises(Taken, match="another number"):
        await other.call("league.create", **terms | {"id": new_id()})
    made = await asyncio.gather(*(other.call("league.create", kind="dots") for _ in range(4)))
    assert len({league["number"] for league in made}) == 4
    listed = (await other.call("league.list"))["leagues"]
    assert {league["id"] for league in made} <= {league["id"] for league in listed}


async def test_bad_terms_are_refused_by_name(players):
    client = await players.guest()
    for field, terms in [
        ("kind", {"kind": "shogi"}),
        ("options", {"kind": "hexammon", "options": {"players": 4}}),
        ("rounds", {"rounds": 0}),
        ("openings", {"openings": 41}),
        ("number", {"number": 2**53}),
        ("clock", {"clock": {"perMove": 0}}),
        ("name", {"name": "two\nlines"}),
    ]:
        with pytest.raises(Invalid) as refusal:
            await client.call("league.create", **{"kind": "othello"} | terms)
        assert refusal.value.field == field
    with pytest.raises(NotFound):
        await client.call("league.find", number=NO_SUCH_LEAGUE)
    with pytest.raises(NotFound):
        await client.call("league.nothing.join")


async def test_games_come_in_pages(players):
    club = await Club.open(players, rounds=150)
    await club.call("start")
    await club.call("remove", user=club.entrants[0].id)
    assert (await club.games())[0]["result"]["detail"] == "removed"
    assert len((await club.call("games"))["games"]) == 100
    assert [game["number"] for game in await club.games("over")] == list(range(1, 151))
    with pytest.raises(Invalid):
        await club.call("games", after="-1")
