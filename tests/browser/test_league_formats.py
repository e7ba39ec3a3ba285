"""A Swiss, a knockout and an arena, as their players and organisers see them."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.tab import PHONE
from tests.league.entrants import UNHURRIED, row_of
from tests.rig.players import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def create(tab, format_, fields):
    """Fills the rest of the open form, and gives the league's name in the API."""
    await tab.choose(format_)
    await tab.field("Game").select_option(label="Tic-tac-toe")
    await tab.field("Clock").select_option(label="2 min a move")
    await tab.submit("Create league", {"Name": f"Club {format_}", **fields})
    await tab.region("Organiser").wait_for()
    await expect(tab.page).to_have_url(re.compile(r"/league/[0-9a-f-]{36}$"))
    return f"league.{tab.page.url.rpartition('/')[2]}"


async def game_of(client, name):
    async def running():
        return row_of(await client.call(f"{name}.ready"), client)["game"]

    return await eventually(running)


async def test_a_swiss_takes_a_latecomer_and_is_corrected_and_downloaded(crowd):
    organiser = await crowd.tab(await crowd.guest("Organiser"), "/leagues")
    await organiser.button("New league").click()
    await organiser.choose("Swiss")
    await organiser.choose("When I say so")
    name = await create(organiser, "Swiss", {"Rounds": "3"})
    amber, green = await crowd.script("Amber"), await crowd.script("Green")
    for entrant in (amber, green):
        await entrant.call(f"{name}.join")
    await organiser.button("Start the league").click()
    first = await game_of(amber, name)

    invitation = await organiser.field("Link to this league").locator("code").inner_text()
    blue = await crowd.tab(path=invitation, **PHONE)
    await blue.submit("Play as a guest", {"Your name": "Blue"})
    news = blue.region("What happens next")
    await expect(news).to_contain_text("You can still join, from round 2.")
    await blue.button("Join as a player").click()
    await green.call(f"game.{first}.resign")
    await expect(news).to_contain_text("Round 2 starts when the organiser says so.")

    # With Green sitting out, Blue meets Amber, and is fetched from another page for it.
    await green.call(f"{name}.rest")
    await amber.call(f"{name}.ready")
    await blue.page.get_by_role("link", name="Leaderboard").click()
    await organiser.button("Start round 2").click()
    await blue.status.wait_for()
    await expect(organiser.region("Pairings")).to_contain_text("Sitting out: Green.")
    await blue.confirm("Resign")
    await expect(blue.result).to_contain_text("Round 3 starts when the organiser says so.")
    await blue.link("Back to the league").click()
    await blue.button("Sit out round 3").click()
    await expect(news).to_contain_text("You sit out round 3.")
    await blue.button("Play round 3").click()
    await expect(news).to_contain_text("You will be taken to your game of round 3.")

    await organiser.field("Show").select_option(label="Round 1")
    await organiser.page.get_by_role("button", name=re.compile("^Correct.*Green")).click()
    await organiser.field("Result").select_option(label="Draw")
    await organiser.button("Save the result").click()
    await expect(organiser.region("Pairings")).to_contain_text("½ \N{EN DASH} ½ corrected")
    await expect(blue.region("Standings").locator(".key")).to_have_text(["1½", "½", "0"])
    await audit(organiser, "league-swiss")

    for entrant in (amber, green):
        await entrant.call(f"{name}.ready")
    await organiser.button("Start round 3").click()
    await organiser.field("Show").select_option(label="Round 3")
    await expect(organiser.region("Pairings")).to_contain_text("Bye: Amber.")
    await blue.status.wait_for()
    await green.call(f"game.{blue.game_id}.resign")

    await expect(organiser.region("Final table")).to_contain_text("Buchholz")
    assert "Blue" in await organiser.download("Table (CSV)")
    assert (await organiser.download("FIDE report (TRF)")).startswith("012 Club Swiss")
    games = (await organiser.download("All games")).splitlines()
    assert [json.loads(line)["kind"] for line in games] == ["tictactoe"] * 3


