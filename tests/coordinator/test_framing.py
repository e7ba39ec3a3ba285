"""The parsers that are the gateway's own, on seeded input."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hexzones_gateway.coordinator import framing
from hexzones_gateway.coordinator.boards import notation
from hexzones_gateway.coordinator.engine3 import Session

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)

ascii_packets = st.lists(st.text(st.characters(codec="ascii"), min_size=1, max_size=120))
fragments = st.sampled_from(
    [b"\0", b"\1", b"\2", b"\xff", b":", b"1", b"2", b"42", b"-", b"9" * 9, "é🎲".encode(), b"\xf0"]
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4
)


@seeded
@given(ascii_packets, st.booleans())
def test_what_is_encoded_is_decoded(packets, binary):
    assert framing.decode(framing.encode(packets, binary=binary)) == packets


@seeded
@given(st.binary() | st.lists(fragments).map(b"".join))
def test_any_bytes_are_packets_or_a_bad_payload(body):
    with suppress(framing.BadPayload):
        assert sum(map(len, framing.decode(body))) <= len(body)


@seeded
@given(ascii_packets, st.booleans(), st.data())
def test_a_payload_that_is_cut_short_yields_no_part_of_a_packet(packets, binary, data):
    body = framing.encode(packets, binary=binary)
    with suppress(framing.BadPayload):
        found = framing.decode(body[: data.draw(st.integers(0, len(body)))])
        assert found == packets[: len(found)]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("4:4é🎲1:2".encode(), id="socket.io 2"),
        pytest.param(("7:" + "4é🎲".encode().decode("latin-1") + "1:2").encode(), id="socket.io 1"),
        pytest.param(b"\0\7\xff" + "4é🎲".encode() + b"\1\2\xff\4\xfe\0\1\xff2", id="binary"),
    ],
)
def test_each_client_counts_the_length_of_text_in_its_own_way(body):
    assert framing.decode(body) == ["4é🎲", "2"]


@seeded
@given(st.lists(st.sampled_from([*'0123456-/,[]"é²\ud800', "42", '["play"', "[" * 2000])))
async def test_any_packet_leaves_a_session_with_answers_that_can_be_sent(parts):
    class Listener:
        def receive(self, event, arguments):
            assert isinstance(event, str)

        def closed(self):
            pass

    session = Session("", lambda _: Listener(), 60, lambda: None)
    for prefix in ("", "4", "42", "40/"):
        session.receive(prefix + "".join(parts))
    answers = await session.outgoing()
    session.close()
    assert framing.decode(framing.encode(answers, binary=False)) == answers


@seeded
@given(st.sampled_from(["othello", "connect4", "dots"]), json_values)
def test_any_movement_is_one_of_the_games_moves_or_none(kind, movement):
    written = notation(kind, {})
    assert written.move(movement) in (None, *written.movements)
