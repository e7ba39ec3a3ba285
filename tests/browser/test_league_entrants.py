"""What the league pages tell an entrant, and what survives a slip of the hand."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.tab import PHONE
from tests.league.entrants import UNHURRIED, row_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

ALMOST_A_DAY = re.compile(r"(23:5\d:\d\d|24:00:00)")


async def opened(entrants, **terms):
    """A league's id, with its first entrant as the organiser."""
    league = await entrants[0].call("league.create", kind="tictactoe", **UNHURRIED | terms)
    for entrant in entrants:
        await entrant.call(f"league.{league['id']}.join")
    return league["id"]


async def test_a_day_long_league_shows_its_wait_and_counts_it_down(crowd):
    me, amber = await crowd.guest("Blue"), await crowd.script("Amber")
    blue = await crowd.tab(me, "/leagues", **PHONE)
    await blue.button("New league").click()
    wait = blue.field("Wait for an entrant").locator("option:checked")
    await expect(wait).to_have_text("2 min, to suit the clock")
    await blue.field("Clock").select_option(label="1 day a move")
    await expect(wait).to_have_text("1 day, to suit the clock")
    await blue.submit("Create league", {"Name": "By post"})
    await blue.button("Join as a player").dblclick(delay=100)
    await expect(blue.page.get_by_text("waits 1 day for an entrant")).to_be_visible()
    name = f"league.{blue.page.url.rpartition('/')[2]}"
    await amber.call(f"{name}.join")
    await expect(blue.region("Entrants")).to_contain_text("2 so far")
    await blue.button("Start the league").dblclick(delay=100)
    await blue.status.wait_for()

    await amber.call(f"game.{blue.game_id}.resign")
    await expect(blue.result.get_by_role("timer")).to_have_text(ALMOST_A_DAY)
    await blue.page.goto("/")
    await expect(blue.region("Leagues that wait for you")).to_contain_text(ALMOST_A_DAY)
    await blue.page.get_by_role("link", name="By post").last.click()
    await expect(blue.region("Standings").get_by_text("not ready")).to_have_count(2)
    await audit(blue, "league-not-ready")
    await blue.button("Ready for the next game").dblclick(delay=100)
    await expect(blue.region("Standings").get_by_text("not ready")).to_have_count(1)
    await expect(blue.dialog).to_have_count(0)

    await amber.call(f"{name}.ready")
    await blue.status.wait_for()
    await amber.call(f"game.{blue.game_id}.resign")
    await expect(blue.result).to_contain_text("You have no games left in this league.")
    await expect(blue.button("Ready for the next game")).to_have_count(0)


async def test_an_entrant_who_watches_another_board_is_taken_to_their_own(crowd):
    users = [await crowd.guest(name) for name in ("Amber", "Green", "Blue")]
    entrants = [await crowd.script(user) for user in users]
    name = f"league.{await opened(entrants, rounds=1)}"
    league = await entrants[0].call(f"{name}.start")
    idle, loser, _ = sorted(entrants, key=lambda entrant: bool(row_of(league, entrant)["game"]))
    watched = row_of(league, loser)["game"]
    tab = await crowd.tab(users[entrants.index(idle)], f"/game/{watched}")
    await tab.status.wait_for()

    await loser.call(f"game.{watched}.resign")
    await loser.call(f"{name}.ready")
    await expect(tab.button("Resign")).to_be_visible()
    assert tab.game_id == row_of(await loser.call(f"{name}.state"), idle)["game"]


async def test_a_phone_shows_joint_winners_the_deciding_tie_break_and_what_the_signs_mean(crowd):
    entrants = [await crowd.script(name) for name in ("Amber", "Green", "Rose", "Grey", "Teal")]
    league_id = await opened(entrants, rounds=1)
    name, places = f"league.{league_id}", [entrant.id for entrant in entrants]
    organiser = entrants[0]

    async def decide(upset):
        """The earlier entrant wins each game, except that the first loses to `upset`."""
        await organiser.call(f"{name}.start")
        for game in (await organiser.call(f"{name}.games"))["games"]:
            seats = [places.index(user["id"]) for user in game["players"]]
            winner = upset if sorted(seats) == [0, upset] else min(seats)
            league = await organiser.call(f"{name}.award", game["number"], seats.index(winner))
        return league

    league = await decide(upset=2)
    tab = await crowd.tab(await crowd.guest("Blue"), f"/league/{league_id}", **PHONE)
    step = tab.field("Winners").get_by_role("listitem")
    await expect(step).to_have_text([re.compile("Amber.*Green.*Rose.*3 points each")])
    await expect(tab.region("Cross table")).to_contain_text("lost by forfeit")
    await expect(tab.region("Final table").get_by_text("H2H", exact=True)).to_be_hidden()

    await organiser.call(f"{name}.reset", version=league["version"])
    await decide(upset=4)
    await expect(step.locator("bdi")).to_have_text(["Amber", "Green", "Rose"])
    await expect(tab.region("Final table").get_by_text("H2H", exact=True)).to_be_visible()
    await audit(tab, "league-tie-break")


async def test_a_sum_of_many_games_opens_each_of_them(crowd):
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    league_id = await opened([amber, green], rounds=5)
    game_id = row_of(await amber.call(f"league.{league_id}.start"), amber)["game"]
    await amber.call(f"league.{league_id}.remove", user=green.id)
    tab = await crowd.tab(await crowd.guest("Blue"), f"/league/{league_id}")
    await expect(tab.region("Final table")).to_contain_text("removed")
    await tab.region("Cross table").get_by_role("button").first.dblclick(delay=100)
    await expect(tab.dialog.locator(".outcome")).to_have_text(["1", "+", "+", "+", "+"])
    await audit(tab, "league-pair")
    await tab.dialog.get_by_role("link").click()
    await expect(tab.heading("Amber won")).to_be_visible()
    assert tab.game_id == game_id


async def test_the_secret_dialog_takes_the_link_and_a_cut_link_spares_a_good_secret(crowd):
    league = await (await crowd.script("Amber")).call("league.create", kind="othello")
    path = f"/league/{league['id']}"
    link = f"{crowd.url}{path}#secret={league['secret']}"
    tab = await crowd.tab(await crowd.guest("Teacher"), path)
    await tab.button("Organise this league").click()
    await tab.submit("Show the controls", {"Organiser's secret": link})
    await expect(tab.region("Organiser")).to_be_visible()

    await tab.page.goto(link[:-3])
    await expect(tab.page.get_by_text("The league's secret is wrong.")).to_be_visible()
    await tab.page.reload()
    await tab.page.get_by_text("Organiser's link (keep").click()
    await expect(tab.field("Organiser's link")).to_contain_text(league["secret"])
