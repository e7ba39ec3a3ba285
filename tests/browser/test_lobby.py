"""Before a game starts, the screens tell the truth and survive a double click."""

import re
import time

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.crowd import unique
from tests.browser.tab import PHONE
from tests.rig.players import PASSWORD

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
async def test_a_double_click_opens_a_dialog_and_offers_a_rematch_once(crowd, device):
    blue, amber, game_id = await crowd.duel("tictactoe", device=device)

    async def press_twice(name):
        button = blue.button(name)
        if not device:
            await button.dblclick(delay=150)
            return
        await button.scroll_into_view_if_needed()
        box = await button.bounding_box()
        touch = await blue.page.context.new_cdp_session(blue.page)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        now = time.time()  # The taps carry their own times, however busy the machine is.
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [spot] if kind == "touchStart" else []
            event = {"type": kind, "touchPoints": points, "timestamp": now + step * 0.06}
            await touch.send("Input.dispatchTouchEvent", event)

    await amber.call(f"game.{game_id}.resign")
    await press_twice("Rematch")
    await blue.button("Withdraw rematch offer").wait_for()
    await blue.link("Play").click()
    await blue.button("Withdraw").click()
    await press_twice("New game")
    await blue.button("Create game").click()
    await blue.button("Cancel this game").click()


async def test_seeks_and_offers_show_after_a_reload_and_end_in_every_tab(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe")
    other = await crowd.another_tab(blue.page.context, "/")
    await other.has_lobby()
    await amber.call(f"game.{game_id}.resign")
    await blue.button("Rematch").click()
    await blue.button("Withdraw rematch offer").wait_for()
    await blue.page.reload()
    await blue.button("Withdraw rematch offer").wait_for()
    await other.button("Withdraw").click()
    await blue.button("Rematch").wait_for()

    await other.start("Hexammon", "Quick match")
    reminder = blue.page.get_by_text("Looking for an opponent at Hexammon")
    await reminder.wait_for()
    await other.page.reload()
    await other.heading("Looking for an opponent").wait_for()
    await audit(blue, "seek-reminder")
    await blue.button("Cancel").click()
    await expect(other.dialog).to_be_hidden()
    await expect(reminder).to_be_hidden()


async def test_someone_typing_a_password_is_told_that_the_last_seat_went(crowd):
    host, quick, name = await crowd.script("Amber"), await crowd.script("Green"), unique("Room ")
    room = await host.call("lobby.create", kind="othello", name=name, password="x")
    listed = await crowd.tab(await crowd.guest("Blue"))
    await listed.page.get_by_role("button", name=name).click()
    linked = await crowd.another_tab(listed.page.context, f"/game/{room['id']}")
    await linked.field("Password").fill("x")

    await quick.call("lobby.join", id=room["id"], password="x")
    await expect(listed.dialog).to_contain_text("This game is full")
    await linked.button("Join").click()
    await expect(linked.dialog).to_contain_text("This game is full")

    public = await host.call("lobby.create", kind="othello")
    await quick.call("lobby.join", id=public["id"])
    await linked.page.goto(f"/game/{public['id']}")
    await expect(linked.page.get_by_text("This game is full, so you are watching.")).to_be_visible()


async def test_a_guest_keeps_a_rated_link_and_a_logout_does_not_hand_a_link_on(crowd):
    amber, name = await crowd.script(await crowd.account("Amber")), unique("Blue")
    room = await amber.call("lobby.create", kind="othello", rated=True, private=True)
    tab = await crowd.tab(await crowd.guest("Blue"), f"/game/{room['id']}")
    await tab.heading("This game needs an account").wait_for()
    await audit(tab, "account-needed")
    fields = {"Username": name, "Password": PASSWORD, "Password again": PASSWORD}
    await tab.submit("Create account", fields)
    await tab.status.wait_for()
    assert tab.game_id == room["id"]

    await tab.link("Play").click()
    await tab.start("Tic-tac-toe", "Friend")
    await tab.button("Get the link").click()
    await expect(tab.page.get_by_text("The invitation lasts 14 days")).to_be_visible()
    invitation = tab.page.url
    await tab.button("Log out").click()
    await tab.choose("Guest")
    await tab.submit("Play as a guest", {"Your name": "Ева \u2764\ufe0f"})
    await tab.heading("Hello, Ева").wait_for()

    await tab.confirm("Log out")
    await tab.button("Log in").wait_for()
    await tab.page.goto(invitation)
    await expect(tab.page.get_by_role("radio", name="Log in")).to_be_checked()


async def test_a_timed_room_leaves_the_lobby_with_its_host_and_its_link_waits_for_them(crowd):
    amber, name = await crowd.guest("Amber"), unique("Room ")
    lobby = await crowd.tab(await crowd.guest("Blue"))
    host = await crowd.script(amber)
    room = await host.call("lobby.create", kind="othello", name=name, clock={"perMove": 60})
    await expect(lobby.region("Open games")).to_contain_text(name)
    await host.close()
    await expect(lobby.region("Open games")).not_to_contain_text(name)

    await lobby.page.goto(f"/game/{room['id']}")
    await lobby.heading("is offline").wait_for()
    await audit(lobby, "host-awaited")
    await crowd.script(amber)
    await expect(lobby.status).to_contain_text("Amber")


async def test_the_form_shows_the_options_that_it_sends(crowd):
    tab = await crowd.tab(await crowd.guest("Blue"))
    await tab.start("Hexammon", "Friend")
    await tab.page.get_by_text("Hexammon options").click()
    await tab.field("Rows").fill("4")
    for title in ("Othello", "Hexammon"):
        await tab.field("Game").select_option(label=title)
    await expect(tab.field("Rows")).to_have_value("4")


async def test_the_top_bar_counts_the_games_that_wait_for_my_move_and_fits_a_phone(crowd):
    me = await crowd.guest("Blue with a rather long name")
    blue, amber, ids = await crowd.script(me), await crowd.script("Amber"), []
    for seat in [0] * 11 + [1]:
        ids.append((await blue.call("lobby.create", kind="tictactoe", seat=seat))["id"])
        await amber.call("lobby.join", id=ids[-1])
    tab = await crowd.tab(me, "/leagues", **PHONE)
    await tab.link("Your turn in 11 games").wait_for()
    await amber.call(f"game.{ids[-1]}.play", move="b2", ply=0)
    await tab.link("Your turn in 12 games").wait_for()

    overflowing = (
        "bar => [bar, ...bar.querySelectorAll('nav')].some(e => e.scrollWidth > e.clientWidth)"
    )
    for width in (320, 375, 390, 700):
        await tab.page.set_viewport_size({"width": width, "height": 553})
        for text in ("200%", "130%", "100%"):
            await tab.page.evaluate("size => document.documentElement.style.fontSize = size", text)
            assert not await tab.page.locator(".topbar").evaluate(overflowing), (width, text)

    game = await blue.follow(ids[0])
    await amber.close()
    await game.until(lambda state: state["status"] == "paused")
    await tab.page.reload()
    await tab.link("Your turn in 12 games").click()
    await expect(tab.page).to_have_url(re.compile(ids[0]))
    await tab.link("Your turn in 11 games").wait_for()
