"""A new name, the download of one's games, and deleting oneself, on a phone."""

import json

import pytest
from playwright.async_api import expect

from hexzones.records.files import replay_file
from hexzones.records.replayed import Replayed
from tests.browser.audit import audit_phone
from tests.browser.tab import PHONE
from tests.browser.wire import Wire
from tests.rig.players import PASSWORD, play_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_guest_takes_a_new_name_and_leaves_while_the_opponent_looks_on(crowd):
    me = await crowd.guest("Amber")
    amber = await crowd.script(me)
    room = await amber.call("lobby.create", kind="tictactoe", seat=1)
    blue = await crowd.tab(await crowd.guest("Blue"), f"/game/{room['id']}", **PHONE)
    await blue.status.wait_for()
    await amber.call(f"game.{room['id']}.chat", text="Hello there")
    tab = await crowd.tab(me, "/account", **PHONE)

    await tab.submit("Change name", {"Guest name": "x"})
    await expect(tab.page.get_by_role("alert")).to_contain_text("2 to 32")
    await tab.submit("Change name", {"Guest name": "Coral"})
    await expect(blue.region("Chat")).to_contain_text("Coral Hello there")
    await tab.page.reload()
    await expect(tab.field("Guest name")).to_have_value("Coral")
    await audit_phone(tab, "account-guest-name")

    await tab.button("Delete my guest profile…").click()
    await tab.button("Delete for good").click()
    await expect(tab.dialog.get_by_role("alert")).to_have_text("Type the word “delete”.")
    await tab.submit("Delete for good", {"Type “delete” to confirm": "Delete"})
    await expect(tab.page.get_by_text("Your guest profile is deleted.")).to_be_visible()
    await expect(tab.page).to_have_url("/login")

    await expect(blue.result).to_contain_text("Deleted user resigned")
    await expect(blue.page.get_by_text("Hello there")).to_have_count(0)
    await expect(blue.page.get_by_text("Coral")).to_have_count(0)
    await expect(blue.button("Rematch")).to_have_count(0)
    await audit_phone(blue, "game-with-deleted-user")
    await blue.page.goto(f"/user/{amber.id}")
    await expect(blue.heading("Deleted user")).to_be_visible()


async def test_a_member_downloads_their_games_and_deletes_their_account(crowd):
    me = await crowd.account("Blue")
    blue = await crowd.script(me)
    amber = await crowd.script("Amber")
    for kind in ("go", "go", "dots"):
        room = await blue.call("lobby.create", kind=kind, private=True)
        await amber.call("lobby.join", room["id"])
        games = [await player.follow(room["id"]) for player in (blue, amber)]
        await play_moves(games, games[0].state["legal"][0])
        await games[1].call("resign")
    tab = await crowd.tab(me, "/favicon.svg", **PHONE)
    # The way there leads through a profile, and must not wait for the league service.
    async with (await Wire.tap(tab.page)).holding("ratings.of") as asked:
        await tab.page.goto(f"/user/{amber.id}")
        await asked.wait()
        await tab.button("Block Amber (guest)").wait_for()
        await tab.page.get_by_title("Your profile").click()
        await tab.link("Your account").click()

    lines = (await tab.download("Download my games")).splitlines()
    assert [json.loads(line)["kind"] for line in lines] == ["dots", "go", "go"]
    await expect(tab.region("Your games")).to_contain_text("Downloaded 3 games.")
    collection = await tab.download("2 games as SGF")
    assert [type(game) for game in replay_file(collection.encode())] == [Replayed] * 2
    await expect(tab.button("Change name")).to_have_count(0)
    await audit_phone(tab, "account-downloaded")

    await tab.button("Delete my account…").click()
    await tab.submit("Delete for good", {"Your password": "not the password"})
    await expect(tab.dialog.get_by_role("alert")).to_have_text("The password is wrong.")
    await audit_phone(tab, "account-deletion")
    await tab.field("Your password").fill(PASSWORD)
    await tab.button("Delete for good").dblclick()
    await expect(tab.page.get_by_text("Your account is deleted.")).to_be_visible()
    assert await tab.page.evaluate("localStorage['hexzones.credentials']") is None
    assert (await amber.call("auth.user", blue.id))["deleted"]
