"""Every release opens every checked-in dump whole. Their files never change."""

import asyncio
import json
from pathlib import Path

import pytest

from hexzones.cli.admin.backup_file import Reader, Writer
from hexzones.client import Client
from hexzones.protocol.league_requests import CreateLeague
from hexzones.service.backups import declared_collections
from hexzones.service.calls import parse
from hexzones.service.formats import FORMAT
from hexzones_league.creation import request_digest
from tests.league.entrants import UNHURRIED
from tests.rig.players import PASSWORD, Players, play_moves
from tests.rig.server import Server
from tests.stored import gateway_clients, leagues_in_play, members, moderated, together
from tests.stored.make_dump import ACCOUNTS, KINDS

NO_SWEEPING = {"HEXZONES_ROOM_IDLE_SECONDS": 10**10}
LIVE = {"seq", "online", "clock", "claimAt", "ready", "available", "botPort", "forfeitAt"}
"""Fields that move on when a server starts."""
MID_PLAY = Path(__file__).with_name("format-1-league")
"""The first release wrote this backup too, with `leagues_in_play.leave` for a round robin."""


def differences(then, now, path=""):
    """Fields may have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - LIVE:
            yield from differences(then[key], now.get(key, "missing"), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif then != now and (then, now) != ("running", "paused"):
        yield f"{path}: {then!r} is now {now!r}"


def documents_of(folder):
    with (folder / "dump.jsonl").open("rb") as file:
        return list(Reader(file, folder.name).documents())


def leagues_of(folder):
    held = json.loads((folder / "leagues.json").read_text())
    for league in held:
        del league["state"]["version"]  # It rises as entrants go and come.
    return held


def join_mid_play(folder, path):
    """Writes both backups of format 1 as one, to spare a server. Returns the league's number,
    which has to change, since both have a league 1."""
    number, both = 99, {}
    for name, document in documents_of(MID_PLAY):
        both[name, document["_id"]] = document | ({"number": number} if name == "leagues" else {})
    both |= {(name, document["_id"]): document for name, document in documents_of(folder)}
    with path.open("wb") as file:
        writer = Writer(file, 1)
        for (name, _), document in both.items():
            writer.add(name, document)
        writer.finish()
    return number


async def check_turns(client):
    """The list of turns has each stored game that is in play, as its State has it."""
    rooms = (await client.call("lobby.mine"))["rooms"]
    rows = {row["id"]: row for row in (await client.call("games.turns"))["games"]}
    assert rows.keys() == {room["id"] for room in rooms if room["status"] == "started"} != set()
    for game_id, row in rows.items():
        state = await client.call(f"game.{game_id}.state")
        assert row["movers"] == state["movers"]
        assert row["yourTurn"] == (state["players"][state["turn"]]["id"] == client.id)
        assert (row["timeLeft"] is None) == (state["clock"] is None)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
async def test_a_dump_gives_the_answers_it_gave_and_its_games_go_on(version, tmp_path):
    folder = Path(__file__).with_name(f"format-{version}")
    variables = {"HEXZONES_SERVICES": "auth,dispatcher,worker,league,gateway", **NO_SWEEPING}
    server = Server(tmp_path, "--workers=1", env=variables | gateway_clients.SETTINGS)
    players, kinds = Players(server), []
    dump, leagues = folder / "dump.jsonl", leagues_of(folder if version > 1 else MID_PLAY)
    if version == 1:
        dump = tmp_path / "both.jsonl"
        leagues[0]["state"]["number"] = join_mid_play(folder, dump)
    await server.run("admin", "restore", dump)
    try:
        await asyncio.to_thread(server.start)
        clients = [players.keep(await Client.login(server.url, n, PASSWORD)) for n in ACCOUNTS]
        for entry in json.loads((folder / "answers.json").read_text()):
            (procedure, *arguments), then = entry["call"], entry["answer"]
            now = await clients[0].call(procedure, *arguments)
            assert list(differences(then, now, procedure)) == []
            if procedure.startswith("game.") and procedure.endswith(".state"):
                kinds.append((now["kind"], now["status"] == "over"))
        assert set(kinds) >= {(kind, over) for kind in KINDS for over in (False, True)}

        await check_turns(clients[0])
        for room in (await clients[0].call("lobby.mine"))["rooms"]:
            await clients[1].call("lobby.join", room["id"], "sesame")
            games = [await client.follow(room["id"]) for client in clients]
            state = await games[0].until(lambda state: state["status"] == "running")
            await play_moves(games, state["legal"][0])
            assert games[1].state["ply"] == state["ply"] + 1
        await gateway_clients.come_back(players, json.loads((folder / "gateways.json").read_text()))
        await leagues_in_play.come_back(players, leagues, differences)
        assert [line for line in server.logs() if line["level"] == "error"] == []
        if version == 1:
            await together.meet(server, clients, ACCOUNTS, games[0])
        await members.change_password(players, clients[0])
        await members.upgrade_guest(players)
        await moderated.moderate(players, documents_of(folder), clients)
    finally:
        await players.close()
        server.stop()


def test_a_league_that_format_1_made_is_known_by_a_repeat_of_its_call():
    (league,) = (document for name, document in documents_of(MID_PLAY) if name == "leagues")
    creator = league["creator"]["id"]
    call = {"kind": "connect4", "openings": 1, "id": league["_id"], **UNHURRIED}
    same, other = (parse(CreateLeague, [], call | more) for more in ({}, {"rated": True}))
    assert request_digest(creator, same) == league["request"] != request_digest(creator, other)


def test_the_newest_dump_holds_the_gateways_collections():
    lines = (Path(__file__).with_name(f"format-{FORMAT}") / "dump.jsonl").read_bytes().splitlines()
    saved = {json.loads(line)[0] for line in lines[1:-1]}
    assert gateway_clients.COLLECTIONS <= saved <= {"meta", *declared_collections()}
