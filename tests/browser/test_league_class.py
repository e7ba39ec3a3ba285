"""A league for a whole class: its roster, and a table too long for one screen."""

import asyncio
import csv
import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.tab import PHONE
from tests.league.entrants import UNHURRIED

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
FROM_EXCEL = "Class 7b\r\nName;ID\r\nÉquipe bleue;007\r\n=Amber;8\r\n".encode("cp1252")


async def test_a_roster_gives_each_name_a_link_and_a_code(crowd):
    user = await crowd.guest("Teacher")
    league = await (await crowd.script(user)).call("league.create", kind="dots", format="swiss")
    teacher = await crowd.tab(user, f"/league/{league['id']}")
    await teacher.button("Add a roster").click()
    await teacher.submit("Save the roster", {"Names": "Blue\nAmber\nblue"})
    await expect(teacher.dialog.get_by_role("alert")).to_contain_text("Line 3")
    file = {"name": "7b.csv", "mimeType": "text/csv", "buffer": FROM_EXCEL}
    await teacher.field("Or a CSV file").set_input_files(file)
    await teacher.field("Only those on the roster may join").check()
    await teacher.button("Save the roster").click()
    blue, amber = csv.DictReader((await teacher.download("Download")).splitlines())
    assert (blue["name"], blue["id"], amber["name"]) == ("Équipe bleue", "'007", "'=Amber")
    await audit(teacher, "league-roster")
    await teacher.page.emulate_media(media="print")
    await expect(teacher.page.locator(".slips li").first).to_contain_text("Équipe bleue")
    await expect(teacher.page.locator(".slips")).to_be_visible()
    await expect(teacher.dialog).to_be_hidden()
    await teacher.page.emulate_media(media="screen")

    student = await crowd.tab(path=blue["link"], **PHONE)
    await student.submit("Play as a guest", {"Your name": "me"})
    await student.heading("Are you Équipe bleue?").wait_for()
    await student.page.reload()
    await student.button("Yes, join").click()
    await expect(student.region("Entrants").locator("bdi")).to_have_text(["Équipe bleue"])
    await expect(student.page).to_have_url(f"/league/{league['id']}")

    await student.confirm("Log out")
    await expect(student.page).to_have_url("/login")
    await student.page.goto(f"/league/{league['number']}")
    await student.submit("Play as a guest", {"Your name": "me too"})
    await student.button("I have a code").click()
    await expect(student.button("Join as a player")).to_have_count(0)
    await student.submit("Continue", {"Code": "guess"})
    await expect(student.dialog.get_by_role("alert")).to_contain_text("no such code")
    await student.submit("Continue", {"Code": amber["code"].lower()})
    await student.button("Yes, join").click()
    await expect(teacher.dialog).to_contain_text("2 of 2 have joined")

    await teacher.button("Edit").click()
    await teacher.button("Save the roster").click()
    assert list(csv.DictReader((await teacher.download("Download")).splitlines())) == [blue, amber]


async def test_a_long_table_keeps_ones_own_row_in_view_and_turns_its_pages_on_a_projector(crowd):
    user = await crowd.guest("Blue")
    others = await asyncio.gather(*(crowd.script(f"Team {number}") for number in range(1, 45)))
    entrants = [*others, await crowd.script(user)]

    async def started(**terms):
        league = await others[0].call(
            "league.create", kind="tictactoe", rounds=1, manual=True, **UNHURRIED | terms
        )
        for entrant in entrants:
            await entrant.call(f"league.{league['id']}.join", brief=True)
        await others[0].call(f"league.{league['id']}.start")
        return league["id"]

    league_id = await started()
    phone = await crowd.tab(user, f"/league/{league_id}", **SMALL_PHONE)
    table = phone.region("Standings")
    names = table.locator("tbody bdi")
    await expect(names).to_have_text([*(f"Team {number}" for number in range(1, 21)), "Blue"])
    await names.nth(4).scroll_into_view_if_needed()
    await expect(names.last).to_be_in_viewport()
    await table.get_by_label("Last page").click()
    await expect(names).to_have_text(["Team 41", "Team 42", "Team 43", "Team 44", "Blue"])
    await table.get_by_label("Find a name").fill("TEAM 33")
    await expect(names).to_have_text(["Team 33", "Blue"])
    await others[0].call(f"league.{league_id}.remove", user=others[6].id)
    await expect(phone.region("Games").get_by_role("listitem")).to_contain_text(["Team 7"])
    await audit(phone, "league-long")

    await phone.page.goto(f"/league/{await started(format='knockout')}")
    bracket = phone.region("Bracket")
    await expect(bracket.locator("[aria-current=true]")).to_contain_text("Blue")
    await bracket.get_by_label("Find a name").fill("Team 2 ")
    await expect(bracket.locator("[aria-current=true] bdi")).to_have_text(["Team 2"] * 2)

    await phone.page.clock.install()
    await phone.page.goto(f"/league/{league_id}")
    await phone.page.set_viewport_size({"width": 1280, "height": 720})
    await phone.button("Full screen").click()
    await expect(table.get_by_label("Find a name")).to_be_hidden()
    for first in (12, 23, 34, 45, 1):
        await expect(names.last).to_be_in_viewport(ratio=1)
        await phone.page.clock.fast_forward(8000)
        await expect(table.locator(".pager")).to_have_text(re.compile(f"^{first}\N{EN DASH}"))
