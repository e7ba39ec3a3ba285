"""Leagues on a server with two replicas of each service, which these tests break."""

import asyncio
import signal

import pytest

from hexzones.protocol import uris
from hexzones.protocol.errors import Taken
from hexzones.service.kit import build_wheel
from hexzones_league import control
from hexzones_league.store import Store
from tests.league.entrants import Club, check_against_games, followers
from tests.rig.players import eventually, play_moves, play_out
from tests.rig.server import module_server

SECRET = "chalk & board"

server = module_server(
    *("--host=127.0.0.1", "--tid=12", "--rrt=3", "--game=connect4", f"--league-secret={SECRET}"),
    services="auth,dispatcher,worker,league",
    apart="league",
    replicas=2,
    workers=1,
)


async def test_two_replicas_play_each_pairing_once_though_results_are_lost(players, server):
    """Both replicas start the league, and both are dead when its first games end."""
    club = await Club.open(players, 6)
    await asyncio.gather(*(club.call("start") for _ in range(6)))
    first = await club.games("running")
    assert len(first) == 3

    assert len(server.kill("league", signal.SIGSTOP)) == 2
    try:
        for game in first:
            await play_out(await followers(club, game))
    finally:
        server.kill("league")
    await club.until(lambda league: league["finished"] == 3)

    await club.play()
    league = await club.finished()
    assert len(await check_against_games(club, league)) == 30


async def test_the_sweep_finds_a_ban_that_no_replica_heard_of_and_ends_a_deletion(players, server):
    """The deletion is cut short after its first write."""
    club, service = await Club.open(players), await players.service()
    doomed, database = await Club.open(players, 4), server.database()
    await doomed.call("start")
    over, running = await doomed.games("running")
    await doomed.call("award", game=over["id"], winner=0)
    store, watcher = Store(database), await doomed.organiser.follow(running["id"])

    async def mark_deleted():
        league = await store.league(doomed.id)
        return await store.replace(league, control.deleted(league).changed(stamp="deleted"))

    async def is_gone():
        return await store.league(doomed.id) is None

    server.kill("league", signal.SIGSTOP)
    try:
        await service.call("internal.auth.ban", username=club.entrants[0].id)
        await eventually(mark_deleted)
    finally:
        server.kill("league")
    (row,) = (await club.until(lambda league: league["entrants"] == 1))["standings"]
    assert row["user"]["id"] == club.entrants[1].id

    await eventually(is_gone)
    assert (await watcher.until(lambda state: state["result"]))["result"]["reason"] == "aborted"
    assert await database["league_games"].find_one({"game": over["id"]}) is None
    await database.client.close()


async def test_a_league_goes_on_with_the_same_table_after_a_restart(players, server):
    """The whole server is killed in the middle of the league that `--tid` made."""
    organiser, *entrants = await players.guests(5)
    club = Club(players, organiser, await organiser.call("league.find", 12), entrants)
    link = f"{server.url}/league/{club.id}#secret=chalk+%26+board"
    assert link in server.output.read_text()
    assert f"pip install {server.url}/kit/{build_wheel().name}\n" in server.output.read_text()
    assert (club.league["kind"], club.league["rounds"]) == ("connect4", 3)
    for entrant in entrants:
        entrant.patience = organiser.patience = 180
        await club.call_as(entrant, "join")
    await club.call("start", secret=SECRET)
    first = await club.games("running")
    for game in first:
        await play_out(await followers(club, game))
    for entrant in entrants:
        await club.call_as(entrant, "ready")

    async def all_playing():
        running = await club.games("running")
        return len(running) == 2 and running

    interrupted = await eventually(all_playing)
    for game in interrupted:
        await play_moves(await followers(club, game), "d", "c")
    before = await club.games("over")

    await server.restart()
    assert "League 12 (connect4) is running: 2 of 18 games over." in server.output.read_text()
    assert link in server.output.read_text()
    assert await club.games("running") == interrupted

    await club.play()
    games = await check_against_games(club, await club.finished())
    assert [game for game in games if game in before] == before
    assert club.started | {game["id"] for game in first} == {game["id"] for game in games}
    for game in interrupted:
        assert (await organiser.call(uris.game(game["id"], "record")))["moves"][:2] == ["d", "c"]
    assert {game["result"]["reason"] for game in games} == {"rules"}


async def test_resuming_keeps_the_secret_and_refuses_other_terms(players):
    service = await players.service()
    first, again = [await service.call("internal.league.ensure", number=13) for _ in range(2)]
    assert (first["id"], first["secret"]) == (again["id"], again["secret"])
    await service.call(uris.league(first["id"], "check"), secret=first["secret"])
    with pytest.raises(Taken, match="--game=othello and --rrt=2"):
        await service.call("internal.league.ensure", number=13, kind="dots")
