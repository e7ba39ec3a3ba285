"""Web Push, from two replicas of each service to a mock on loopback that decrypts it."""

import asyncio

import pytest
from aiohttp import web

from hexzones.client import Client
from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Forbidden, Invalid
from hexzones_dispatcher.push.outbox import SENDERS
from tests.league.entrants import Club
from tests.rig.players import PASSWORD, Inbox, eventually, new_id, new_name, play_moves
from tests.rig.push import PushService
from tests.rig.server import free_port, module_server

KINDS = ["turn", "challenge", "time", "league"]
A_DAY = {"perMove": 86_400}
SLOW_PORT = free_port()
REPLICAS = 2

server = module_server(
    "--no-rate-limits",
    services="auth,dispatcher,worker,league",
    replicas=REPLICAS,
    grace_seconds=0.2,
    push_hosts=f"http://127.0.0.1:{SLOW_PORT},http://127.0.0.1:*",
)


@pytest.fixture
async def service():
    async with PushService() as service:
        yield service


async def subscribe(client, service, kinds=KINDS):
    browser = service.browser()
    await client.call("push.subscribe", **browser.subscription, kinds=kinds)
    return browser


async def leave(players, *clients):
    """Closes the clients, and waits until they count as away."""
    changes = Inbox()
    await (await players.service()).subscribe(uris.PRESENCE, changes)
    for client in clients:
        await client.close()
    for client in clients:
        await changes.first(user=client.id, online=False)


async def tell(players, *clients, cause=None):
    """Nudges users as a service does. Returns the title that their message has."""
    cause = cause or new_id()
    nudge = {"cause": cause, "kinds": KINDS, "title": cause, "body": "", "path": "/", "seconds": 99}
    nudges = [nudge | {"user": client.id} for client in clients]
    await (await players.service()).call("internal.push.tell", nudges)
    return cause


async def all_told(players, client, browser):
    """The titles of the browser's messages, once one that was told after them has come too."""
    await browser.first(title=await tell(players, client, cause=f"Last {new_id()}"))
    return [each["title"] for each in browser.events if not each["title"].startswith("Last")]


async def stored(server, collection, **query):
    database = server.database()
    try:
        return await database[collection].find(query).to_list()
    finally:
        await database.client.close()


async def test_a_player_is_told_of_each_turn_once_and_only_while_away(players, server, service):
    blue, amber = await players.guest("Blue"), await players.guest("<Amber> ♞")
    phone = await subscribe(blue, service)
    laptop = await subscribe(blue, service, ["league"])
    key = (await blue.call("push.state"))["key"]
    games = await players.game(clients=[amber, blue], clock=A_DAY)
    fast = await players.game(clients=[amber, blue], clock={"perMove": 600})
    await play_moves(games, "a1", "b2", "c3", "a2")
    await leave(players, blue)

    await fast[0].play("a1")
    await games[0].play("c2")
    message = await phone.first(kind="turn")
    assert (message["title"], message["path"]) == ("Your turn", f"/game/{games[0].id}")
    assert message["body"] == "Tic-tac-toe against <Amber> ♞. You have about 24 hours to move."
    assert message["key"] == key
    assert 86_000 < int(message["headers"]["TTL"]) <= 86_400

    # The game's next owner finds the same turn due.
    await games[0].call("chat", text="Your move")
    seq = (await games[0].call("state"))["seq"]
    server.kill("worker", alone=False)
    await games[0].until(lambda state: state["seq"] > seq)
    await server.healthy()
    assert await all_told(players, blue, phone) == ["Your turn"]
    assert await all_told(players, blue, laptop) == []


async def test_replicas_that_are_told_the_same_send_it_once(players, service):
    blue = await players.guest()
    browser = await subscribe(blue, service)
    await leave(players, blue)
    await asyncio.gather(*(tell(players, blue, cause="same") for _ in range(6)))
    await browser.first(title="same")
    assert await all_told(players, blue, browser) == ["same"]


async def test_nothing_is_sent_to_a_user_who_is_online(players, server, service):
    blue = await players.guest()
    browser = await subscribe(blue, service)
    await tell(players, blue)

    async def is_claimed():
        (message,) = await stored(server, "push_messages", user=blue.id)
        return "content" not in message

    await eventually(is_claimed)
    await leave(players, blue)
    assert await all_told(players, blue, browser) == []


async def test_a_player_is_warned_when_their_time_runs_short(players, service):
    blue, amber = await players.guests(2)
    browser = await subscribe(blue, service, ["time"])
    # The warning is at a fifth of the hour, which is a second away.
    room = await blue.call("lobby.create", "tictactoe", clock={"initial": 721, "increment": 3600})
    await leave(players, blue)
    await amber.call("lobby.join", room["id"])
    message = await browser.first(kind="time")
    assert message["title"] == "Your time is running out"
    assert message["body"].endswith("You have about 12 minutes to move.")
    assert await all_told(players, blue, browser) == [message["title"]]


async def test_a_challenge_is_told_to_one_who_is_away_or_leaves_as_it_comes(players, service):
    blue, amber = await players.guest(), await players.guest("Amber")
    browser = await subscribe(blue, service)
    await amber.call("lobby.challenge", blue.id, "othello", clock=A_DAY)
    await leave(players, blue)
    await browser.first(kind="challenge", body="Amber challenges you to Othello.")
    room = await amber.call("lobby.challenge", blue.id, "tictactoe")
    await browser.first(kind="challenge", path=f"/game/{room['id']}")
    assert await all_told(players, blue, browser) == ["You have a challenge"] * 2