async def test_a_knockouts_drawn_match_plays_on_and_then_goes_to_the_higher_seed(crowd):
    users = [await crowd.guest(name) for name in ("Rose", "Blue", "Amber")]
    rose, amber = await crowd.script(users[0]), await crowd.script(users[2])
    league = await rose.call(
        "league.create", kind="tictactoe", format="knockout", rounds=1, **UNHURRIED
    )
    name, path = f"league.{league['id']}", f"/league/{league['id']}"
    await rose.call(f"{name}.join")
    blue, top_seed = await crowd.tab(users[1], path), await crowd.tab(users[0], "/leagues")
    await blue.button("Join as a player").click()
    await expect(blue.region("What happens next")).to_contain_text("the higher seed goes through")
    await blue.button("Leave the league").wait_for()
    await amber.call(f"{name}.join")
    await top_seed.button("New league").wait_for()
    await rose.call(f"{name}.start")
    await expect(top_seed.page.get_by_text("You have a bye in round 1.")).to_be_visible()
    await top_seed.link("See the league").click()
    await expect(top_seed.region("What happens next")).to_contain_text("You have a bye")

    for number in (1, 2, 3):
        game = await game_of(amber, name)
        await expect(blue.page).to_have_url(f"/game/{game}")
        await expect(top_seed.link(f"Watch game {number}")).to_be_visible()
        if number == 3:
            await audit(top_seed, "league-knockout")
        await rose.call(f"{name}.award", game=game, winner=None)
        await blue.link("Back to the league").click()

    await top_seed.confirm("Resign")
    await top_seed.link("Back to the league").click()
    drawn = top_seed.field("Semi-finals").get_by_role("listitem").last
    await expect(drawn.locator("b")).to_have_text(["1½", "1½"])
    await expect(drawn).to_contain_text("Level: by seed")
    await expect(drawn.locator(".through bdi")).to_have_text("Blue")
    await expect(top_seed.field("Winners").locator("bdi")).to_have_text(["Blue", "Rose", "Amber"])

    await blue.page.goto(f"/embed{path}")
    await expect(blue.field("Final").locator(".through bdi")).to_have_text("Blue")


async def test_an_arena_is_set_for_later_then_paused_in_and_deleted(crowd):
    blue = await crowd.tab(await crowd.guest("Blue"), "/leagues", timezone_id="UTC", **PHONE)
    await blue.button("New league").click()
    await expect(blue.field("Game")).not_to_contain_text("Hearts")
    await blue.choose("Arena")
    await expect(blue.field("Game")).to_contain_text("Hearts")
    await blue.field("Unit").select_option(label="days")
    later = datetime.now(UTC) + timedelta(hours=3, minutes=30)
    fields = {"Lasts": "2", "Start time (optional)": f"{later:%Y-%m-%dT%H:%M}"}
    name = await create(blue, "Arena", fields)
    news = blue.region("What happens next")
    await expect(news).to_contain_text("It starts in 3 h 2")
    await blue.button("Join as a player").click()
    await blue.button("Start now").click()
    await expect(news).to_contain_text(re.compile("It ends in (2 days|1 day 23 h)"))

    await blue.button("Pause my games").click()
    await expect(news).to_contain_text("You have paused")
    amber = await crowd.script("Amber")
    await amber.call(f"{name}.join")
    await blue.button("Pause the league").click()
    await blue.button("Return to play").click()
    await expect(news).to_contain_text("The organiser has paused the league.")
    await blue.button("Resume the league").click()
    await blue.status.wait_for()
    await amber.call(f"game.{blue.game_id}.resign")
    await blue.button("Ready for the next game").click()
    await expect(news).to_contain_text("Your place: 1 of 2, with 1 point.")
    await expect(blue.region("Games").get_by_role("listitem")).to_have_count(1)

    watcher = await crowd.tab(None, f"/embed/{name.replace('.', '/')}")
    await watcher.region("Standings").wait_for()
    await blue.confirm("Delete the league")
    await expect(blue.page).to_have_url("/leagues")
    await expect(watcher.heading("League deleted")).to_be_visible()
