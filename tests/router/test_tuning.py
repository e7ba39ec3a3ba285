"""The router's short cuts answer as Crossbar's own ways do."""

import asyncio
import json
import os
import sys

import aiohttp
import pytest
from crossbar.router.wildcard import WildcardTrieMatcher
from hypothesis import given, settings
from hypothesis import strategies as st
from pytrie import StringTrie

from hexzones_router.tuning.frames import unmasked
from hexzones_router.tuning.lookups import Prefixes, wildcard_matches
from tests.rig import raw
from tests.rig.players import Players, play_moves
from tests.rig.raw import raw_session

sys.setrecursionlimit(1000)  # Importing Crossbar lifted it, for every test in this process.

seeded = settings(derandomize=True, deadline=None, max_examples=200)
uris = st.lists(st.sampled_from(["a", "b", "ab", ""]), min_size=1, max_size=4).map(".".join)


def client_frame(first_byte, payload):
    mask, size = os.urandom(4), len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
    return bytes([first_byte]) + length + mask + masked


@seeded
@given(st.integers(0, 255), st.binary(min_size=1, max_size=300), st.integers(1, 8))
def test_only_a_whole_plain_frame_takes_the_short_cut(first_byte, payload, cut):
    for first in (first_byte, 0x81, 0x82):
        frame = client_frame(first, payload)
        plain = first == 0x82 or (first == 0x81 and payload.isascii())
        assert unmasked(frame + frame[:cut], 0) == ((payload, len(frame)) if plain else None)
        assert unmasked(frame + frame, len(frame)) == ((payload, 2 * len(frame)) if plain else None)
        assert unmasked(frame + frame[:-cut], len(frame)) is None
        assert unmasked(bytes([first, frame[1] & 0x7F]) + frame[2:], 0) is None


@seeded
@given(st.lists(uris, max_size=20), uris)
def test_lookups_find_what_crossbars_find(toggled, uri):
    trie, wildcards, prefixes = StringTrie(), WildcardTrieMatcher(), Prefixes({})
    for pattern in filter(None, toggled):
        for table in (trie, wildcards, prefixes):
            if pattern in table:
                del table[pattern]
            else:
                table[pattern] = pattern
    assert wildcard_matches(wildcards, uri) == list(wildcards.iter_matches(uri))
    found = list(trie.iter_prefix_values(uri))
    assert list(prefixes.iter_prefix_values(uri)) == found
    if found:
        assert prefixes.longest_prefix_value(uri) == found[-1]
    else:
        with pytest.raises(KeyError):
            prefixes.longest_prefix_value(uri)


async def test_small_messages_are_not_held_back(players, server):
    async with raw_session(server) as session:
        known = await (await players.service()).call("internal.router.session", session.greeting[1])
    assert known["noDelay"] is True


async def test_a_message_may_come_in_pieces_or_with_others(server):
    async with raw_session(server) as session:
        ping = json.dumps([raw.CALL, 1, {}, "net.hexzones.ping"]).encode()
        whole, socket = client_frame(0x81, ping), session.socket._conn.transport
        fragments = [client_frame(0x01, ping[:9]), client_frame(0x80, ping[9:])]
        for pieces in ([whole[:1], whole[1:7], whole[7:]], fragments, [b"".join(fragments)]):
            for piece in pieces:
                socket.write(piece)
                await asyncio.sleep(0.02)
            assert (await session.receive())[:2] == [raw.RESULT, 1]
        socket.write(client_frame(0x81, b"\xff"))
        assert (await session.socket.receive()).type == aiohttp.WSMsgType.CLOSE


async def conversation(server):
    """What a watcher with every kind of subscription is told of two games, without the ids."""
    players = Players(server)
    try:
        watcher = await players.guest()
        public, private = await players.game(), await players.game(private=True)
        async with raw_session(server, watcher.id, watcher.token) as session:
            for match, topic in [
                ("exact", f"game.{public[0].id}.update"),
                ("prefix", f"game.{public[0].id}"),
                ("wildcard", f"game.{public[0].id}."),
                ("prefix", f"game.{private[0].id}"),
            ]:
                await session.ask(raw.SUBSCRIBE, {"match": match}, topic)
            await play_moves(private, "a1")
            await play_moves(public, "b2")
            heard = [(await session.receive())[3:] for _ in range(3)]
            for uri, args, options in [
                (f"game.{public[0].id}.play", ["a1", 1], {}),
                (f"game.{private[0].id}.state", [], {}),
                (f"game.{public[0].id}.history", ["\u0000AA=="], {}),
                (f"game.{public[0].id}.history", [1], {}),
                (f"game.{public[0].id}.history", [1], {"timeout": 30}),
                ("internal.router.online", [], {}),
                ("nothing", [], {}),
            ]:
                heard.append(await session.call(uri, args, **options))
        return json.dumps(heard, sort_keys=True).replace(public[0].id, "ID")
    finally:
        await players.close()


@pytest.mark.parametrize("server", ["server"], ids=["tuned"], indirect=True)
async def test_a_router_without_the_tuning_says_the_same(server, untuned_server):
    told = await conversation(server)
    assert told.count('"move": "b2"') == 3
    assert told == await conversation(untuned_server)
