import pytest

from hexzones.protocol.errors import Forbidden, Paused, Taken
from tests.rig.players import Inbox, new_id, new_name, play_out


async def users_of(partner, count=2):
    made = [await partner.call("auth.ensure", f"id {n}", f"Member {n}") for n in range(count)]
    return [answer["user"]["id"] for answer in made]


async def test_a_partner_seats_its_users_plays_for_them_and_alone_learns_the_result(players):
    partner, rival, results, overheard = (
        await players.partner(),
        await players.partner(),
        Inbox(),
        Inbox(),
    )
    await partner.subscribe("games.over", results)
    await rival.subscribe("games.over", overheard)
    users, game_id = await users_of(partner), new_id()
    assert await users_of(partner) == users != await users_of(rival)
    for _ in range(2):
        room = await partner.call("lobby.start", game_id, "tictactoe", users, private=True)
        assert room["status"] == "started"
    with pytest.raises(Taken):
        await partner.call("lobby.start", game_id, "othello", users)
    games = [await partner.follow(game_id, as_user=user) for user in users]
    with pytest.raises(Paused):
        await games[0].play("a1")

    await partner.call("presence.set", users, 600)
    end = await play_out(games)
    result = await results.first(id=game_id)
    assert result["result"] == end["result"]
    finished = await partner.call("games.finished")
    assert finished["games"] == [result]
    assert (await partner.call("games.finished", finished["resume"]))["games"] in ([], [result])
    assert (await rival.call("games.finished"))["games"] == overheard.events == []


async def test_a_partner_has_no_power_over_other_users(players):
    partner, rival, player = await players.partner(), await players.partner(), await players.guest()
    (own,) = await users_of(partner, 1)
    for other in (player.id, *await users_of(rival, 1), "nobody"):
        for procedure, arguments in (
            ("auth.me", {"asUser": other}),
            ("presence.set", {"users": [other], "seconds": 5}),
            ("lobby.start", {"id": new_id(), "kind": "dots", "players": [own, other]}),
        ):
            with pytest.raises(Forbidden):
                await partner.call(procedure, **arguments)


async def test_a_partners_name_collides_with_no_account(players):
    name = new_name()
    account = await players.account(name)
    answer = await (await players.partner()).call("auth.ensure", "1", name)
    assert answer["user"]["id"] != account.id


@pytest.mark.parametrize(
    "procedure", ["auth.ensure", "lobby.start", "presence.set", "games.finished", "games.create"]
)
async def test_a_player_may_not_call_what_partners_and_services_do(players, procedure):
    with pytest.raises(Forbidden):
        await (await players.guest()).call(procedure)
