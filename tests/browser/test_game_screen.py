"""The game screen tells the truth, teaches, fits a phone and survives a double click."""

import re
from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser.tab import PHONE
from tests.rig.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}


async def answer(game, ply, *moves):
    """Plays these moves once the game has that many."""
    await game.until(lambda state: state["ply"] == ply)
    for move in moves:
        await game.play(move)


async def test_abort_aborts_and_gives_way_to_resign_once_everyone_has_moved(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe", clock={"perMove": 86400})
    await expect(blue.status).to_contain_text("23 h 59 min left for the first move")
    await expect(blue.region("Chat")).to_contain_text("Anyone who watches can read this chat.")
    await blue.confirm("Abort")
    await expect(blue.result).to_contain_text("Game aborted")
    assert (await amber.call(f"game.{game_id}.state"))["result"]["reason"] == "aborted"

    blue, amber, game_id = await crowd.duel("tictactoe")
    await blue.cell("a1").click()
    await blue.button("Abort").click()
    await answer(await amber.follow(game_id), 1, "b2")
    await expect(blue.dialog).to_be_hidden()
    await blue.button("Resign").click()
    await expect(blue.dialog).to_contain_text("You will lose the game. No rating changes.")
    await blue.dialog.locator(".danger").click()
    await expect(blue.result).to_contain_text("Amber wonYou resigned.")


async def test_a_declined_draw_is_announced_and_a_watcher_is_told_that_they_watch(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe")
    await blue.button("Offer draw").click()
    await expect(blue.button("Draw offered")).to_be_visible()
    await amber.call(f"game.{game_id}.draw", ply=0, accept=False)
    await expect(blue.status).to_contain_text("Your draw offer was declined.")
    green = await crowd.tab(await crowd.guest("Green"), f"/game/{game_id}", **SMALL_PHONE)
    await expect(green.status).to_contain_text("You are watching.")
    toasts = await green.page.locator(".messages").evaluate("e => e.getBoundingClientRect().bottom")
    assert toasts <= (await green.status.bounding_box())["y"]


async def test_a_double_click_drops_one_disc_however_fast_the_answer(crowd):
    blue, amber, game_id = await crowd.duel("connect4")
    game = await amber.follow(game_id)
    await blue.cell("d").click()
    await answer(game, 1, "a")
    assert await blue.has_turn()
    await blue.page.mouse.down(click_count=2)
    await blue.page.mouse.up(click_count=2)
    await blue.cell("g").click()
    await expect(blue.region("Moves").locator("li span")).to_have_text(["d", "a", "g"])


async def test_the_steps_of_a_computers_turn_are_shown_one_by_one(crowd):
    me = await crowd.guest("Blue")
    room = await (await crowd.script(me)).call(
        "lobby.create", kind="hexammon", computer="easy", seat=0, options={"steps": 3}
    )
    blue = await crowd.tab(me, f"/game/{room['id']}")
    await blue.cell("1.8").click()
    await blue.announcer.evaluate(
        """p => { shown = []; new MutationObserver(
            () => shown.push([Number(p.dataset.ply), performance.now()])
        ).observe(p, { attributes: true }) }"""
    )
    for _ in range(3):
        await blue.move(lambda tab: tab.button("Replenish").click())
    await expect(blue.announcer).to_have_attribute("data-ply", "6")
    plies, times = zip(*(await blue.page.evaluate("shown"))[2:], strict=True)
    assert plies == (3, 4, 5, 6)
    assert min(later - sooner for sooner, later in pairwise(times)) > 400


async def test_a_clock_stands_still_while_the_server_is_silent(crowd, server):
    async with Proxy(server) as proxy:
        blue, amber, game_id = await crowd.duel("dots", url=proxy.url, clock={"perMove": 40})
        game = await amber.follow(game_id)
        await blue.cell("a1-b1").click()
        await answer(game, 1, "b1-c1")
        await expect(blue.page.locator(".clock.running")).to_be_visible()
        proxy.lose = {"replies"}
        await expect(blue.status).to_contain_text("The clocks show their last known times.")
        await expect(blue.page.locator(".clock.running")).to_have_count(0)
        proxy.cut()
        await expect(blue.page.locator(".clock.running")).to_be_visible()


async def test_hexzones_shows_what_a_placement_will_do_and_how_the_score_adds_up(crowd):
    blue, amber, game_id = await crowd.duel("hexzones", device=PHONE)
    game, prompt = await amber.follow(game_id), blue.page.locator(".prompt")
    for control in (blue.button("3 units"), blue.cell("3"), blue.button("Place")):
        await control.tap()
    await answer(game, 1, "7:2")
    assert await blue.has_turn()
    await blue.cell("4").tap()
    await blue.button("2 units").tap()
    await expect(prompt).to_contain_text("takes nothing, and gives a unit to tile 3.")
    await blue.button("5 units").tap()
    await expect(prompt).to_contain_text("takes tile 7, and gives a unit to tile 3.")
    foretold = await blue.page.locator(".preview [data-piece]").evaluate_all(
        "all => all.map(g => [g.dataset.piece, Number(g.querySelector('.count').textContent)])"
    )
    await blue.button("Place").tap()
    cells = (await game.until(lambda state: state["ply"] == 3))["cells"]
    assert {name: {"owner": 0, "units": units} for name, units in foretold} == cells
    await expect(blue.page.locator(".seats .parts")).to_have_text(
        ["3 tiles + 10 units + 9 bonus", "0 tiles + 0 units"]
    )


async def test_hexammon_names_an_action_before_it_fires_and_says_why_one_is_refused(crowd):
    options = {"rows": 3, "columns": 3, "steps": 5}
    terms = {"options": options, "clock": {"perMove": 600}}
    blue, amber, game_id = await crowd.duel("hexammon", device=PHONE, **terms)
    game, prompt = await amber.follow(game_id), blue.page.locator(".prompt")
    cell, replenish = blue.cell, blue.button("Replenish")

    async def press(*controls):
        for control in controls:
            await control.click()

    await cell("1.3").dblclick()
    await cell("1.2").click(force=True)
    await expect(prompt).to_have_text("A castle's last unit cannot leave it or attack.")
    place = await replenish.bounding_box()
    for _ in range(3):
        await blue.move(lambda _: replenish.click())
        assert await replenish.bounding_box() == place
    await cell("3.3").click(force=True)
    await expect(prompt).to_have_text("3.3 is not next to 1.3.")
    await blue.move(lambda _: press(cell("1.2"), blue.button("Move 3 of 3")))
    await press(cell("1.2"), cell("1.3"))
    await expect(prompt).to_contain_text("Merge into one army of 4, for 1 step.")
    await press(blue.button("Select"), replenish)

    await answer(game, 5, *["replenish 3.1"] * 4, "move 3.1 2.1 4")
    await game.until(lambda state: state["ply"] == 10)
    assert await blue.has_turn()
    await blue.move(lambda _: press(cell("1.2"), cell("2.2"), blue.button("Move 3 of 3")))
    await press(cell("2.2"), cell("2.1"))
    await expect(prompt).to_have_text("Attack for 1 step. Each side loses 2 units.")
    await blue.move(lambda tab: tab.button("Attack").click())
    await expect(cell("2.2")).to_have_accessible_name("2.2, Blue, 1 unit")


@pytest.mark.parametrize("text", ["100%", "150%"])
async def test_a_small_phone_shows_the_turn_an_offer_the_chat_and_whole_names(crowd, text):
    amber = await crowd.script("Amber of the Long Afternoon")
    room = await amber.call(
        "lobby.create", kind="hexzones", seat=1, clock={"initial": 600, "increment": 0}
    )
    blue = await crowd.tab(await crowd.guest("Blue"), f"/game/{room['id']}", **SMALL_PHONE)
    await blue.status.wait_for()
    await blue.page.evaluate("size => document.documentElement.style.fontSize = size", text)
    await amber.call(f"game.{room['id']}.chat", text="A draw?")
    await amber.call(f"game.{room['id']}.draw", ply=0)
    chat = blue.page.get_by_role("button", name=re.compile("A draw"))
    for part in (blue.button("Accept draw"), blue.heading("Your turn"), blue.button("Rules"), chat):
        await expect(part).to_be_in_viewport(ratio=1)
    assert await blue.page.locator(".seats li").evaluate_all(
        "cards => cards.every(card => card.scrollWidth <= card.clientWidth)"
    )
    await expect(blue.page.locator(".seats .user").last).to_have_css("white-space", "normal")
    await chat.click()
    await expect(blue.field("Message")).to_be_in_viewport()


async def test_the_audio_context_is_made_inside_a_click(crowd):
    blue, _, _ = await crowd.duel("tictactoe")
    await blue.page.evaluate(
        """made = []; AudioContext = class extends AudioContext {
            constructor() { super(); made.push(window.event?.type) }
        }; 0"""
    )
    await blue.move(lambda tab: tab.cell("a1").click())
    assert await blue.page.evaluate("made") == ["click"]
