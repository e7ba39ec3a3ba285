"""Signing in, and the ways in which two people get into one game."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.crowd import unique
from tests.browser.tab import first_pack_and_tile
from tests.browser.wire import Wire
from tests.rig.players import PASSWORD

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def register(crowd, name):
    tab = await crowd.tab()
    await tab.choose("Register")
    fields = {"Username": name, "Password": PASSWORD, "Password again": PASSWORD}
    await tab.submit("Create account", fields)
    await expect(tab.heading(f"Hello, {name}")).to_be_visible()
    return tab


async def test_two_people_meet_behind_a_password_and_finish_hexzones_across_a_closed_tab(crowd):
    amber_name, room_name = unique("Amber"), unique("Room ")
    blue, amber = await register(crowd, unique("Blue")), await register(crowd, amber_name)

    await blue.button("New game").click()
    await blue.choose("First")
    await blue.submit(
        "Create game",
        {"Name (optional)": room_name, "Password (optional)": "sesame", "Password again": "sesame"},
    )
    await expect(blue.heading("Waiting for one more player")).to_be_visible()

    await amber.page.get_by_role("button", name=room_name).click()
    await amber.submit("Join", {"Password": "barley"})
    await expect(amber.field("Password")).to_have_accessible_description(re.compile("wrong"))
    await amber.submit("Join", {"Password": "sesame"})

    await expect(blue.page).to_have_title(re.compile("Your turn"))
    for tab in (blue, amber, blue):
        assert await tab.has_turn()
        await tab.move(first_pack_and_tile)

    await amber.page.close()
    await expect(blue.status).to_contain_text(f"PausedWaiting for {amber_name}")
    await expect(blue.button("Resign")).to_be_visible()

    amber = await crowd.another_tab(amber.page.context, f"/game/{blue.game_id}")
    await amber.choose("Log in")
    await amber.submit("Log in", {"Username": amber_name, "Password": PASSWORD})
    await asyncio.gather(blue.play_out(first_pack_and_tile), amber.play_out(first_pack_and_tile))

    referee = await crowd.script(await crowd.login(amber_name))
    end = await referee.call(f"game.{blue.game_id}.state")
    assert (end["ply"], end["result"]["reason"]) == (12, "rules")
    for seat, tab in enumerate((blue, amber)):
        await tab.shows_end(end, seat)
        await expect(tab.result).to_contain_text("{} \N{EN DASH} {}".format(*end["scores"]))


async def test_errors_stand_beside_their_field_and_staying_signed_in_lasts_until_logout(crowd):
    name = (await crowd.account("Blue"))["user"]["username"]
    tab = await crowd.tab(path="/leaderboard")
    await tab.choose("Register")
    for username, password, again, at_fault, complaint in [
        (unique("Blue"), PASSWORD, "another", "Password again", "differ"),
        (unique("Blue"), "short", "short", "Password", "8 to"),
        (name.upper(), "not the same one", "not the same one", "Username", "taken"),
    ]:
        fields = {"Username": username, "Password": password, "Password again": again}
        await tab.submit("Create account", fields)
        await expect(tab.field(at_fault)).to_have_accessible_description(re.compile(complaint))
        await expect(tab.field(at_fault)).to_be_focused()

    await tab.choose("Log in")
    await tab.field("Stay signed in").check()
    await tab.submit("Log in", {"Username": name, "Password": PASSWORD})
    await expect(tab.heading("Leaderboard")).to_be_visible()

    second = await crowd.another_tab(tab.page.context, "/")
    await second.has_lobby()
    await second.button("Log out").click()
    await expect(tab.page.get_by_text("You have been logged out.")).to_be_visible()
    await expect(second.button("Log in")).to_be_visible()


async def test_an_invited_friend_plays_as_a_guest_and_a_latecomer_is_told_why_not(crowd):
    blue = await crowd.tab(await crowd.guest("Blue"))
    await blue.start("Tic-tac-toe", "Friend")
    await blue.choose("Second")
    await blue.button("Get the link").click()
    invitation = await blue.field("Invitation link").locator("code").inner_text()
    await expect(blue.page.get_by_text("works only on this computer")).to_be_visible()

    amber = await crowd.tab(path=invitation)
    await amber.submit("Play as a guest", {"Your name": "Amber"})
    await amber.cell("b2").click()
    await expect(blue.announcer).to_have_text("Amber played b2.")
    await expect(blue.field("Players")).to_contain_text("Amber guest")

    await amber.page.close()
    amber = await crowd.another_tab(amber.page.context, invitation)
    await amber.shows({"b2": {"owner": 0}})

    late = await crowd.tab(await crowd.guest("Green"), invitation)
    await expect(late.page.get_by_text("This game is full")).to_be_visible()
    await expect(late.heading("Hello, Green")).to_be_visible()


async def test_a_room_that_opens_while_the_list_is_on_its_way_is_shown(crowd):
    amber, name = await crowd.script("Amber"), unique("Room ")
    tab = await crowd.tab(await crowd.guest("Blue"), "/leagues")
    wire = await Wire.tap(tab.page)
    async with wire.holding("lobby.list", "waiting") as listed:
        await tab.page.goto("/")
        await listed.wait()
        room = await amber.call("lobby.create", kind="othello", name=name)
    await expect(tab.region("Open games")).to_contain_text(name)

    await amber.call("lobby.leave", id=room["id"])
    await expect(tab.region("Open games")).not_to_contain_text(name)


async def test_back_forward_and_reload_keep_a_waiting_room_and_cancel_closes_it(crowd):
    tab = await crowd.tab(await crowd.guest("Blue"))
    await tab.button("New game").click()
    await tab.field("Game").select_option(label="Hexammon")
    await tab.page.get_by_text("Hexammon options").click()
    await tab.field("Players").select_option(label="4")
    await tab.submit("Create game", {"Rows": "99"})
    await expect(tab.field("Rows")).to_have_accessible_description(re.compile("20"))
    await tab.submit("Create game", {"Rows": "5"})
    waiting = tab.heading("Waiting for 3 more players")
    await expect(waiting).to_be_visible()
    game_id = tab.game_id

    await tab.page.go_back()
    await expect(tab.region("Your games")).to_contain_text("1 of 4 seats")
    await tab.page.go_forward()
    await tab.page.reload()
    await tab.button("Cancel this game").click()
    await tab.has_lobby()
    await expect(tab.region("Your games")).to_have_count(0)

    await tab.page.goto(f"/game/{game_id}")
    await expect(tab.page.get_by_text("That game was cancelled")).to_be_visible()


async def test_a_press_beside_a_dialog_closes_it_and_one_on_its_edge_does_not(crowd):
    """The edge stands in for the scrollbar, which this browser hides."""
    tab = await crowd.tab(await crowd.guest("Blue"))
    await tab.button("New game").click()
    box = await tab.dialog.bounding_box()
    await tab.page.mouse.click(box["x"], box["y"] + 100)
    assert await tab.dialog.is_visible()
    await tab.page.mouse.click(box["x"] - 5, box["y"] + 100)
    await expect(tab.dialog).to_be_hidden()


async def test_a_seat_given_up_in_another_tab_leads_back_to_the_lobby(crowd):
    me, amber = await crowd.guest("Blue"), await crowd.script("Amber")
    room = await amber.call("lobby.create", kind="hexammon", options={"players": 4})
    tab = await crowd.tab(me, f"/game/{room['id']}")
    await tab.button("Leave this game").wait_for()
    await (await crowd.script(me)).call("lobby.leave", id=room["id"])
    await expect(tab.heading("Hello, Blue")).to_be_visible()


async def test_a_quick_match_leads_to_a_rated_game_that_shows_on_leaderboard_and_profile(crowd):
    me = await crowd.account("Blue")
    blue, amber = await crowd.tab(me), await crowd.script(await crowd.account("Amber"))
    await blue.field("Quick match clock").select_option(label="15 min + 10 s")
    await blue.start("Connect four", "Quick match")
    await expect(blue.heading("Looking for an opponent")).to_be_visible()
    await amber.call("lobby.seek", kind="connect4", clock={"initial": 900, "increment": 10})
    await expect(blue.region("About this game")).to_contain_text("15 min + 10 s · Rated")

    crowd.plays(amber, blue.game_id, lambda state: "fg"[state["ply"] // 2 % 2])
    await blue.play_out(lambda tab: tab.cell("a").click())
    await expect(blue.heading("You won")).to_be_visible()

    rating = str(round((await crowd.rating(await crowd.script(me)))["rating"]))
    await expect(blue.field("Players")).to_contain_text(me["user"]["username"] + rating)
    await blue.link("Leaderboard").click()
    await blue.link("Connect four").click()
    row = blue.page.get_by_role("row", name=me["user"]["username"])
    await expect(row).to_contain_text(rating)
    await row.get_by_role("link").click()
    chart = blue.page.get_by_role("img", name="Rating over 1 game")
    await expect(chart).to_have_accessible_name(re.compile(f"to {rating}$"))
    await blue.field("Past games").get_by_role("link", name="Won").click()
    await expect(blue.heading("You won")).to_be_visible()
