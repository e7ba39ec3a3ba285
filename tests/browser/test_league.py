"""The league pages."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import NARROWEST, audit
from tests.browser.crowd import unique

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNHURRIED = {"perMove": 600}


async def test_a_league_is_created_joined_played_and_followed_to_its_final_table(crowd):
    name = unique("League ")
    blue = await crowd.tab(await crowd.guest("Blue"), "/leagues")
    await blue.button("New league").click()
    await blue.field("Game").select_option(label="Connect four")
    await blue.field("Clock").select_option(label="2 min a move")
    await blue.submit("Create league", {"Name": name, "Games per pair": "1"})
    await blue.button("Join as a player").click()
    await expect(blue.button("Leave the league")).to_be_visible()
    assert "secret" not in blue.page.url
    league_id = blue.page.url.rpartition("/")[2]

    projector = await crowd.tab(await crowd.guest("Projector"), "/leagues")
    await projector.page.get_by_role("link", name=name).click()
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    number = (await amber.call(f"league.{league_id}.state"))["number"]
    await expect(projector.field("Command for a bot")).to_contain_text(f"--league {number} ")
    await expect(projector.region("Organiser")).to_have_count(0)
    await crowd.enters(amber, league_id, lambda state: "g")
    await crowd.enters(green, league_id, lambda state: "ef"[state["ply"] // 2 % 2])
    await expect(blue.region("Entrants")).to_contain_text("3 so far")

    await blue.button("Start the league").click()
    for is_last in (False, True):
        assert await blue.has_turn()
        await expect(projector.region("Latest games")).to_contain_text("Blue")
        if is_last:
            await blue.play_out(lambda tab: tab.cell("a").click())
        else:
            await blue.confirm("Resign")
            await blue.button("Ready for the next game").click()
            await expect(blue.result).to_be_hidden()

    table = projector.region("Final table").locator("tbody tr")
    await expect(table).to_have_count(3)
    standings = (await amber.call(f"league.{league_id}.state"))["standings"]
    assert sum(row["points"] for row in standings) == 3
    await expect(table.locator("bdi")).to_have_text([row["user"]["username"] for row in standings])
    await expect(table.locator(".key")).to_have_text([f"{row['points']:g}" for row in standings])
    direct = [f"{row['headToHead']:g}" for row in standings]
    await expect(table.locator(".headToHead")).to_have_text(direct)
    results = projector.region("Cross table").get_by_role("link")
    await expect(results.filter(has_text="1")).to_have_count(3)
    await expect(results.filter(has_text="0")).to_have_count(3)
    await results.first.click()
    await expect(projector.result).to_contain_text("won")


async def test_the_organisers_link_gives_anyone_the_controls(crowd):
    amber, green, rose = [await crowd.script(name) for name in ("Amber", "Green", "Rose")]
    league = await amber.call("league.create", kind="othello", rounds=1, clock=UNHURRIED)
    for entrant in (amber, green, rose):
        await entrant.call(f"league.{league['id']}.join")

    tab = await crowd.tab(path=f"/league/{league['id']}#secret={league['secret']}")
    await tab.submit("Play as a guest", {"Your name": "Organiser"})
    await tab.page.get_by_text("Remove an entrant").click()
    await tab.confirm("Remove Rose (guest)")
    await expect(tab.region("Entrants")).to_contain_text("2 so far")

    await tab.page.reload()
    await tab.button("Start the league").click()
    await tab.page.get_by_text("Award a running game").click()
    await tab.confirm("To Green")
    winner = tab.region("Final table").locator("tbody tr").first
    await expect(winner).to_have_text(re.compile("^1Green.*1$"))

    await tab.confirm("Reset the league")
    await expect(tab.button("Start the league")).to_be_visible()


async def test_the_link_works_on_the_open_page_and_the_next_user_does_not_inherit_it(crowd):
    league = await (await crowd.script("Amber")).call("league.create", kind="othello")
    path = f"/league/{league['id']}"
    tab = await crowd.tab(await crowd.guest("Teacher"), path)
    await tab.button("Organise this league").wait_for()
    await tab.page.evaluate("hash => { location.hash = hash }", f"secret={league['secret']}")
    await expect(tab.region("Organiser")).to_be_visible()
    await expect(tab.page).to_have_url(path)

    await tab.confirm("Log out")
    await expect(tab.page).to_have_url("/login")
    await tab.page.goto(path)
    await tab.submit("Play as a guest", {"Your name": "Student"})
    await tab.button("Join as a player").wait_for()
    await expect(tab.region("Organiser")).to_have_count(0)


async def test_an_admin_has_the_controls_without_the_secret(crowd, server):
    admin, amber = await crowd.account("Admin"), await crowd.script("Amber")
    async with server.as_service() as service:
        await service.call("internal.auth.promote", username=admin["user"]["username"])
    league = await amber.call("league.create", kind="othello")
    await amber.call(f"league.{league['id']}.join")

    tab = await crowd.tab(admin, f"/league/{league['id']}")
    await tab.page.get_by_text("Remove an entrant").click()
    await tab.confirm("Remove Amber (guest)")
    await expect(tab.region("Entrants")).to_contain_text("0 so far")
    assert (await amber.call("auth.me"))["admin"] is False


async def test_a_wrong_secret_gives_no_controls_and_forfeits_show_without_a_link(crowd):
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    league = await amber.call("league.create", kind="othello", rounds=2, clock=UNHURRIED)
    for entrant in (amber, green):
        await entrant.call(f"league.{league['id']}.join")

    tab = await crowd.tab(await crowd.guest("Blue"), f"/league/{league['id']}#secret=guess")
    await expect(tab.page.get_by_text("The league's secret is wrong.")).to_be_visible()
    await tab.button("Organise this league").click()
    await tab.submit("Show the controls", {"Organiser's secret": "another guess"})
    await expect(tab.field("Organiser's secret")).to_have_accessible_description(re.compile("."))
    await tab.submit("Show the controls", {"Organiser's secret": league["secret"]})
    await tab.button("Start the league").click()

    await expect(tab.region("Latest games").locator(".board")).to_have_count(1)
    await green.call(f"league.{league['id']}.withdraw")
    results = tab.region("Cross table")
    await expect(results.locator(".outcome")).to_have_text(["1", "+", "0", "\N{MINUS SIGN}"])
    await expect(results.get_by_role("link")).to_have_count(2)
    await expect(tab.field("Winners").locator("bdi")).to_have_text(["Amber"])
    await audit(tab, "league-finished")
    await tab.page.set_viewport_size(NARROWEST)
    names = tab.region("Final table").locator("bdi")
    assert await names.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


async def test_many_games_to_a_pair_show_as_their_sum_and_a_reset_clears_it(crowd):
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    league = await amber.call("league.create", kind="tictactoe", rounds=250, clock=UNHURRIED)
    name = f"league.{league['id']}"
    tab = await crowd.tab(await crowd.guest("Projector"), f"/league/{league['id']}")
    sums = tab.region("Cross table").locator(".outcome")
    for stayer, leaver, winner in [(amber, green, "Amber"), (green, amber, "Green")]:
        for entrant in (stayer, leaver):
            await entrant.call(f"{name}.join")
        await expect(tab.region("Entrants")).to_contain_text("2 so far")
        started = await amber.call(f"{name}.start")
        await leaver.call(f"{name}.withdraw")
        await expect(sums).to_have_text(["250", "0"])
        await expect(sums.first).to_have_attribute("title", re.compile(f"^{winner} has 250 of 250"))
        await amber.call(f"{name}.reset", version=started["version"])
