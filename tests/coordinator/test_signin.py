import pytest

from tests.coordinator.hall import names_in
from tests.league.entrants import NO_SUCH_LEAGUE


async def test_a_player_is_welcomed_with_no_argument_and_an_admin_with_the_game(hall):
    club = await hall.league("dots")
    player = await hall.player(club, "Two Words", tournament_id=f"{club.league['number']}")
    assert player.heard["ok_signin"] == [()]
    assert (await hall.admin(club)).heard["ok_signin"] == [({"game": "dotsAndBoxes"},)]
    assert await player.sign_in(club, "Two Words") is None
    assert names_in(await club.call("state")) == ["Two Words"]


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"tournament_id": NO_SUCH_LEAGUE}, 404, "no league number"),
        ({"tournament_id": 0}, 404, "no league number"),
        ({"tournament_id": "twelve"}, 400, "tournament_id"),
        ({"tournament_id": {"$ne": 0}}, 400, "tournament_id"),
        ({"tournament_id": True}, 400, "tournament_id"),
        ({"user_name": " "}, 400, "user_name"),
        ({"user_name": "x" * 65}, 400, "user_name"),
        ({"user_name": {"$ne": ""}}, 400, "user_name"),
        ({"user_name": "lone \ud800"}, 400, "user_name"),
        ({"user_role": "referee"}, 400, "user_role"),
        ({"user_role": "admin"}, 403, "secret"),
        ({"user_role": "admin", "user_password": "guess"}, 403, "secret"),
    ],
)
async def test_a_bad_signin_is_told_its_cause_and_the_connection_can_try_again(
    hall, fields, status, cause
):
    club, socket = await hall.league(), await hall.socket()
    refusal = await socket.sign_in(club, "Amber", **fields)
    assert refusal["status"] == status
    assert cause in refusal["message"]
    assert await socket.sign_in(club, "Blue") is None
    assert names_in(await club.call("state")) == ["Blue"]


async def test_a_league_of_a_game_that_the_protocol_lacks_is_refused(hall):
    refusal = await (await hall.socket()).sign_in(await hall.league("hexzones"), "Amber")
    assert refusal["status"] == 400
    assert "hexzones" in refusal["message"]


async def test_a_new_name_is_refused_after_the_start(hall):
    club, *_ = await hall.duel()
    assert (await (await hall.socket()).sign_in(club, "Late"))["status"] == 400


async def test_a_name_in_use_cannot_be_taken(hall):
    club = await hall.league()
    await club.call_as(await hall.players.guest("Native"), "join")
    await hall.player(club, "Amber")
    other = await hall.socket()
    for name in ("Amber", "AMBER", "Am\u200bber", "Native"):
        assert (await other.sign_in(club, name))["status"] == 409
    assert names_in(await club.call("state")) == ["Amber", "Native"]


async def test_a_name_needs_its_password_and_cannot_be_given_one_after_the_start(hall):
    club = await hall.league(rounds=1)
    gone = [await hall.player(club, "Amber", user_password=1234), await hall.player(club, "Blue")]
    await club.call("start")
    gone.append(await hall.socket())
    for socket in gone[:2]:
        await socket.io.disconnect()
    for password in (None, "", "4321"):
        assert (await gone[2].sign_in(club, "Amber", user_password=password))["status"] == 403
    assert await gone[2].sign_in(club, "Blue", user_password="mine now") is None
    await gone[2].io.disconnect()
    await hall.player(club, "Amber", user_password="1234")
    await hall.player(club, "Blue")


async def test_a_bot_that_disconnects_before_the_start_is_dropped_and_may_return(hall):
    club = await hall.league()
    await (await hall.player(club, "Amber")).io.disconnect()
    await club.until(lambda league: not league["standings"])
    await hall.player(club, "Amber")
    assert names_in(await club.call("state")) == ["Amber"]


async def test_a_connection_that_signs_in_again_gives_up_its_first_name(hall):
    club = await hall.league()
    socket = await hall.player(club, "Amber")
    assert await socket.sign_in(club, "Blue") is None
    assert names_in(await club.call("state")) == ["Blue"]
