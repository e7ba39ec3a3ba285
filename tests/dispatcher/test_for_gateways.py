import pytest

from hexzones.protocol.errors import (
    Forbidden,
    Invalid,
    MoveRefused,
    NotYourTurn,
    Stale,
    WrongPassword,
)
from tests.rig.players import Inbox


async def finished_game(players):
    clients = await players.guests(2)
    game, _ = await players.game("connect4", clients)
    await game.call("resign")
    return game.id, *clients


async def test_a_premove_is_checked_and_is_played_at_the_start(players):
    (first, second), service = await players.guests(2), await players.service()
    room = await first.call("lobby.create", kind="othello", private=True)

    def premove(client, move):
        return service.call("internal.lobby.premove", room["id"], move, asUser=client.id)

    with pytest.raises(MoveRefused):
        await premove(first, "a1")
    with pytest.raises(NotYourTurn):
        await premove(second, "f5")
    assert await premove(first, "f5") == await premove(first, "f5")
    with pytest.raises(NotYourTurn):
        await premove(first, "d3")
    await second.call("lobby.join", id=room["id"])

    assert (await second.call(f"game.{room['id']}.record"))["moves"] == ["f5"]
    with pytest.raises(Stale):
        await premove(first, "f5")


async def test_only_a_service_says_who_starts_a_rematch(players):
    (game_id, first, second), service = await finished_game(players), await players.service()
    with pytest.raises(Forbidden):
        await first.call("lobby.rematch", id=game_id, first=first.id)
    with pytest.raises(Invalid):
        await service.call("lobby.rematch", id=game_id, first="nobody", asUser=first.id)

    await second.call("lobby.rematch", id=game_id)
    rematch = await service.call("lobby.rematch", id=game_id, first=first.id, asUser=first.id)

    seated = (await first.call("lobby.get", id=rematch["game"]))["players"]
    assert [user["id"] for user in seated] == [first.id, second.id]


async def test_leaving_takes_back_a_rematch_and_its_premove(players):
    (game_id, first, second), service = await finished_game(players), await players.service()
    await second.call("lobby.rematch", id=game_id)
    await service.call("internal.lobby.premove", game_id, "d", asUser=second.id)

    await second.call("lobby.leave", id=game_id)

    assert await first.call("lobby.rematch", id=game_id) == {"game": None}
    rematch = await second.call("lobby.rematch", id=game_id)
    assert (await first.call(f"game.{rematch['game']}.state"))["ply"] == 0


async def test_a_password_is_checked_without_taking_a_seat(players):
    (owner, other), service = await players.guests(2), await players.service()
    room = await owner.call("lobby.create", kind="othello", password="sesame")

    with pytest.raises(WrongPassword):
        await service.call("internal.lobby.unlock", room["id"], "wrong", asUser=other.id)
    await service.call("internal.lobby.unlock", room["id"], "sesame", asUser=other.id)

    assert await owner.call("lobby.get", id=room["id"]) == room


async def test_quick_match_pairs_equal_options_however_they_are_spelled(players):
    (first, odd, second), notices = await players.guests(3), Inbox()
    await first.notices(notices)

    await first.call("lobby.seek", kind="othello", options={"size": 4})
    await odd.call("lobby.seek", kind="othello", options={"size": 10})
    await second.call("lobby.seek", kind="othello", options={"passes": True, "size": 4})
    await odd.call("lobby.unseek")

    room = await first.call("lobby.get", id=(await notices.first(type="start"))["game"])
    assert {user["id"] for user in room["players"]} == {first.id, second.id}
    assert room["options"] == {"size": 4, "passes": True}


async def test_a_detailed_history_has_what_came_before_each_move_and_who_is_next(players):
    game, _ = await players.game("hexammon", options={"steps": 2})
    before = [game.state, await game.play("replenish 1.8")]
    await game.play("replenish 1.8")

    moves = (await game.call("history", detailed=True))["moves"]

    assert [move["before"]["info"] for move in moves] == [state["info"] for state in before]
    assert [move["turn"] for move in moves] == [0, 1]
