"""Games and leagues in the frames of another site."""

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalSite
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.tab import PHONE
from tests.rig.players import new_id
from tests.rig.reverse_proxy import ReverseProxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = [(320, 320), (390, 500), (800, 450)]
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FITS = """() => [...document.querySelectorAll("html, footer a, .embed-game :is(.board, li, p)")]
    .every((part) => {
        const { left, top, right, bottom, height } = part.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && height > 0;
    }) && document.documentElement.scrollWidth <= innerWidth"""


@pytest_asyncio.fixture(loop_scope="session")
async def school():
    """The address of another site's page that holds some HTML. The server lists `localhost`."""

    async def page(request):
        return web.Response(text=request.query["html"], content_type="text/html")

    app = web.Application()
    app.router.add_get("/", page)
    async with LocalSite(app) as site:
        yield lambda html, host="localhost": str(
            site.make_url("/").with_host(host).with_query(html=html)
        )


def iframe(address):
    return f'<iframe src="{address}" width="800" height="450"></iframe>'


async def assert_fits(page):
    for width, height in SIZES:
        await page.locator("iframe").evaluate(
            "(frame, [width, height]) => Object.assign(frame, { width, height })", [width, height]
        )
        await page.frames[1].wait_for_function("width => innerWidth === width", arg=width)
        assert await page.frames[1].evaluate(FITS), (width, height)


async def test_a_league_is_watched_on_another_site_with_no_account_and_no_storage(crowd, school):
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    league = await amber.call(
        "league.create", kind="connect4", name='The "A" cup', rounds=1, clock={"perMove": 600}
    )
    teacher = await crowd.tab(await crowd.guest("Teacher"), f"/league/{league['id']}")
    await teacher.button("Embed").click()
    html = await teacher.field("HTML to paste").locator("code").inner_text()
    await expect(teacher.dialog).to_contain_text("It works on http://localhost:*.")
    await teacher.button("Close").click()
    await teacher.page.set_viewport_size(PHONE["viewport"])
    await expect(teacher.button("Embed")).to_be_hidden()

    page = (await crowd.tab(None, "about:blank")).page
    await page.context.add_init_script(BLOCK_STORAGE)
    await page.goto(school(html))
    frame = page.get_by_title('The "A" cup').content_frame
    await expect(frame.get_by_role("region", name="Entrants")).to_contain_text("0 so far")
    for client in (amber, green):
        await client.call(f"league.{league['id']}.join")
    await amber.call(f"league.{league['id']}.start")
    board = frame.get_by_role("region", name="Latest games").get_by_role("link")
    async with page.context.expect_page() as opened:
        await board.click()
    game_id = (await amber.call(f"league.{league['id']}.games"))["games"][0]["id"]
    await (await opened.value).wait_for_url(lambda url: "/login?" in url and game_id in url)
    await (await opened.value).close()
    await assert_fits(page)

    await green.call(f"game.{game_id}.resign")
    table = frame.get_by_role("region", name="Final table")
    await expect(table.locator("bdi")).to_have_text(["Amber", "Green"])
    await expect(table.locator(".key")).to_have_text(["1", "0"])
    assert page.frames[1].url == f"{crowd.url}/embed/league/{league['id']}"


async def test_a_game_appears_when_it_starts_and_is_followed_under_a_sub_path(
    crowd, school, server
):
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    room = await amber.call("lobby.create", kind="othello", seat=0, clock={"perMove": 600})
    async with ReverseProxy(server, "/games") as proxy:
        page = (await crowd.tab(None, school(iframe(f"{proxy.url}/embed/game/{room['id']}")))).page
        frame = page.locator("iframe").content_frame
        await expect(frame.get_by_role("heading")).to_have_text("No game here yet")
        await green.call("lobby.join", room["id"])
        await expect(frame.locator("[data-piece]")).to_have_count(4)
        await amber.call(f"game.{room['id']}.play", "f5", 0)
        await expect(frame.get_by_role("status")).to_have_text("Green to move")
        await expect(frame.locator("[data-piece]")).to_have_count(5)
        await green.call(f"game.{room['id']}.resign")
        await expect(frame.get_by_role("status")).to_have_text("Amber won Green resigned.")
        await assert_fits(page)
        link = frame.get_by_role("link", name="Open in Hexzones")
        await expect(link).to_have_attribute("href", f"{proxy.url}/game/{room['id']}")
        await expect(link).to_have_attribute("target", "_blank")
        assert {path.split("/")[1] for path in proxy.asked} == {"games"}


@pytest.mark.parametrize("secrecy", [{"private": True}, {"password": "sesame"}])
async def test_a_hidden_game_is_not_shown_even_to_its_player_whose_login_stays(crowd, secrecy):
    user, amber = await crowd.guest("Blue"), await crowd.script("Amber")
    room = await (await crowd.script(user)).call("lobby.create", kind="dots", **secrecy)
    await amber.call("lobby.join", room["id"], secrecy.get("password"))
    blue = await crowd.tab(user, f"/embed/game/{room['id']}")
    await expect(blue.heading("This game is private")).to_be_visible()
    await blue.page.goto(f"/game/{room['id']}")
    await expect(blue.region("About this game")).to_contain_text("Dots")
    await expect(blue.button("Embed")).to_have_count(0)


async def test_embedded_pages_are_accessible_and_say_what_is_wrong_with_an_address(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe")
    await expect(blue.button("Embed")).to_be_visible()
    league = await amber.call("league.create", kind="dots")
    for name, path, text in [
        ("embed-game", f"game/{game_id}", "Players"),
        ("embed-league", f"league/{league['id']}", "League"),
    ]:
        await blue.page.goto(f"/embed/{path}")
        await blue.field(text).wait_for()
        await audit(blue, name)
    for path, title in [
        (f"league/{new_id()}", "There is no such league"),
        ("game/a..b", "There is no such game"),
        ("login", "Nothing to show here"),
    ]:
        await blue.page.goto(f"/embed/{path}")
        await expect(blue.heading(title)).to_be_visible()


@pytest.mark.parametrize(("host", "path"), [("127.0.0.1", "/embed/login"), ("localhost", "/login")])
async def test_an_unlisted_site_and_the_main_app_are_refused(chromium, school, server, host, path):
    async with await chromium.new_page() as page:
        async with page.expect_event("requestfailed") as failed:
            await page.goto(school(iframe(server.url + path), host))
        assert (await failed.value).url == server.url + path
        assert (await failed.value).failure == "net::ERR_BLOCKED_BY_RESPONSE"


async def test_the_app_does_not_start_in_a_frame_even_if_a_proxy_lets_it_in(crowd, school):
    async def without_policy(route):
        answer = await route.fetch()
        await route.fulfill(body=await answer.body(), content_type="text/html")

    page = (await crowd.tab(await crowd.guest("Blue"), "about:blank")).page
    await page.route(f"{crowd.url}/leagues", without_policy)
    await page.goto(school(iframe(f"{crowd.url}/leagues")))
    heading = page.locator("iframe").content_frame.get_by_role("heading")
    await expect(heading).to_have_text("Nothing to show here")
