import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit_phone
from tests.browser.crowd import unique
from tests.browser.tab import PHONE
from tests.rig.players import Players

pytestmark = pytest.mark.asyncio(loop_scope="session")

INSULT = "<b>You</b> play like a turnip"


async def promote(server, user, on=True):
    players = Players(server)
    await (await players.service()).call("admin.promote", user["user"]["id"], on)
    await players.close()


def rows(tab, name):
    return tab.page.get_by_role("list", name=name, exact=True).get_by_role("listitem")


async def test_a_reported_line_leads_to_a_mute_a_ban_and_the_end_of_the_game(crowd, server):
    name, boss = unique("Rude"), await crowd.account("Boss")
    await promote(server, boss)
    hurt = await crowd.script("Hurt")
    room = await hurt.call("lobby.create", kind="connect4", private=True)
    rude = await crowd.tab(await crowd.guest(name), f"/game/{room['id']}", **PHONE)
    await rude.submit("Send", {"Message": INSULT})
    said = rude.page.get_by_role("log")
    await expect(said).to_contain_text(INSULT)
    await hurt.call(f"game.{room['id']}.chat", text="Please stop")

    # The rude one reports too, which spares a third browser.
    await expect(said).to_contain_text("Please stop")
    await rude.button("Report a player").click()
    await rude.field("Chat line").select_option(label="Please stop")
    await rude.field("What happened (optional)").fill("They told me to stop")
    await audit_phone(rude, "admin-report-dialog")
    await rude.button("Send the report").dblclick()
    await rude.page.get_by_text("Your report has gone to the admins.").wait_for()
    [line, _] = (await hurt.call(f"game.{room['id']}.history"))["chat"]
    author = (await hurt.call(f"game.{room['id']}.state"))["players"][line["seat"]]["id"]
    await hurt.call("auth.report", author, "abuse", "<i>Twice</i>", room["id"], line["at"])

    admin = await crowd.tab(boss, f"/user/{boss['user']['id']}", **PHONE)
    await admin.link("Admin").click()
    await expect(admin.region("Services")).to_contain_text("Worker: up")
    await expect(admin.region("Load")).to_contain_text(re.compile(r"Games in play[1-9]"))
    await audit_phone(admin, "admin-health")
    await admin.page.get_by_role("link", name="open reports").click()
    await expect(rows(admin, "Reports").filter(has_text=name)).to_have_count(2)
    await audit_phone(admin, "admin-reports")
    await rows(admin, "Reports").filter(has_text=f"By {name}").click()
    await expect(admin.page.locator("mark")).to_contain_text("Please stop")
    await expect(admin.page.locator("blockquote")).to_have_text("They told me to stop")
    await admin.button("Close the report").click()
    await admin.button("Reopen the report").wait_for()
    await admin.page.go_back()
    await expect(rows(admin, "Reports").filter(has_text=name)).to_have_count(1)
    await rows(admin, "Reports").filter(has_text=name).click()
    await expect(admin.page.locator("mark")).to_contain_text(INSULT)
    await expect(admin.page.locator("blockquote")).to_have_text("<i>Twice</i>")
    await expect(admin.link("Open the game")).to_have_count(0)
    await admin.button("Mute").dblclick()
    await admin.button("Unmute").wait_for()
    await audit_phone(admin, "admin-report")

    await rude.submit("Send", {"Message": "Turnip!"})
    await rude.page.get_by_text("An admin has muted you, so you cannot chat.").wait_for()
    await admin.button("Unmute").click()
    await admin.button("Mute").wait_for()
    await rude.button("Send").click()
    await expect(said).to_contain_text("Turnip!")

    await admin.link("Games").click()
    game = rows(admin, "Games").filter(has_text=name)
    await game.wait_for()
    await audit_phone(admin, "admin-games")
    await game.get_by_role("button", name="End").click()
    await admin.field("Result").select_option(label="Hurt (guest) wins")
    await audit_phone(admin, "admin-end")
    await admin.button("End the game").click()
    await expect(rude.result).to_contain_text("Hurt won")
    await expect(game).to_have_count(0)

    await rude.page.goto("/admin#link=0123")
    await rude.region("Make an account").wait_for()

    await admin.page.goto(f"/admin/users/{author}")
    await admin.confirm("Ban")
    await rude.page.get_by_text("You have been logged out.").wait_for()
    await admin.button("Lift the ban").click()
    await expect(rows(admin, "Log")).to_contain_text(
        ["lifted the ban", "banned", "unmuted", "muted"]
    )
    await admin.link("Log").click()
    await expect(rows(admin, "Log").nth(2)).to_contain_text(f"{boss['user']['username']} ended")
    await audit_phone(admin, "admin-log")


