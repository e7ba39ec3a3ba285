import pytest

from tests.gateways.outside.tictactoe import DRAW, Room, meet, play, winning
from tests.gateways.outside.wire import NOT_OBJECTS, TOO_LARGE, Text
from tests.rig.players import Inbox, eventually, new_id, new_name

ERROR = {"message": Text()}
BLOCKED = (200, {"room": {"blocked": True}})


@pytest.fixture
async def pair(outside):
    return [await outside.tictactoe(), await outside.tictactoe()]


def square(place):
    return f"{'abc'[place[1] - 1]}{place[0]}"


async def test_the_creator_marks_before_the_friend_comes(server, pair):
    ann, bob = pair
    invitation = await ann.enter("/game/new/friend", "<b>Ann</b>", room := Room(), 1)
    assert await ann.get("/player/other") == (200, {"otherPlayer": None})

    await ann.mark(DRAW[0], spelled=str)
    await ann.check()
    assert await ann.post("/game/status", {"coord": [2, 2]}) == (400, {"message": Text("turn")})
    await bob.open(invitation)
    await bob.enter(invitation, "Bob", room, 2)

    assert f'href="{server.url}/game/{invitation.rpartition("/")[2]}"' in bob.page
    assert f'href="{server.url}/"' in ann.page
    assert await ann.get("/player/other") == (200, {"otherPlayer": room.player(2)})
    assert await bob.get("/player/other") == (200, {"otherPlayer": room.player(1)})
    await play(pair, DRAW[1:])
    assert room.progress()["gameOverStatus"]["isDraw"]


async def test_each_line_has_its_case_and_whoever_did_not_move_last_starts_again(pair):
    await meet(*pair)
    room, starters = pair[0].room, []

    for game, places in enumerate([*(winning(n, by_second=n == 2) for n in range(8)), DRAW]):
        starters.append(room.turn)
        for place in places[:-1]:
            await pair[room.turn - 1].mark(place)
        await play(pair, places[-1:])
        assert room.progress()["gameOverStatus"]["winnerCase"] == game % 8
        assert await pair[0].post("/game/status", {"coord": [2, 2]}) == (400, ERROR)
        for client in pair if game % 2 else reversed(pair):
            await client.restart()

    assert starters == [1, 2, 1, 1, 2, 1, 2, 1, 2]
    await play(pair, DRAW[:2])


async def test_the_loser_marks_before_the_winner_has_restarted(pair):
    ann, bob = pair
    await meet(ann, bob)
    await play(pair, winning(0))

    await bob.restart()
    await bob.mark((2, 2))
    await bob.check()
    assert await ann.get("/game/room") == (200, {"room": None})
    await ann.restart()

    assert ann.room.marks == {(2, 2): 2}
    assert await ann.post("/game/restart", {}) == await ann.post("/game/restart", {})
    await play(pair, [(1, 1), (3, 3)])


async def test_a_mark_whose_answer_was_lost_can_be_sent_again(pair):
    """The client polls only after that answer, and the last one is how it learns the result."""
    await meet(*pair)
    room = pair[0].room

    for place in winning(0):
        await (client := pair[room.turn - 1]).mark(place)
        again = await client.post("/game/status", {"coord": place})
        assert again == (200, room.progress() | {"playerNumber": client.number})

    assert await pair[1].post("/game/status", {"coord": place}) == (400, {"message": Text("over")})


async def test_an_invitation_resumes_its_game_and_admits_no_third(outside, pair):
    ann, bob = pair
    invitation = await meet(ann, bob)
    await play(pair, winning(0))
    for client in pair:
        await client.restart()
    await play(pair, DRAW[:3])

    for client, name in zip(pair, ("Ann", "Bob"), strict=True):
        await client.open(invitation)
        await client.enter(invitation, name, client.room, client.number)

    eve = await outside.tictactoe()
    assert await eve.post(invitation, {"name": "Eve"}) == (403, ERROR)
    await play(pair, DRAW[3:])


@pytest.mark.parametrize("places", [[], DRAW[:3], winning(0)])
async def test_joining_a_room_blocks_the_one_left(pair, places):
    ann, bob = pair
    invitation = await meet(ann, bob)
    for place in places:
        await pair[ann.room.turn - 1].mark(place)

    await ann.enter("/game/new/friend", "Annie", Room(), 1)

    if places == winning(0):
        await bob.check()
    assert await bob.get("/game/room") == BLOCKED
    left = (400, {"message": Text("has left")})
    assert await bob.post("/game/status", {"coord": [3, 3]}) == left
    assert await bob.post("/game/restart", {}) == left
    assert await ann.post(invitation, {"name": "Ann"}) == (403, ERROR)
    await ann.mark((1, 1))


async def test_a_game_that_was_left_is_closed_before_its_room_hears_of_the_end(server, pair):
    ann, bob = pair
    invitation = await meet(ann, bob)
    await ann.enter("/game/new/friend", "Ann", Room(), 1)
    database, ended = server.database(), {"_id": invitation.rpartition("/")[2], "status": "over"}
    await eventually(lambda: database.rooms.find_one(ended))
    await database.rooms.update_one(ended, {"$set": {"status": "started"}})

    answer = await ann.post(invitation, {"name": "Ann"})

    await database.rooms.update_one({"_id": ended["_id"]}, {"$set": {"status": "over"}})
    await database.client.close()
    assert answer == (403, ERROR)
    await ann.mark((1, 1))


