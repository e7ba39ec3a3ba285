"""Slow games on a phone: the list, the next game, notifications and installing."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit_phone
from tests.browser.tab import PHONE
from tests.rig.players import eventually
from tests.rig.push import PushService
from tests.rig.reverse_proxy import ReverseProxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

# A real subscription would be made at Google's service. This one is the mock's, and it lasts
# through reloads as a real one does.
SUBSCRIBES_AT_THE_MOCK = """subscription => {
    const held = () => localStorage.mockKey ? {
        ...subscription,
        options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.mockKey)).buffer },
        toJSON: () => subscription,
        unsubscribe: async () => delete localStorage.mockKey,
    } : null;
    PushManager.prototype.getSubscription = async () => held();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.mockKey = JSON.stringify([...applicationServerKey]);
        return held();
    };
    // A headless shell shows no notifications, and so denies them.
    Object.defineProperty(Notification, "permission", {
        get: () => localStorage.mockPermission ?? "default",
    });
    Notification.requestPermission = async () => (localStorage.mockPermission ??= "granted");
}"""

# Has the service worker take a message and then a tap on it, and says what it did.
PUSH_AND_TAP = """async message => {
    const did = {};
    registration.showNotification = async (title, options) => (did.shown = { title, ...options });
    clients.openWindow = async url => (did.opened = url);
    async function send(type, fields) {
        const work = [];
        const waitUntil = promise => work.push(promise);
        dispatchEvent(Object.assign(new Event(type), fields, { waitUntil }));
        await Promise.all(work);
    }
    await send("push", { data: { json: () => message } });
    await send("notificationclick", { notification: { ...did.shown, close() {} } });
    return did;
}"""


async def start_game(crowd, me, opponent, **terms):
    other = await crowd.script(opponent)
    room = await other.call("lobby.create", kind="tictactoe", **terms)
    await me.call("lobby.join", id=room["id"])
    return await other.follow(room["id"])


async def test_the_lobby_lists_my_games_by_urgency_and_next_game_goes_through_them(crowd):
    me = await crowd.guest("Blue")
    blue = await crowd.script(me)
    theirs = await start_game(crowd, blue, "Amber", clock={"perMove": 3600})
    day = await start_game(crowd, blue, "Green", clock={"perMove": 86_400}, seat=1)
    soon = await start_game(crowd, blue, "Rose", clock={"perMove": 7200}, seat=1)
    fast = await start_game(crowd, blue, "Teal", clock={"perMove": 600})
    tab = await crowd.tab(me, **PHONE)
    lines = tab.region("Your games").locator(".turn-line")

    async def lists(*patterns):
        await expect(lines).to_have_text([re.compile(f"^{each} left$") for each in patterns])

    mine = ["1 h 5. min", "23 h 5. min"]
    await lists(*mine, r"Teal to move · \d:\d\d", r"Amber to move · 5\d:\d\d")
    await expect(tab.region("Your games").get_by_text("Your turn")).to_have_count(2)
    await audit_phone(tab, "slow-lobby")
    await tab.region("Your games").get_by_role("link", name="Teal").click()
    await tab.status.wait_for()
    await expect(tab.link("Next game")).to_be_hidden()
    await fast.call("abort")
    await tab.link("Next game").click()
    await expect(tab.page).to_have_url(re.compile(soon.id))

    await tab.cell("b2").click()
    await expect(tab.link("Next game")).to_have_class(re.compile("primary"))
    await expect(tab.link("Next game")).to_be_in_viewport()
    await tab.link("Next game").click()
    await expect(tab.page).to_have_url(re.compile(day.id))
    await expect(tab.link("Next game")).to_be_hidden()

    await tab.link("Play").click()
    await theirs.play("a1")
    await lists(r"(1 h|5\d:\d\d)", mine[1], "Rose to move · (2 h|1 h 5. min)")


async def test_the_app_under_a_sub_path_installs_and_opens_the_game_it_tells_of(crowd, server):
    me = await crowd.guest("Blue")
    blue = await crowd.script(me)
    game = await start_game(crowd, blue, "Amber", clock={"perMove": 86_400})
    await start_game(crowd, blue, "Green", seat=1)

    async def is_subscribed_to(*kinds):
        async def holds():
            now = (await blue.call("push.state"))["subscriptions"]
            return [kind for each in now for kind in each["kinds"]] == list(kinds)

        await eventually(holds)

    async with ReverseProxy(server, "/games") as proxy, PushService() as service:
        browser = service.browser()
        tab = await crowd.tab(None, "/games/favicon.svg", url=proxy.origin, **PHONE)
        page, context = tab.page, tab.page.context
        script = f"({SUBSCRIBES_AT_THE_MOCK})({json.dumps(browser.subscription)})"
        await context.add_init_script(script)
        await page.evaluate(
            "me => sessionStorage['hexzones.credentials/games'] = me", json.dumps(me)
        )

        await page.goto(f"/games/game/{game.id}")
        await tab.button("Notify me").wait_for()
        await audit_phone(tab, "slow-game")
        await tab.button("Notify me").dblclick()
        await is_subscribed_to("turn", "time", "challenge", "league")

        await page.goto("/games/account")
        await tab.field("Somebody challenges me").uncheck()
        await tab.field("A league's round starts").uncheck()
        await is_subscribed_to("turn", "time")
        await audit_phone(tab, "slow-account")
        await check_manifest(tab, proxy.url)

        await blue.close()
        await page.goto("about:blank")
        await game.play("a1")
        message = await browser.first(kind="turn", path=f"/game/{game.id}")
        (worker,) = context.service_workers
        did = await worker.evaluate(PUSH_AND_TAP, message | {"headers": None})
        assert (did["shown"]["title"], did["shown"]["body"]) == ("Your turn", message["body"])
        assert did["opened"] == f"{proxy.url}/game/{game.id}"
        for image in ("icon", "badge"):
            assert (await context.request.get(did["shown"][image])).ok

        # The new tab has no session of its own, and is signed in all the same.
        tab, blue = await crowd.another_tab(context, did["opened"]), await crowd.script(me)
        await expect(tab.status).to_contain_text("Your turn")
        assert await tab.page.evaluate("caches.keys()") == []
        await tab.page.goto("/games/account")
        await expect(tab.field("Somebody challenges me")).not_to_be_checked()
        await tab.button("Turn notifications off").click()
        await is_subscribed_to()
        await tab.button("Turn notifications on").click()
        await tab.field("Somebody challenges me").wait_for()
        await tab.confirm("Log out")
        await tab.page.wait_for_url(re.compile("/login"))
        assert await tab.page.evaluate("localStorage.mockKey") is None


async def check_manifest(tab, site):
    tools = await tab.page.context.new_cdp_session(tab.page)
    found = await tools.send("Page.getAppManifest")
    manifest = found["manifest"]
    assert (found["errors"], manifest["startUrl"], manifest["scope"]) == ([], *[f"{site}/"] * 2)
    widths = await tab.page.evaluate(
        """icons => Promise.all(icons.map(async ({ url }) =>
            (await createImageBitmap(await (await fetch(url)).blob())).width))""",
        manifest["icons"],
    )
    assert widths == [192, 512, 512]


async def test_an_open_page_loads_the_new_client_after_an_upgrade_but_not_in_a_game(crowd, server):
    async with ReverseProxy(server) as proxy:
        tab, _, _ = await crowd.duel("tictactoe", url=proxy.url, device=PHONE)
        page = tab.page

        async def reconnect(*, upgraded):
            """Returns once the page has asked which client the server has."""
            age = "document.querySelector('script[src]').setAttribute('src', 'assets/older.js')"
            await page.evaluate(f"window.isSamePage = true; {age if upgraded else ''}")
            proxy.lose_server()
            await tab.connection_lost.wait_for()
            async with page.expect_event("requestfinished", lambda r: r.url == f"{proxy.url}/"):
                proxy.answer = None

        await reconnect(upgraded=True)
        await tab.move(lambda tab: tab.cell("b2").click())
        assert await page.evaluate("window.isSamePage")
        async with page.expect_event("load"):
            await tab.link("Play").click()
        await tab.has_lobby()

        await reconnect(upgraded=False)
        await tab.link("Leagues").click()
        await tab.heading("Leagues").first.wait_for()
        assert await page.evaluate("window.isSamePage")
        async with page.expect_event("load"):
            await reconnect(upgraded=True)
