import asyncio
import json
from contextlib import suppress
from pathlib import Path

import pytest

from hexzones.client import Link
from hexzones.protocol.errors import (
    Forbidden,
    GameOver,
    Invalid,
    MoveRefused,
    NotFound,
    NotYourTurn,
    Unavailable,
)
from tests.rig import raw
from tests.rig.players import Inbox, eventually, new_id, new_name
from tests.rig.raw import raw_session

SCRIPT = Path(__file__).parent / "outside" / "hexammon.mjs"
CREATE = "net.hexammon.games.create"
ONE_STEP = {"rows": 4, "columns": 4, "steps": 1}


async def run_script(server, **setup):
    process = await asyncio.create_subprocess_exec(
        "node",
        SCRIPT,
        json.dumps({"url": server.ws_url, **setup}),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(), 180)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, errors.decode()
    return json.loads(output)


def uri(game, action):
    return f"net.hexammon.game.{game.id}.{action}"


def player(game, seat):
    user = game.state["players"][seat]
    return {"uuid": user["id"], "nickname": user["username"]}


@pytest.fixture
def in_realm(server, players):
    async def join(client):
        link = Link(server.url, client.identity, realm="hexammon")
        return players.keep(await link.connect())

    return join


@pytest.mark.parametrize("shape", ["hex", "square"])
async def test_autobahn_clients_play_a_whole_game_that_a_partner_made(server, players, shape):
    partner = await players.partner()
    made = [await partner.call("auth.ensure", externalId=n, username=n) for n in ("Ann", "Bob")]
    seated = [
        {"uuid": one["user"]["id"], "nickname": one["user"]["username"], "ticket": one["token"]}
        for one in made
    ]
    creator = {"authid": partner.id, "ticket": partner.token}

    seen = await run_script(server, shape=shape, players=seated, creator=creator)

    used = {action.split()[0] for action in seen["actions"]}
    assert used == {"assault", "attack", "build", "move", "replenish", "takeoff"}
    record = await partner.call(f"game.{seen['uuid']}.record")
    assert record["moves"] == seen["actions"]
    assert (record["result"]["winner"], record["result"]["reason"]) == (0, "rules")


async def test_an_autobahn_client_plays_against_the_native_api(server, players):
    clients = await players.guests(2)
    theirs, ours = await players.game("hexammon", clients, options={"rows": 4, "columns": 4})

    async def defend():
        paces = {"4.2": "4.3", "4.3": "4.4", "4.4": "4.3"}
        async for state in ours.turns():
            own = {name: cell["units"] for name, cell in state["cells"].items() if cell["owner"]}
            if scout := next((name for name in paces if name in own), None):
                await ours.play(f"move {scout} {paces[scout]} 1")
            else:
                await ours.play("replenish 4.1" if own["4.1"] < 3 else "move 4.1 4.2 1")

    seated = [player(theirs, 0) | {"ticket": clients[0].token}, player(theirs, 1)]
    seen, _ = await asyncio.gather(
        run_script(server, shape="hex", players=seated, uuid=ours.id), defend()
    )

    assert (await ours.call("record"))["moves"] == seen["actions"]
    assert ours.state["result"]["winner"] == 0


async def test_a_resignation_is_published_with_the_last_action_played(players, in_realm):
    clients = await players.guests(4)
    games = await players.game("hexammon", clients, options=ONE_STEP | {"players": 4})
    old, updates = await in_realm(clients[0]), Inbox()
    await old.subscribe(uri(games[0], "update"), updates)
    played = await old.call(uri(games[0], "replenish"), "1.4")

    def step(seat):
        return {"player": player(games[0], seat), "stepNumber": 1, "stepsInMove": 1}

    await games[1].call("resign")
    await updates.first(nextAction=step(2))
    await games[3].call("resign")
    await games[2].call("resign")
    await updates.first(state="over")

    assert played["nextAction"] == step(1)
    assert updates.events == [
        played,
        played | {"nextAction": step(2)},
        played | {"state": "over", "nextAction": None},
    ]
    with pytest.raises(GameOver):
        await old.call(uri(games[0], "replenish"), "1.4")


