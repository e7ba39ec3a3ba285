"""What a connection that has not signed in may watch, and what stays closed to it."""

import pytest

from hexzones.protocol import api
from tests.rig import raw
from tests.rig.players import Inbox, play_moves, play_out
from tests.rig.raw import raw_session

REFUSALS = ("forbidden", "not_authorized")
OPEN = {
    *("ping", "catalog", "games.appearance", "auth.register", "auth.login", "auth.guest"),
    *("auth.link", "auth.reset", "auth.authorize", "auth.callback"),
    *("game.*.state", "game.*.history", "game.*.record", "game.*.export"),
    *("league.*.state", "league.*.games", "league.find"),
}


async def subscribe(session, topic, match="exact"):
    """True, or the last part of the error's URI."""
    answer = await session.ask(raw.SUBSCRIBE, {"match": match}, topic)
    return answer[0] == raw.SUBSCRIBED or answer[4].rpartition(".")[2]


async def test_a_public_game_is_followed_to_its_end_without_signing_in(players):
    games, visitor = await players.game(), await players.anonymous()
    watched = await visitor.follow(games[0].id)
    end = await play_out(games)
    await watched.until(lambda state: state["status"] == "over")
    assert watched.state["cells"] == end["cells"]
    for procedure in ("history", "record"):
        assert await watched.call(procedure) == await games[0].call(procedure)


async def test_a_league_is_found_and_followed_without_signing_in(players):
    entrant, visitor, updates = await players.guest(), await players.anonymous(), Inbox()
    created = await entrant.call("league.create", kind="dots")
    league = f"league.{(await visitor.call('league.find', created['number']))['id']}"
    await visitor.subscribe(f"{league}.update", updates)
    await entrant.call(f"{league}.join")
    await updates.first(entrants=1)
    state = await visitor.call(f"{league}.state")
    assert [row["user"]["id"] for row in state["standings"]] == [entrant.id]
    assert created["secret"] not in str([state, updates.events])
    assert (await visitor.call(f"{league}.games"))["games"] == []


async def test_every_other_procedure_and_topic_needs_a_login(players, server):
    game, _ = await players.game()
    async with raw_session(server) as session:
        for name in [*api.PROCEDURES.keys() - OPEN, "game.*.end", "game.*.wake", "game.*.state.x"]:
            assert await session.call(name.replace("*", game.id)) in REFUSALS, name
        for name in [*api.TOPICS.keys() - {"game.*.update", "league.*.update"}, "game.*.other"]:
            assert await subscribe(session, name.replace("*", game.id)) in REFUSALS, name
        for kind in (raw.REGISTER, raw.PUBLISH):
            options = {"acknowledge": True} if kind == raw.PUBLISH else {}
            answer = await session.ask(kind, options, f"game.{game.id}.update")
            assert answer[4] == "wamp.error.not_authorized"


@pytest.mark.parametrize("secrecy", [{"private": True}, {"password": "sesame"}])
@pytest.mark.parametrize("poses_as", ["player", "service"])
async def test_a_hidden_game_stays_closed_whatever_authid_or_match_is_asked_for(
    players, server, secrecy, poses_as
):
    clients, public = await players.guests(2), await players.game()
    hidden = await players.game(clients=clients, **secrecy)
    authid, game = clients[0].id if poses_as == "player" else "service", f"game.{hidden[0].id}"
    async with raw_session(server) as session:
        await session.send(6, {}, "wamp.close.normal")
        await session.receive()
        hello = {"roles": {"caller": {}, "subscriber": {}}, "authmethods": ["anonymous"]}
        await session.send(raw.HELLO, "hexzones", hello | {"authid": authid, "authrole": poses_as})
        welcome = (await session.receive())[2]
        assert (welcome["authid"], welcome["authrole"]) == ("anonymous-127.0.0.1", "anonymous")

        claim = [{"session": 1, "authid": authid, "authrole": poses_as}]
        for uri in (f"{game}.state", f"{game}.history", f"{game}.record"):
            assert await session.call(uri) == "forbidden"
            assert await session.call(uri, forward_for=claim) == "forbidden"
            assert await session.call(uri, [], {"asUser": clients[0].id}) == "forbidden"
        for match in ("prefix", "wildcard"):
            for topic in ("", "game.", "game..update", ".", "..", f"{game}.", f"{game}.update"):
                answer = await subscribe(session, topic, match)
                assert answer in (*REFUSALS, "invalid_uri"), (topic, match)

        assert await subscribe(session, f"{game}.update") is True
        assert await subscribe(session, f"game.{public[0].id}.update") is True
        await hidden[0].call("chat", text="between us")
        await play_moves(hidden, "a1")
        await play_moves(public, "b2")
        assert (await session.receive())[4][0]["move"] == "b2"
