"""Two routers under `hexzones serve`, with clients at each."""

import asyncio
import os
import random
import signal
import sys
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect
from prometheus_client.parser import text_string_to_metric_families

from hexzones.client import Link
from hexzones.protocol.errors import Forbidden, NotFound, Unauthorized
from tests.browser.conftest import chromium as chromium
from tests.browser.crowd import Crowd
from tests.rig.cluster import Balancer, Cluster
from tests.rig.players import Inbox, Players, eventually, play_moves, play_out
from tests.rig.server import CORE

GRACE = 2


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {
        "HEXZONES_SERVICES": "auth,dispatcher,worker,bots,gateway",
        "HEXZONES_GRACE_SECONDS": GRACE,
    }
    server = Cluster(tmp_path_factory.mktemp("cluster"), "--no-rate-limits", env=env)
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
async def sides(server):
    """A `Players` for each router."""
    sides = [Players(door) for door in server.routers]
    yield sides
    for side in sides:
        await side.close()


async def across(sides, kind="tictactoe", seats=2, **room):
    """A game whose players take turns at being on each router, and those players."""
    clients = [await sides[seat % 2].guest() for seat in range(seats)]
    return await sides[0].game(kind, clients, **room), clients


async def is_refused(client):
    await asyncio.wait_for(client.ended(), 60)
    return isinstance(client.failure, Unauthorized)


async def test_players_at_different_routers_play_and_hear_each_update_once(sides):
    games, clients = await across(sides)
    heard = [Inbox(), Inbox(), Inbox()]
    for link, inbox in zip([*clients, await sides[0].service()], heard, strict=True):
        await link.subscribe(f"game.{games[0].id}.update", inbox)
    first = games[0].state["seq"]
    await play_moves(games, "a1", "b1", "a2", "b2", "a3")
    for inbox in heard:
        last = await inbox.first(status="over")
        assert [update["seq"] for update in inbox.events] == [*range(first + 1, last["seq"] + 1)]
    assert clients[0].session.router != clients[1].session.router


async def test_a_game_has_the_same_owner_at_every_router(sides):
    made = await asyncio.gather(*(across(sides) for _ in range(6)))
    ids = [games[0].id for games, _ in made]
    assert await (await sides[0].service()).call_each("internal.router.unowned", ids) == [[], []]
    for end in await asyncio.gather(*(play_out(games) for games, _ in made)):
        assert end["seq"] == end["ply"] + 1, "a second owner would have added an event"


async def test_the_computer_plays_a_client_of_either_router(sides):
    for side in sides:
        games = await side.game(clients=[await side.guest()], computer="easy")
        assert (await play_out(games))["result"]


async def test_a_private_game_is_kept_from_strangers_at_both_routers(sides):
    games, _ = await across(sides, password="open sesame")
    overheard, marks = Inbox(), []
    for side in sides:
        stranger = await side.guest()
        await stranger.listen("game.", "prefix", lambda topic, event: overheard(topic))
        with pytest.raises((Forbidden, NotFound)):
            await stranger.call(f"game.{games[0].id}.state")
        marks.append(stranger)
    await play_moves(games, "a1", "b1")
    for stranger in marks:
        await stranger.call("ping")  # Whatever was sent to it has now arrived.
    assert not [topic for topic in overheard.events if games[0].id in topic]


async def test_a_hand_of_cards_reaches_only_its_seat_at_either_router(sides):
    games, clients = await across(sides, "hearts", seats=4, options={"deals": 1})
    listeners = [*clients, await sides[0].guest(), await sides[1].guest()]
    heard = [Inbox() for _ in listeners]
    for link, inbox in zip(listeners, heard, strict=True):
        await link.listen(f"game.{games[0].id}.", "prefix", lambda _, event, to=inbox: to(event))
    await play_out(games)
    for viewer, inbox in zip([0, 1, 2, 3, None, None], heard, strict=True):
        await inbox.first(status="over")
        during = [update for update in inbox.events if update["status"] != "over"]
        assert len(during) > 52
        assert {update["viewer"] for update in during} == {viewer}


async def test_a_logout_ends_that_login_at_both_routers(sides):
    for here, there in (sides, sides[::-1]):
        user = await here.guest()
        elsewhere = await there.again(user)
        await user.call("auth.logout")
        assert await is_refused(elsewhere)
        assert await is_refused(user)


async def test_a_ban_ends_a_users_connections_at_both_routers(sides):
    user = await sides[0].account()
    elsewhere = await sides[1].again(user)
    await (await sides[0].service()).call("internal.auth.ban", username=user.id)
    assert await is_refused(user)
    assert await is_refused(elsewhere)


async def test_a_player_is_online_until_they_have_left_every_router(sides):
    games, (ann, bob) = await across(sides)
    elsewhere = await sides[1].again(ann)
    await ann.close()
    service = await sides[0].service()

    async def is_only_at_one():
        rolls = await service.call_each("internal.router.online")
        return sum(ann.id in roll["users"] for roll in rolls) == 1

    await eventually(is_only_at_one)
    assert (await bob.call(f"game.{games[1].id}.state"))["status"] == "running"
    await elsewhere.close()
    await games[1].until(lambda state: state["status"] == "paused")


