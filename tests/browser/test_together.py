"""Finding people, challenges, take-backs and blocking, on a phone."""

import pytest
from playwright.async_api import expect

from hexzones.protocol.errors import Forbidden
from tests.browser.audit import audit_phone
from tests.browser.crowd import unique
from tests.browser.tab import PHONE, first_target

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_friend_is_found_and_challenged_and_a_move_is_taken_back(crowd):
    user, name = await crowd.account("Amber"), unique("Blue <b>")
    friend = user["user"]["username"]
    blue = await crowd.tab(await crowd.guest(name), **PHONE)
    await blue.link("People").click()
    await blue.field("Find by name").fill(friend[2:].upper())
    await expect(blue.region("Found")).to_contain_text(f"{friend}Offline")
    await audit_phone(blue, "people")
    await blue.button(f"Challenge {friend}").click()
    await blue.field("Game").select_option(label="Tic-tac-toe")
    await blue.choose("First")
    await audit_phone(blue, "challenge-dialog")
    await blue.button("Send the challenge").dblclick()
    await blue.heading(f"Waiting for {friend}").wait_for()
    await audit_phone(blue, "challenge-sent")

    amber = await crowd.tab(user, "/people", **PHONE)
    await expect(amber.page.get_by_role("group", name="Challenge")).to_contain_text(name)
    await audit_phone(amber, "challenge-anywhere")
    await amber.button("Accept").click()

    async def play(tab, cell):
        await tab.has_turn()
        await tab.move(lambda tab: tab.cell(cell).click())

    await expect(blue.button("Take back")).to_be_disabled()
    for tab, cell in ((blue, "a1"), (amber, "b2"), (blue, "c3"), (amber, "a3")):
        await play(tab, cell)
    await blue.has_turn()
    await blue.button("Take back").click()
    await expect(amber.status).to_contain_text(f"{name} asks to take back their last move.")
    await audit_phone(amber, "takeback-asked")
    await amber.button("Decline").click()
    await expect(blue.status).to_contain_text("The take-back was declined.")
    await blue.button("Take back").click()
    await expect(blue.button("Take back")).to_be_disabled()
    await amber.page.reload()
    await amber.button("Allow take-back").dblclick()
    await expect(blue.status).to_contain_text("You took back 2 moves.")
    await audit_phone(blue, "taken-back")
    await play(blue, "c1")

    cells = {"a1": {"owner": 0}, "b2": {"owner": 1}}
    await amber.page.reload()
    for tab in (blue, amber):
        await expect(tab.region("Moves").get_by_role("listitem")).to_have_text(
            ["1a1", "2b2", "3c1"]
        )
        await tab.shows(cells | {"c1": {"owner": 0}})
        await tab.button("Previous move").click()
        await tab.shows(cells)


async def test_challenges_are_declined_or_withdrawn_and_a_rude_player_is_blocked(crowd):
    user, amber = await crowd.guest("Blue"), await crowd.script("Amber")
    blue, my_id = await crowd.tab(user, **PHONE), user["user"]["id"]
    first, second = [await amber.call("lobby.challenge", my_id, "tictactoe") for _ in range(2)]
    rows = blue.region("Challenges").get_by_role("listitem")
    await expect(rows).to_have_count(2)
    await audit_phone(blue, "challenges")
    await amber.call("lobby.leave", first["id"])
    await expect(rows).to_have_count(1)
    await blue.page.goto(f"/game/{second['id']}")
    await blue.heading("challenges you").wait_for()
    await audit_phone(blue, "challenge")
    await blue.button("Decline").click()
    await blue.page.get_by_text("The challenge was declined.").wait_for()
    assert (await amber.call("lobby.get", second["id"]))["declined"]

    room = await amber.call("lobby.challenge", my_id, "tictactoe")
    await blue.button("Accept").click()
    await blue.status.wait_for()
    await expect(blue.button("Take back")).to_have_count(0)
    await amber.call(f"game.{room['id']}.chat", "You play like a potato")
    await blue.confirm("Block Amber (guest)")
    await expect(blue.page.get_by_text("potato")).to_have_count(0)
    await expect(blue.field("Message")).to_have_count(0)
    await audit_phone(blue, "blocked-chat")
    with pytest.raises(Forbidden):
        await amber.call("lobby.challenge", my_id, "tictactoe")

    await blue.page.goto("/account")
    await blue.region("Blocked users").get_by_text("Amber").wait_for()
    await audit_phone(blue, "blocked-users")
    await blue.button("Unblock Amber (guest)").click()
    await expect(blue.region("Blocked users")).to_contain_text("You have blocked nobody")
    await blue.page.goto(f"/user/{amber.id}")
    await blue.button("Block Amber (guest)").wait_for()
    await audit_phone(blue, "profile-actions")
    await blue.button("Challenge Amber (guest)").click()
    await blue.button("Send the challenge").click()
    await blue.heading("Waiting for Amber").wait_for()
    await amber.call("lobby.decline", blue.game_id)
    await blue.page.get_by_text("The challenge was declined.").wait_for()


async def test_the_computer_lets_a_move_be_taken_back_but_not_with_dice(crowd):
    blue = await crowd.tab(await crowd.guest("Blue"), **PHONE)

    async def start(title):
        await blue.start(title, "Computer")
        await blue.choose("Easy")
        await blue.choose("First")
        await blue.button("Start").click()
        await blue.status.wait_for()

    await start("Tic-tac-toe")
    await blue.move(first_target)
    await expect(blue.pieces).to_have_count(2)
    await blue.button("Take back").click()
    await blue.shows({})
    await expect(blue.region("Moves")).to_contain_text("No moves yet.")
    await blue.link("Play").click()
    await start("Hexammon")
    await expect(blue.button("Take back")).to_have_count(0)