async def test_a_timeout_before_any_action_is_published_without_one(players, in_realm):
    clients, game_id = await players.guests(2), new_id()
    old, updates = await in_realm(clients[1]), Inbox()
    await old.subscribe(f"net.hexammon.game.{game_id}.update", updates)

    await (await players.service()).call(
        "lobby.start",
        id=game_id,
        kind="hexammon",
        players=[client.id for client in clients],
        clock={"perMove": 0.2},
        staging={"chargeFirstMove": True},
    )

    over = {"move": 1, "state": "over", "lastAction": None, "nextAction": None}
    assert await updates.first() == over


async def test_actions_sent_without_waiting_are_each_played(players, in_realm):
    clients = await players.guests(2)
    game, _ = await players.game("hexammon", clients, options=ONE_STEP | {"steps": 4})
    old = await in_realm(clients[0])

    states = await asyncio.gather(*(old.call(uri(game, "replenish"), "1.4") for _ in range(4)))

    actions = [state["lastAction"] for state in states]
    assert [action["stepNumber"] for action in actions] == [1, 2, 3, 4]
    assert [action["boardDiff"]["1.4"]["army"]["units"] for action in actions] == [2, 3, 4, 5]


async def test_bad_calls_get_named_errors_and_change_nothing(players, in_realm):
    clients = await players.guests(3)
    game, _ = await players.game("hexammon", clients[:2], options=ONE_STEP)
    other_kind, _ = await players.game("othello", clients[:2])
    first, second, stranger = [await in_realm(client) for client in clients]

    for link, procedure, args, error in [
        (first, uri(game, "replenish"), [], Invalid),
        (first, uri(game, "replenish"), [1.4], Invalid),
        (first, uri(game, "replenish"), [{"$ne": ""}], Invalid),
        (first, uri(game, "replenish"), ["1.4", "1.4"], Invalid),
        (first, uri(game, "attack"), ["1.4 1.3", ""], Invalid),
        (first, uri(game, "move"), ["1.4", "1.3", "1"], Invalid),
        (first, uri(game, "move"), ["1.4", "1.3", True], Invalid),
        (first, uri(game, "resign"), [], Invalid),
        (first, "net.hexammon.games.destroy", [], Invalid),
        (first, uri(game, "move"), ["1.4", "1.3", 1], MoveRefused),
        (first, uri(game, "replenish"), ["9.9"], MoveRefused),
        (first, uri(other_kind, "replenish"), ["1.4"], NotFound),
        (first, f"net.hexammon.game.{new_id()}.replenish", ["1.4"], NotFound),
        (second, uri(game, "replenish"), ["4.1"], NotYourTurn),
        (stranger, uri(game, "replenish"), ["1.4"], Forbidden),
        (first, CREATE, [[player(game, 0), player(game, 1)], "hex", 4, 4], Forbidden),
    ]:
        with pytest.raises(error):
            await link.call_once(procedure, *args)

    assert (await game.call("state"))["ply"] == 0


async def test_a_partner_creates_and_plays_only_for_its_own_users(players, in_realm):
    partner, outsider = await players.partner(), await players.guest()
    made = [await partner.call("auth.ensure", externalId=n, username=n) for n in ("Ann", "Bob")]
    own = [{"uuid": one["user"]["id"]} for one in made]
    await partner.call("presence.set", users=[one["uuid"] for one in own], seconds=60)
    old = await in_realm(partner)

    for args, error in [
        ([[own[0], {"uuid": outsider.id}], "hex", 4, 4], Forbidden),
        ([[own[0], own[0]], "hex", 4, 4], Invalid),
        ([own[:1], "hex", 4, 4], Invalid),
        ([own, "round", 4, 4], Invalid),
        ([own, "hex", 2, 400], Invalid),
        (["Ann", "hex", 4, 4], Invalid),
    ]:
        with pytest.raises(error):
            await old.call_once(CREATE, *args)
    game = await old.call(CREATE, own, "square", 3, 5)
    replenish = f"net.hexammon.game.{game['uuid']}.replenish"

    assert list(game["board"])[-1] == "3.5"
    with pytest.raises(Forbidden):
        await old.call_once(replenish, "1.5", asUser=outsider.id)
    played = await old.call(replenish, "1.5", asUser=own[0]["uuid"])
    assert played["lastAction"]["player"] == own[0] | {"nickname": "Ann"}