async def test_an_admin_looks_after_accounts_until_they_are_demoted(crowd, server):
    boss, member = await crowd.account("Boss"), await crowd.account("Member")
    name, new_name = member["user"]["username"], unique("Émile the very long")
    await crowd.guest(f"{name} too")
    admin = await crowd.tab(boss, f"/user/{member['user']['id']}", **PHONE)
    await admin.button("Report this user").click()
    await admin.field("Reason").select_option(label="Offensive name")
    await admin.button("Send the report").click()
    await admin.page.get_by_text("Your report has gone").wait_for()
    scripts = "performance.getEntriesByType('resource').map(entry => entry.name).join()"
    assert "AdminScreen" not in await admin.page.evaluate(scripts)
    await admin.page.goto("/admin/users")
    await admin.heading("For admins only").wait_for()
    assert "AdminScreen" in await admin.page.evaluate(scripts)

    await promote(server, boss)
    await admin.field("Start of a name, or an id").fill(name.upper())
    await expect(rows(admin, "Users")).to_have_count(2)
    await expect(rows(admin, "Users")).to_contain_text([name, f"{name} too guest"])
    await audit_phone(admin, "admin-users")
    await admin.field("Show").select_option(label="Accounts")
    await expect(rows(admin, "Users")).to_have_count(1)
    await rows(admin, "Users").click()

    await admin.button("Rename").click()
    await admin.submit("Change the name", {"New name": boss["user"]["username"]})
    await expect(admin.dialog).to_contain_text("That name is taken")
    await audit_phone(admin, "admin-rename")
    await admin.submit("Change the name", {"New name": new_name})
    await expect(rows(admin, "Log")).to_contain_text([f"renamed {new_name}, who was “{name}”"])
    await admin.button("Make a reset link").click()
    await expect(admin.field("Reset link")).to_contain_text(f"{crowd.url}/reset#link=")
    await audit_phone(admin, "admin-reset")
    await admin.button("Close").click()
    await admin.confirm("Promote")
    await admin.button("Demote").wait_for()
    await audit_phone(admin, "admin-user")
    await admin.button("Withdraw the reset link").click()
    await admin.button("Make a reset link").wait_for()
    await admin.button("Demote").click()
    await expect(rows(admin, "Log")).to_contain_text(["demoted", "withdrew", "promoted"])
    await admin.page.go_back()
    await expect(admin.field("Start of a name, or an id")).to_have_value(name.upper())

    note = unique("Tuesdays ")
    await admin.link("Invitations").click()
    await admin.submit("Make the link", {"Note": note, "People": "30"})
    invitation = rows(admin, "Invitations").filter(has_text=note)
    await expect(invitation).to_contain_text(re.compile(r"Used by 0 of 30.*/join#link="))
    await audit_phone(admin, "admin-invitations")
    await invitation.get_by_role("button", name="Withdraw").click()
    await admin.dialog.locator(".danger").click()
    await expect(invitation).to_have_count(0)

    await promote(server, boss, False)
    await admin.heading("For admins only").wait_for()
    await expect(admin.page.locator(".topbar .admin")).to_have_count(0)
