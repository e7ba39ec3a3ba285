"""Kills and freezes real processes. The server has two of every service."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import asynccontextmanager

import pytest

from hexzones.protocol.errors import CallError, Unavailable
from tests.rig.players import Inbox, eventually, new_id, play_moves, play_out
from tests.rig.server import module_server

server = module_server(
    "--no-rate-limits", replicas=2, apart="auth,dispatcher", database_seconds=10, grace_seconds=1
)


@pytest.fixture(autouse=True)
async def whole_server(server):
    await server.healthy()


@asynccontextmanager
async def writes_held(server):
    database = server.database()
    await database.client.admin.command("fsync", lock=True)
    try:
        yield
    finally:
        await database.client.admin.command("fsyncUnlock")
        await database.client.close()


class Witness:
    """Plays Othello games, and notes every move that any player is shown."""

    def __init__(self, players):
        self._players = players
        self.seen = set()

    async def start(self, count):
        self.games = await asyncio.gather(*(self._open() for _ in range(count)))
        self._playing = asyncio.gather(*(play_out(g, n) for n, g in enumerate(self.games)))
        await self.more_moves(5 * count)

    async def more_moves(self, count):
        wanted = len(self.seen) + count
        await eventually(lambda: len(self.seen) >= wanted or self._playing.done())

    async def check(self):
        assert {end["result"]["reason"] for end in await self._playing} == {"rules"}
        stored = [
            (game.id, move["ply"], move["move"])
            for game, _ in self.games
            for move in (await game.call("history"))["moves"]
        ]
        assert self.seen <= set(stored)
        assert len(stored) == sum(game.state["ply"] for game, _ in self.games)

    async def _open(self):
        clients = await self._players.guests(2)
        games = await self._players.game("othello", clients)

        def note(update):
            if update["type"] == "move":
                self.seen.add((games[0].id, update["ply"], update["move"]))

        for client in clients:
            client.patience = 200
            await client.subscribe(f"game.{games[0].id}.update", note)
        return games


async def test_two_moves_during_a_slow_write_make_one_and_nobody_sees_it_early(players, server):
    x, o = await players.game()
    async with writes_held(server):
        both = asyncio.gather(
            *(x.call("play", move=move, ply=0) for move in ("a1", "b2")), return_exceptions=True
        )
        await asyncio.sleep(0)
        for _ in range(20):
            assert (await x.call("state"))["ply"] == o.state["ply"] == 0
        assert not both.done()
    assert sorted(type(answer).__name__ for answer in await both) == ["Stale", "dict"]
    assert len((await o.call("history"))["moves"]) == 1


async def test_twenty_clients_race_for_the_last_seat_through_two_dispatchers(players):
    host, *crowd = await players.guests(21)
    room = await host.call("lobby.create", kind="othello")
    answers = await asyncio.gather(
        *(client.call("lobby.join", room["id"]) for client in crowd), return_exceptions=True
    )
    assert Counter(type(answer).__name__ for answer in answers) == {"dict": 1, "Full": 19}


async def test_a_join_that_races_a_leave_leaves_a_room_that_works(players):
    host, guest, third = await players.guests(3)
    for _ in range(20):
        room = (await host.call("lobby.create", kind="tictactoe"))["id"]
        race = guest.call("lobby.join", room), host.call("lobby.leave", room)
        answers = await asyncio.gather(*race, return_exceptions=True)
        assert sum(isinstance(answer, CallError) for answer in answers) == 1
        if (await third.call("lobby.get", room))["status"] != "closed":
            assert len((await third.call_once(f"game.{room}.state"))["players"]) == 2


async def test_a_full_room_starts_although_its_dispatcher_died(players, server):
    host, guest, notices, database = *await players.guests(2), Inbox(), server.database()
    await host.notices(notices)
    room = (await host.call("lobby.create", kind="tictactoe"))["id"]
    with server.frozen("worker"):
        joining = asyncio.create_task(guest.call_once("lobby.join", room))
        await eventually(lambda: database.rooms.find_one({"_id": room, "status": "starting"}))
        server.kill("dispatcher")
        with pytest.raises(Unavailable):
            await joining
    await database.client.close()
    await notices.first(type="start", game=room)
    assert (await play_out([await host.follow(room), await guest.follow(room)]))["result"]


async def test_tokens_outlive_the_auth_service(players, server):
    user = await players.account()
    server.kill("auth")
    assert (await (await players.again(user)).call("auth.me"))["id"] == user.id


async def test_a_timed_game_that_everyone_left_ends_after_its_worker_died(players, server):
    clients, service, results = await players.guests(2), await players.service(), Inbox()
    await service.subscribe("games.over", results)
    games = await players.game(clients=clients, clock={"perMove": 3})
    await play_moves(games, "a1", "b2")
    await asyncio.gather(*(client.close() for client in clients))
    server.kill("worker")
    result = (await results.first(id=games[0].id))["result"]
    assert (result["winner"], result["reason"]) == (1, "timeout")


async def test_a_frozen_worker_is_replaced_and_shows_nothing_when_it_thaws(players, server):
    witness, service, departures = Witness(players), await players.service(), Inbox()
    await service.subscribe("internal.service_left", departures)
    await witness.start(10)
    pid = server.pids("worker")[0]
    os.kill(pid, signal.SIGSTOP)
    try:
        await departures.first(service="worker")
        await witness.more_moves(10)
    finally:
        os.kill(pid, signal.SIGCONT)
    await witness.check()


async def test_an_owner_whose_seq_is_taken_shows_nothing_and_starts_afresh(players, server):
    """The fence, with the other owner's move put into the log by hand."""
    (x, o), database = await players.game(), server.database()
    last = await database.events.find_one({"_id": f"{x.id}:{x.state['seq']:08}"})
    rival = {"_id": f"{x.id}:{x.state['seq'] + 1:08}", "type": "move", "seat": 0, "move": "c3"}
    await database.events.insert_one(rival | {"v": last["v"], "at": last["at"]})
    await database.client.close()
    assert await x.play_if_current("a1", 0) is None
    assert set((await o.until(lambda state: state["ply"] == 1))["cells"]) == {"c3"}


async def test_fifty_games_lose_nothing_to_a_killed_worker_and_a_killed_server(players, server):
    """A partner's lease comes through too."""
    partner, untimed = await players.partner(), new_id()
    users = [(await partner.call("auth.ensure", n, "Member"))["user"]["id"] for n in "ab"]
    await partner.call("presence.set", users, 3600)
    await partner.call("lobby.start", untimed, "tictactoe", users)
    witness = Witness(players)
    await witness.start(50)
    os.kill(server.pids("worker")[0], signal.SIGKILL)
    await witness.more_moves(250)
    assert not all(game.state["result"] for game, _ in witness.games)
    await server.restart(signal.SIGKILL)
    await witness.check()
    assert (await play_out([await partner.follow(untimed, as_user=u) for u in users]))["result"]
