import pytest

from hexzones.protocol.errors import Forbidden
from tests.rig.players import Inbox, play_out
from tests.rig.server import tuned_and_untuned

server = tuned_and_untuned()


@pytest.mark.parametrize("secrecy", [{"private": True}, {"password": "sesame"}])
async def test_a_stranger_learns_nothing_of_a_hidden_game(players, secrecy):
    *clients, stranger = await players.guests(3)
    heard, own = [], Inbox()
    for pattern, match in (
        ("", "prefix"),
        ("game..update", "wildcard"),
        ("user..notice", "wildcard"),
        (f"user.{clients[0].id}.notice", "exact"),
        ("games.over", "exact"),
    ):
        await stranger.listen(pattern, match, lambda topic, event: heard.append((topic, event)))
    await stranger.notices(own)

    games = await players.game(clients=clients, **secrecy)
    game_id = games[0].id
    read = [await stranger.call("lobby.list", status=status) for status in ("waiting", "started")]
    await games[0].call("chat", text="between us")
    await play_out(games)
    read += [await stranger.call("games.of", clients[0].id), await stranger.call("lobby.mine")]
    for procedure in ("state", "history", "record"):
        with pytest.raises(Forbidden):
            await stranger.call(f"game.{game_id}.{procedure}")
    for procedure in ("lobby.get", "lobby.leave"):
        with pytest.raises(Forbidden):
            await stranger.call(procedure, game_id)
    assert game_id not in str(read)

    # Once this later event has come, the earlier ones would have too.
    await stranger.call("lobby.create", kind="dots", private=True)
    await own.first(type="room")
    about_it = {
        t for t, event in heard if any(i in f"{t}{event}" for i in (game_id, clients[0].id))
    }
    assert about_it == (set() if "private" in secrecy else {"net.hexzones.lobby.update"})
    assert not [topic for topic, _ in heard if "internal" in topic]
    for secret in ("argon2", "sesame", "between us", clients[0].token):
        assert secret not in str([heard, read])