async def test_a_name_is_measured_without_the_spaces_around_it(outside):
    status, room = await (await outside.tictactoe()).post(
        "/game/new/friend", {"name": "Ann".center(300)}
    )

    assert (status, room["players"][0]["name"]) == (200, "Ann")


async def test_a_room_that_its_creator_left_cannot_be_joined(pair):
    ann, bob = pair
    invitation = await ann.enter("/game/new/friend", "Ann", Room(), 1)
    await ann.enter("/game/new/friend", "Ann", Room(), 1)

    assert await bob.post(invitation, {"name": "Bob"}) == (404, {"message": Text("closed")})


async def test_a_client_plays_and_restarts_against_the_native_api(outside, players):
    old, room, notices = await outside.tictactoe(), Room(), Inbox()
    native = await players.guest(name := new_name())
    await native.notices(notices)
    room_id = (await old.enter("/game/new/friend", "Ann", room, 1)).rpartition("/")[2]

    async def go_on(game, places):
        for place in places:
            if room.turn == 1:
                await old.mark(place)
            else:
                await game.play(square(place), len(room.marks))
                room.mark(place)
                await old.check()
        return (await game.until(lambda state: state["result"]))["result"]["winner"]

    lost = winning(0, by_second=True)
    await old.mark(lost[0])
    await native.call("lobby.join", id=room_id)
    room.names[2] = name
    game = await native.follow(room_id)
    assert game.state["cells"] == {square(lost[0]): {"owner": 0}}
    assert await go_on(game, lost[1:]) == game.seat == 1

    await old.restart()
    await old.mark(DRAW[0])
    await notices.first(type="rematch", game=room_id)
    game = await native.follow((await native.call("lobby.rematch", id=room_id))["game"])
    room.restarting = None
    assert await go_on(game, DRAW[1:]) is None


async def test_a_client_joins_a_native_room_and_learns_of_a_resignation(outside, players):
    old, room = await outside.tictactoe(), Room()
    native = await players.guest(name := new_name())
    room.names[2] = name
    made = await native.call("lobby.create", kind="tictactoe", private=True, seat=1)
    await old.enter(f"/game/new/friend/{made['id']}", "Ann", room, 1)
    await old.mark((2, 2))

    await native.call(f"game.{made['id']}.resign")

    assert await old.get("/game/room") == BLOCKED


async def test_a_banned_player_is_refused(players, pair):
    room_id = (await meet(*pair)).rpartition("/")[2]
    service = await players.service()
    room = await service.call("lobby.get", id=room_id)

    await service.call("internal.auth.ban", room["players"][0]["id"])

    assert await pair[0].post("/game/status", {"coord": [1, 1]}) == (403, {"message": Text("ban")})


async def test_a_post_needs_its_own_cookies_csrf_token(outside, pair):
    ann, bob = pair
    await meet(ann, bob)

    for client, headers in [
        (ann, {}),
        (ann, {"CSRF-Token": bob.token}),
        (ann, {"CSRF-Token": "é"}),
        (outside.browser(), {"CSRF-Token": ann.token}),
    ]:
        for path in ("/game/status", "/game/new", "/game/new/friend", "/game/restart"):
            body = {"coord": [1, 1], "name": "Eve"}
            assert await client.request("POST", path, body, headers) == (403, ERROR)

    await ann.mark((1, 1))


async def test_bad_requests_get_a_message_and_change_nothing(outside, players, pair):
    ann, bob = pair
    invitation = await meet(ann, bob)
    await play(pair, DRAW[:2])
    othello = await (await players.guest()).call("lobby.create", kind="othello", private=True)

    for path in ("/game/new", "/game/new/friend", invitation):
        for name in ("Al", "  Al  ", "x" * 16, 12345, None, {"$ne": ""}):
            assert await ann.post(path, {"name": name}) == (200, ERROR | {"inputNotValid": True})
    for body in NOT_OBJECTS:
        for path in ("/game/new", "/game/status", "/game/restart"):
            assert await ann.post(path, body) == (400, ERROR)
    for coord in (None, "33", [3], [3, 3, 3], [0, 3], [3, 4], ["3", "x"], [True, 3], [[3], 3]):
        assert await ann.post("/game/status", {"coord": coord}) == (400, ERROR), coord
    assert await ann.post("/game/status", {"coord": [1, 1]}) == (400, {"message": Text("taken")})
    assert await bob.post("/game/status", {"coord": [3, 3]}) == (400, {"message": Text("turn")})
    assert await ann.post("/game/restart", {}) == (400, {"message": Text("not over")})
    assert await ann.post("/game/new", TOO_LARGE) == (413, {"message": Text("64 KiB")})
    for room_id in ("nothing", new_id(), othello["id"]):
        assert await ann.post(f"/game/new/friend/{room_id}", {"name": "Ann"}) == (404, ERROR)
        assert await ann.get(f"/game/new/friend/{room_id}") == (404, ERROR)
    for path in ("/game/nothing", "/player"):
        assert await ann.get(path) == (404, ERROR)
    assert await ann.get("/game/status") == (405, ERROR)
    assert await ann.get("/nothing") == (404, ERROR | {"error": Text()})
    for path in ("/game/room", "/player/other"):
        assert await outside.browser().request("GET", path) == (404, {"message": Text("no room")})

    await play(pair, DRAW[2:])