async def test_hexammon_is_served_at_both_routers_and_each_update_is_told_once(sides):
    games, clients = await across(sides, "hexammon", options={"rows": 4, "columns": 4})
    prefix, links, heard = f"net.hexammon.game.{games[0].id}.", [], [Inbox(), Inbox()]
    for side, client, inbox in zip(sides, clients, heard, strict=True):
        link = Link(side.server.url, client.identity, realm="hexammon")
        links.append(side.keep(await link.connect()))
        await link.subscribe(prefix + "update", inbox)
    answers, turns = [], set()
    while len(turns) < 2:
        turn = games[0].state["turn"]
        state = await games[turn].until(lambda state: state["ply"] == len(answers))
        action, *arguments = state["legal"][0].split()
        answers.append(await links[turn].call(prefix + action, *arguments))
        await games[0].until(lambda state: state["ply"] == len(answers))
        turns.add(turn)
    for inbox in heard:
        await eventually(lambda inbox=inbox: answers[-1] in inbox.events)
        assert inbox.events == answers


async def test_either_router_reports_the_metrics_of_both_and_of_each_service_once(server):
    for door in server.routers:
        families = {
            f.name: f for f in text_string_to_metric_families((await door.get("/metrics"))[1])
        }
        assert (
            len({sample.labels["replica"] for sample in families["hexzones_connections"].samples})
            == 2
        )
        assert len(families["hexzones_games"].samples) == 2
    status = (await server.run("status")).stdout
    assert status.count(" router ") == 2


async def test_a_router_that_returns_learns_of_a_lease_that_was_taken_without_it(server, sides):
    partner = await sides[0].partner()
    user = (await partner.call("auth.ensure", externalId="1", username="Ann"))["user"]["id"]
    killed = server.kill_router(1)
    await partner.call("presence.set", users=[user], seconds=300)
    await server.whole(without=killed)
    service = await sides[0].service()

    async def both_know():
        rolls = await service.call_each("internal.router.online")
        return [user in roll["users"] for roll in rolls] == [True, True]

    await eventually(both_know)


async def test_every_process_is_restarted_in_turn_while_games_go_on(server):
    async with AsyncExitStack() as stack:
        sides = []
        for doors in (server.routers, server.routers[::-1]):
            sides.append(Players(await stack.enter_async_context(Balancer(*doors))))
            stack.push_async_callback(sides[-1].close)
        tables = [
            (await across(sides, "othello", clock=clock))[0]
            for clock in (None, None, {"initial": 600}, {"initial": 600})
        ]
        rng, played = random.Random(1), [[] for _ in tables]

        async def two_moves(games, moves):
            for _ in range(2):
                turn = (await games[0].until(lambda state: state["ply"] == len(moves)))["turn"]
                while True:
                    state = await games[turn].until(
                        lambda state: state["ply"] == len(moves) and state["status"] == "running"
                    )
                    move = rng.choice(state["legal"])
                    if await games[turn].play_if_current(move, state["ply"]):
                        break
                moves.append(move)

        faults = [("router", 0, signal.SIGKILL), ("router", 1, signal.SIGKILL)]
        faults += [(name, 0, signal.SIGTERM) for name in ("router", "worker", "auth", "mongod")]
        for name, index, signum in faults:
            os.kill(pid := server.pids(name)[index], signum)
            async with asyncio.timeout(120):
                await asyncio.gather(*map(two_moves, tables, played))
                await server.whole(without=pid)
                await asyncio.gather(*map(two_moves, tables, played))
        for games, moves in zip(tables, played, strict=True):
            assert [move["move"] for move in (await games[1].call("history"))["moves"]] == moves


@pytest.mark.asyncio(loop_scope="session")
async def test_a_browser_plays_on_at_the_other_router_while_its_own_is_away(server, chromium):
    async with Balancer(*server.routers) as door, Crowd(chromium, server.routers[1].url) as crowd:
        blue, amber, game_id = await crowd.duel("tictactoe", url=door.url, clock={"initial": 600})
        game = await amber.follow(game_id)
        await blue.cell("a1").click()
        await game.until(lambda state: state["ply"] == 1)

        os.kill(launcher := server.process.pid, signal.SIGSTOP)  # It would bring the router back.
        try:
            killed = server.kill_router(0)
            await game.play("b2")
            await blue.shows({"a1": {"owner": 0}, "b2": {"owner": 1}})
            await blue.cell("a2").click()
            await game.until(lambda state: state["ply"] == 3)
            await expect(blue.pieces).to_have_count(3)
            assert (await server.routers[0].get("/up"))[0] is None
        finally:
            os.kill(launcher, signal.SIGCONT)
        await server.whole(without=killed)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux spreads a shared port.")
async def test_routers_share_one_port(own_server):
    server = await own_server("--routers=2", "--small", "--no-rate-limits", env=CORE)
    players, by_router = Players(server), {}
    try:
        while len(by_router) < 2:
            client = await players.guest()
            by_router[client.session.router] = client
        assert (await play_out(await players.game(clients=list(by_router.values()))))["result"]
    finally:
        await players.close()