@pytest.mark.parametrize(
    ("clock", "title", "page"),
    [
        ({"perMove": 600}, "Round 1 has started", "/league/"),
        (A_DAY, "Your league game has started", "/game/"),
    ],
)
async def test_a_leagues_round_is_told_to_its_absent_entrants(players, service, clock, title, page):
    club = await Club.open(players, format="swiss", rounds=1, clock=clock)
    browsers = [await subscribe(entrant, service, ["league"]) for entrant in club.entrants]
    await leave(players, *club.entrants)
    await club.call("start")
    for entrant, browser in zip(club.entrants, browsers, strict=True):
        assert (await browser.first(kind="league"))["path"].startswith(page)
        assert await all_told(players, entrant, browser) == [title]


async def test_a_logout_ends_that_browsers_subscription_and_a_ban_all(players, server, service):
    name = new_name()
    phone = await players.account(name)
    laptop = players.keep(await Client.login(server.url, name, PASSWORD))
    kept, ended = await subscribe(phone, service), await subscribe(laptop, service)
    await laptop.call("auth.logout")
    await leave(players, phone)
    await kept.first(title=await tell(players, phone))
    left = await stored(server, "push_subscriptions", user=phone.id)
    assert [each["endpoint"] for each in left] == [kept.endpoint]

    await (await players.service()).call("internal.auth.ban", name)
    await tell(players, phone)
    await has_no_subscription(server, phone)
    assert (kept.posts, ended.posts) == (1, 0)


async def test_a_deleted_users_subscriptions_go_too(players, server, service):
    blue = await players.account()
    await subscribe(blue, service)
    await blue.call("auth.delete", PASSWORD)
    await has_no_subscription(server, blue)


async def has_no_subscription(server, client):
    async def is_gone():
        return not await stored(server, "push_subscriptions", user=client.id)

    await eventually(is_gone)


async def test_a_browser_serves_one_user_and_a_user_has_few_browsers(players, service):
    blue, amber = await players.guests(2)
    browsers = [await subscribe(blue, service) for _ in range(limits.PUSH_SUBSCRIPTIONS + 1)]
    await amber.call("push.unsubscribe", browsers[1].endpoint)
    for _ in range(2):
        taken = await amber.call("push.subscribe", **browsers[2].subscription, kinds=["time"])
        left = await blue.call("push.unsubscribe", browsers[3].endpoint)
    assert taken["subscriptions"] == [{"endpoint": browsers[2].endpoint, "kinds": ["time"]}]
    endpoints = {each["endpoint"] for each in left["subscriptions"]}
    assert endpoints == {browser.endpoint for browser in (browsers[1], *browsers[4:])}


async def test_a_subscription_that_cannot_be_used_is_refused_and_not_stored(players, service):
    blue, browser = await players.guest(), service.browser()
    good = browser.subscription | {"kinds": KINDS}
    for bad in (
        {"endpoint": browser.endpoint.replace("127.0.0.1", "localhost")},
        {"endpoint": browser.endpoint.replace("//", "//user@")},
        {"endpoint": browser.endpoint + "a" * limits.PUSH_ENDPOINT},
        {"keys": good["keys"] | {"p256dh": "B" * 87}},
        {"keys": good["keys"] | {"auth": "short"}},
        {"kinds": []},
    ):
        with pytest.raises(Invalid) as refusal:
            await blue.call("push.subscribe", **good | bad)
        assert {refusal.value.field} == bad.keys()
    with pytest.raises(Forbidden):
        await (await players.partner()).call("push.subscribe", **good)
    assert ((await blue.call("push.state"))["subscriptions"], browser.posts) == ([], 0)


async def test_a_services_answer_decides_what_follows_but_never_where(players, server, service):
    blue, elsewhere = await players.guest(), service.browser()
    gone, busy, moved = [await subscribe(blue, service) for _ in range(3)]

    async def redirect(request):
        raise web.HTTPTemporaryRedirect(elsewhere.endpoint)

    gone.answers, busy.answers, moved.answers = [410], [503], [redirect]
    await leave(players, blue)
    await busy.first(title=await tell(players, blue))
    assert [each.posts for each in (gone, busy, moved, elsewhere)] == [1, 2, 1, 0]
    left = await stored(server, "push_subscriptions", user=blue.id)
    assert {each["endpoint"] for each in left} == {busy.endpoint, moved.endpoint}


async def test_a_service_that_never_answers_holds_up_no_other_and_no_game(players, service):
    *unlucky, blue = await players.guests(4)
    async with PushService(SLOW_PORT) as slow:
        stuck = [await subscribe(client, slow) for client in unlucky for _ in range(10)]
        for each in stuck:
            each.answers = [slow.never_answer]
        browser = await subscribe(blue, service)
        await leave(players, *unlucky, blue)
        await tell(players, *unlucky)
        await eventually(lambda: sum(each.posts for each in stuck) >= SENDERS)

        await browser.first(title=await tell(players, blue))
        await play_moves(await players.game(), "a1")
        assert sum(each.posts for each in stuck) <= SENDERS * REPLICAS < len(stuck)