@pytest.mark.parametrize("hidden", [{"private": True}, {"password": "sesame"}])
async def test_a_stranger_hears_nothing_of_a_hidden_game(players, in_realm, hidden):
    """In the realm `hexammon`."""
    clients = await players.guests(3)
    secret, _ = await players.game("hexammon", clients[:2], options=ONE_STEP, **hidden)
    public, _ = await players.game("hexammon", clients[:2], options=ONE_STEP)
    seated, stranger = await in_realm(clients[0]), await in_realm(clients[2])
    updates, overheard = Inbox(), []
    await seated.subscribe(uri(secret, "update"), updates)
    for pattern, match in [
        (uri(secret, "update"), "exact"),
        ("net.hexammon.", "prefix"),
        ("net.hexammon.game..update", "wildcard"),
    ]:
        await stranger.listen(pattern, match, lambda topic, _: overheard.append(topic))

    await secret.play("replenish 1.4")
    await updates.first()
    await public.play("replenish 1.4")
    await eventually(lambda: overheard.count(uri(public, "update")) == 2)

    assert uri(secret, "update") not in overheard


async def test_nobody_poses_as_anyone_else_in_this_realm(server, players):
    """In the realm `hexammon`."""
    victim, other, forger = await players.guests(3)
    game, _ = await players.game("hexammon", [victim, other], options=ONE_STEP)
    replenish, pair = f"game.{game.id}.replenish", [player(game, 0), player(game, 1)]

    def claim(authid, role):
        return [{"session": 1, "authid": authid, "authrole": role}]

    async with raw_session(server, forger.id, forger.token, realm="hexammon") as session:
        as_victim, as_service = claim(victim.id, "player"), claim("service", "service")
        assert await session.call(replenish, ["1.4"], forward_for=as_victim) == "forbidden"
        assert await session.call(replenish, ["1.4"], {"asUser": victim.id}) == "forbidden"
        created = await session.call("games.create", [pair, "hex", 4, 4], forward_for=as_service)
        assert created == "forbidden"
        assert await session.call(replenish, [2**70]) == "invalid"
        assert await session.call(replenish, ["\ud800"]) == "invalid"
        for kind, options in [(raw.REGISTER, {}), (raw.PUBLISH, {"acknowledge": True})]:
            answer = await session.ask(kind, options, f"game.{game.id}.update")
            assert answer[4] == "wamp.error.not_authorized"
        await session.send(raw.CALL, 99, {}, "wamp.session.list")
        assert (await session.receive())[4] == "wamp.error.not_authorized"

    assert (await game.call("state"))["ply"] == 0


async def test_the_realm_takes_only_good_tickets_and_messages_within_the_limit(server, players):
    client = await players.guest()
    async with raw_session(server, realm="hexammon") as anonymous:
        for kind, options in [(raw.CALL, {}), (raw.SUBSCRIBE, {"match": "prefix"})]:
            assert (await anonymous.ask(kind, options, "game"))[4] == "wamp.error.not_authorized"

    for credentials in [(client.id, new_name()), ("service", client.token)]:
        async with raw_session(server, *credentials, realm="hexammon") as session:
            assert session.greeting[0] == raw.ABORT

    async with raw_session(server, client.id, client.token, realm="hexammon") as session:
        assert await session.ask(raw.CALL, {}, "games.create", ["x" * 70_000]) is None

    async with raw_session(server, client.id, client.token, realm="hexammon") as session:
        assert session.greeting[0] == raw.WELCOME
        with suppress(Unavailable):  # The logout ends this connection too, answered or not.
            await client.call_once("auth.logout")
        assert await session.receive() is None
