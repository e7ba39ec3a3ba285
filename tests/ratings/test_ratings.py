"""Ratings, on a server with two league replicas."""

import asyncio
import os
import signal
from functools import reduce
from uuid import uuid4

import pytest

from hexzones.protocol import times
from hexzones.protocol.errors import NotFound
from hexzones_league.ratings.skill import Skill, after_game
from hexzones_league.ratings.store import Store
from tests.rig.players import eventually, new_id, play_moves
from tests.rig.server import module_server

server = module_server(
    services="auth,dispatcher,worker,league", apart="league", replicas=2, workers=1
)


async def rating(client, kind, games):
    """The client's rating, once it counts at least that many games."""

    async def probe():
        ratings = (await client.call("ratings.of", user=client.id))["ratings"]
        return next((r for r in ratings if r["kind"] == kind and r["games"] >= games), None)

    return await eventually(probe)


async def under_way(players, winner, loser, kind, rated=True, moves=2):
    """The loser's side of a game."""
    games = await players.game(kind, [winner, loser], rated=rated)
    for _ in range(moves):
        await play_moves(games, games[0].state["legal"][0])
    return games[1]


async def beat(players, winner, loser, kind, **terms):
    losing = await under_way(players, winner, loser, kind, **terms)
    await losing.call("resign")
    return losing.id


async def test_a_rated_game_moves_both_ratings_of_its_kind_alone(players):
    winner, loser = await players.account(), await players.account()
    game_id = await beat(players, winner, loser, "dots")
    won, lost = await rating(winner, "dots", 1), await rating(loser, "dots", 1)
    assert won["rating"] - 1500 == 1500 - lost["rating"] > 0
    assert (won["provisional"], won["before"]) == (True, 1500)
    assert [(point["game"], point["rating"]) for point in won["history"]] == [
        (game_id, won["rating"])
    ]
    top = (await loser.call("ratings.top", kind="dots"))["ratings"]
    assert [(row["user"]["id"], row["rating"]) for row in top] == [
        (winner.id, won["rating"]),
        (loser.id, lost["rating"]),
    ]
    assert await loser.call("ratings.top", kind="hexzones") == {"ratings": []}
    assert {"dots", "hexzones"} & set((await loser.call("ratings.kinds"))["kinds"]) == {"dots"}

    service = await players.service()
    await service.call("internal.auth.ban", username=top[0]["user"]["username"])

    async def only_the_loser():
        return (await loser.call("ratings.top", kind="dots"))["ratings"] == top[1:]

    await eventually(only_the_loser)


async def test_casual_aborted_abandoned_and_barely_begun_games_do_not_count(players):
    winner, loser = await players.account(), await players.account()
    service = await players.service()
    await beat(players, winner, loser, "othello", rated=False)
    for reason in ("aborted", "abandoned"):
        game = await under_way(players, winner, loser, "othello")
        await service.call(f"game.{game.id}.end", reason=reason)
    for moves in (0, 1):
        await beat(players, winner, loser, "othello", moves=moves)
    counted = await beat(players, winner, loser, "othello")
    history = (await rating(winner, "othello", 1))["history"]
    assert [point["game"] for point in history] == [counted]


async def test_a_guest_has_no_ratings_and_an_unknown_user_is_not_found(players):
    guest = await players.guest("Blue")
    user = {"id": guest.id, "username": "Blue", "guest": True}
    assert await guest.call("ratings.of", user=guest.id) == {"user": user, "ratings": []}
    with pytest.raises(NotFound):
        await guest.call("ratings.of", user="nobody")


def test_a_game_of_four_is_rated_by_places_and_a_draw_favours_the_weaker():
    ratings = [skill.rating for skill in after_game([Skill()] * 4, [3, 1, 4, 2])]
    assert ratings[1] > ratings[3] > ratings[0] > ratings[2]
    strong, weak = after_game([Skill(mu=30), Skill(mu=20)], [1, 1])
    assert 30 > strong.mu > weak.mu > 20


def test_no_opponent_gives_more_than_half_of_the_games_that_settle_a_rating():
    skill = reduce(Skill.having_met, [["second account"]] * 50 + [["other"]] * 4, Skill())
    assert skill.provisional
    assert not skill.having_met(["other"]).provisional
    assert not reduce(Skill.having_met, [["a", "b", "c"]] * 10, Skill()).provisional


async def test_ratings_stored_without_opponents_are_ranked_by_whom_they_played(server):
    database, kind = server.database(), uuid4().hex
    store = Store(database)
    try:
        for users in [("farmer", "sheep")] * 12 + [("fair", "a"), ("fair", "b")] * 5:
            skills = after_game(await store.skills(kind, users), [1, 2])
            await store.count_game(
                new_id(), kind, times.now(), dict(zip(users, skills, strict=True))
            )
        as_before = [{"$unset": "opponents"}, {"$set": {"provisional": {"$lt": ["$games", 10]}}}]
        await database["ratings"].update_many({"kind": kind}, as_before)
        before = {row["user"]: row["mu"] for row in await store.top(kind)}
        await store.recall_opponents()
        top = await store.top(kind)
    finally:
        await database.client.close()
    assert [row["user"] for row in top if not row["provisional"]] == [top[0]["user"]] == ["fair"]
    assert {row["user"]: row["mu"] for row in top} == before


async def test_a_game_half_counted_by_a_replica_that_died_is_built_on(server, monkeypatch):
    database, users = server.database(), [uuid4().hex, uuid4().hex]
    store, first, second = Store(database), new_id(), new_id()

    async def count(game_id):
        skills = after_game(await store.skills("hex", users), [1, 2])
        by_user = dict(zip(users, skills, strict=True))
        return await store.count_game(game_id, "hex", times.now(), by_user)

    try:
        with monkeypatch.context() as death:
            death.setattr(store, "_follow", lambda _: asyncio.sleep(0))
            await count(first)
        assert [await count(game) for game in (second, second, first)] == [False, True, True]
        (stored,) = await store.of(users[0])
    finally:
        await database.client.close()
    assert [point["game"] for point in stored["history"]] == [first, second]


async def test_ten_games_that_end_together_count_once_each_across_a_crash(players, server):
    """One replica is killed as the games end, the other before the last three do."""
    winner, *losers = [await players.account() for _ in range(3)]
    games = [await under_way(players, winner, losers[n % 2], "tictactoe") for n in range(10)]
    first, second = server.pids("league")
    ending = [asyncio.create_task(game.call("resign")) for game in games[:7]]
    await asyncio.wait(ending, return_when=asyncio.FIRST_COMPLETED)
    os.kill(first, signal.SIGKILL)
    await asyncio.gather(*ending)
    os.kill(second, signal.SIGKILL)
    await asyncio.gather(*(game.call("resign") for game in games[7:]))

    won = await rating(winner, "tictactoe", 10)
    assert sorted(point["game"] for point in won["history"]) == sorted(game.id for game in games)
    assert (won["games"], won["provisional"]) == (10, False)
    loser_of = {game.id: losers[number % 2].id for number, game in enumerate(games)}
    skills = {client.id: Skill() for client in (winner, *losers)}
    for point in won["history"]:
        loser = loser_of[point["game"]]
        skills[winner.id], skills[loser] = after_game([skills[winner.id], skills[loser]], [1, 2])
        assert point["rating"] == skills[winner.id].rating
    for loser in losers:
        lost = await rating(loser, "tictactoe", 5)
        assert (lost["games"], lost["rating"]) == (5, skills[loser.id].rating)
