"""What needs a server with a plug-in and settings of its own, which may be restarted."""

import asyncio
import os
import shutil
import signal
import tomllib
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.outside_page import RESULT, outside_page, play_on
from tests.browser.tab import DESKTOP, PHONE, first_target
from tests.rig.players import eventually
from tests.rig.server import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLUG_IN = Path(__file__).parents[2] / "examples" / "hex"
SETTINGS = {
    "HEXZONES_SERVICES": "auth,dispatcher,worker,bots",
    "HEXZONES_GRACE_SECONDS": 1,
    "HEXZONES_CLAIM_SECONDS": 1,
}
COUNT_STONES_AS_THEY_CHANGE = """(area) => {
    window.stones = new Set();
    new MutationObserver(() => stones.add(area.querySelectorAll("[data-piece]").length))
        .observe(area, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Finds many plug-ins on its path, and lets a game be claimed after a second."""
    folder = tmp_path_factory.mktemp("plugged")
    project = tomllib.loads((PLUG_IN / "pyproject.toml").read_text())["project"]
    metadata = folder / "site" / "plug_in-1.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    games = [" = ".join(entry) for entry in project["entry-points"]["hexzones.games"].items()]
    odd = {"scripted": "Scripted", "written": "Written"} | {f"no-{n}": "Filler" for n in range(68)}
    games += [f"{kind} = odd_games:{name}" for kind, name in odd.items()]
    shutil.copy(Path(__file__).with_name("odd_games.py"), metadata.parent)
    (metadata / "entry_points.txt").write_text("\n".join(["[hexzones.games]", *games]))
    path = os.pathsep.join(map(str, (metadata.parent, PLUG_IN)))
    server = Server(folder, env={"PYTHONPATH": path, **SETTINGS})
    try:
        yield server.start()
    finally:
        server.stop()


async def test_a_plug_in_without_web_code_is_played_against_the_computer_and_replayed(crowd):
    me = await crowd.guest("Blue")
    blue = await crowd.tab(me)
    await blue.start("Hex", "Computer")
    await blue.choose("Easy")
    await blue.choose("First")
    await blue.page.get_by_text("Hex options").click()
    await blue.submit("Start", {"Board size": "3"})
    await expect(blue.targets).to_have_count(9)
    await blue.play_out(first_target)

    end = await (await crowd.script(me)).call(f"game.{blue.game_id}.state")
    await blue.page.reload()
    await blue.shows_end(end, seat=0)
    await blue.button("First position").click()
    await blue.shows({})
    await blue.button("Next move").click()
    await blue.shows({"a1": {"owner": 0}})
    await audit(blue, "plug-in")
    await blue.page.locator(".play-area").evaluate(COUNT_STONES_AS_THEY_CHANGE)
    await blue.button("Replay").click()
    every_position = list(range(end["ply"] + 1))

    async def is_replayed():
        return await blue.page.evaluate("[...stones]") == every_position

    await eventually(is_replayed)
    await blue.shows(end["cells"])


async def test_a_games_images_run_no_script_even_without_the_pages_policy(crowd):
    blue, _, _ = await crowd.duel("scripted", device=DESKTOP | {"bypass_csp": True})
    asked = []
    blue.page.on("request", lambda request: asked.append(request.url))
    await blue.cell("b2").click()
    await expect(blue.cell("b2")).to_have_accessible_name("b2, <b>Sun</b>, shining orb")
    await blue.pieces.locator("image").evaluate("image => image.decode()")
    await audit(blue, "tinted")
    await blue.link("Hexzones").first.click()
    thumbnail = blue.page.locator(".chooser label", has_text="Scripted").locator("img")
    await thumbnail.evaluate("image => image.decode()")
    assert await blue.page.evaluate("'ran' in window") is False
    assert not [url for url in asked if url.startswith("http") and "by-a-piece" in url]


async def test_a_game_of_text_is_found_among_eighty_and_played_from_360_buttons(crowd):
    blue = await crowd.tab(await crowd.guest("Blue"), **PHONE)
    await expect(blue.page.get_by_role("radio").first).to_have_accessible_name("Hexzones")
    chooser = await blue.region("Start a game").bounding_box()
    assert chooser["height"] < PHONE["viewport"]["height"]
    await audit(blue, "lobby-of-eighty")
    await blue.field("Find a game").fill("WRIT")
    await expect(blue.page.get_by_role("radio")).to_have_count(1)
    await expect(blue.heading("Written")).to_be_visible()

    blue, _, _ = await crowd.duel("written", device=PHONE)
    await expect(blue.field("Your moves").get_by_role("button")).to_have_count(360)
    await blue.field("Find a move").fill("b2 way 3")
    await audit(blue, "written")
    await blue.button("b2 way 39").click()
    await expect(blue.page.locator(".board pre")).to_have_js_property(
        "textContent", ". . .\n. X .\n. . ."
    )


async def test_a_game_that_the_opponent_left_can_be_claimed(crowd):
    blue, amber, game_id = await crowd.duel("othello")
    game = await amber.follow(game_id)
    await blue.cell("f5").click()
    await game.until(lambda state: state["ply"] == 1)
    await game.play("d6")
    await amber.close()
    await blue.button("Claim the win").wait_for()
    await audit(blue, "paused")
    await blue.button("Claim the win").click()
    await expect(blue.result).to_contain_text("You won")
    await expect(blue.result).to_contain_text("Amber left the game.")


async def test_a_claim_before_everyone_has_moved_says_that_it_aborts(crowd):
    blue, amber, _ = await crowd.duel("othello")
    await amber.close()
    await blue.button("Stop waiting and abort").click()
    await expect(blue.result).to_contain_text("Game aborted")


async def test_tabs_and_another_sites_page_play_on_without_a_reload_after_a_restart(crowd, server):
    outside = await outside_page(crowd)
    await play_on(outside, up_to=1)
    blue = await crowd.tab(await crowd.guest("Blue"))
    await blue.start("Tic-tac-toe", "Friend")
    await blue.choose("First")
    await blue.button("Get the link").click()
    await blue.field("Invitation link").wait_for()
    amber = await crowd.tab(await crowd.guest("Amber"), f"/game/{blue.game_id}")
    tabs, loads = (blue, amber), []
    await blue.cell("b2").click()
    assert await amber.has_turn()
    for page in (blue.page, amber.page, outside):
        page.on("load", lambda page: loads.append(page))

    await asyncio.to_thread(server.stop, signal.SIGKILL)
    for tab in tabs:
        await expect(tab.connection_lost).to_be_visible()
    await asyncio.to_thread(server.start)
    for tab in tabs:
        await expect(tab.connection_lost).to_be_hidden()

    await amber.cell("a1").click()
    await blue.cell("c3").click()
    for tab in tabs:
        await tab.shows({"b2": {"owner": 0}, "a1": {"owner": 1}, "c3": {"owner": 0}})
    await play_on(outside)
    await expect(outside.get_by_text(RESULT)).to_be_visible()
    assert loads == []
