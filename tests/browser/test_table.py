"""What players do around a game."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.crowd import unique
from tests.browser.tab import first_target
from tests.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_draw_is_declined_then_agreed_and_a_rematch_swaps_the_seats(crowd):
    blue, amber, game_id = await crowd.duel("othello")
    game = await amber.follow(game_id)
    await game.call("draw", ply=0)
    wire = await Wire.tap(blue.page)
    await blue.page.reload()
    # The Update shows the next button before the call is answered.
    async with wire.holding(".draw", '"accept":false'):
        await blue.button("Decline").click()
        await blue.button("Offer draw").click()
        await expect(blue.button("Draw offered")).to_be_disabled()
    await game.call("draw", ply=0)
    await expect(blue.result).to_contain_text("The players agreed")

    await blue.button("Rematch").click()
    await blue.button("Withdraw rematch offer").click()
    await blue.button("Rematch").wait_for()
    await amber.call("lobby.rematch", id=game_id)
    await blue.button("Accept the rematch").wait_for()
    await amber.call("lobby.leave", id=game_id)
    await blue.button("Rematch").wait_for()
    assert await amber.call("lobby.rematch", id=game_id) == {"game": None}
    await blue.button("Accept the rematch").click()
    await expect(blue.status).to_contain_text("Amber to move")
    assert blue.game_id != game_id


async def test_a_clock_runs_for_the_player_to_move_until_the_flag_falls(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe", clock={"initial": 5, "increment": 0})
    game, clocks = await amber.follow(game_id), blue.page.get_by_role("timer")
    await expect(blue.status).to_contain_text("left for the first move")
    await expect(clocks).to_have_text(["0:05.0", "0:05.0"])
    await blue.cell("a1").click()
    await game.until(lambda state: state["ply"] == 1)
    await game.play("b2")
    await expect(clocks).to_have_text([re.compile(r"0:0[0-4]\.\d"), "0:05.0"])
    await expect(blue.result).to_contain_text("You ran out of time.")
    await expect(clocks).to_have_text(["0:00.0", "0:05.0"])


async def test_names_and_chat_stay_text(crowd):
    markup = "<img src=x onerror=alert(1)>"
    amber = await crowd.script("<b>Amber</b>")
    room_name = unique(markup)
    await amber.call("lobby.create", kind="othello", name=room_name)
    blue = await crowd.tab(await crowd.guest("Blue"))
    room = blue.page.get_by_role("link", name=room_name)
    await expect(room).to_contain_text("<b>Amber</b>")
    await room.click()

    await blue.submit("Send", {"Message": "<i>hello</i> &amp;"})
    chat = blue.page.get_by_role("log").locator("p")
    await expect(chat).to_have_text(["Blue <i>hello</i> &amp;"])
    await amber.call(f"game.{blue.game_id}.chat", text=markup)
    said = ["Blue <i>hello</i> &amp;", f"<b>Amber</b> {markup}"]
    await expect(chat).to_have_text(said)
    await blue.page.reload()
    await expect(chat).to_have_text(said)
    await expect(blue.page.locator("main img, main i")).to_have_count(0)


async def test_a_spectator_follows_a_game_live_and_takes_its_record_home(crowd):
    name = unique("Blue")
    players = [await crowd.script(name), await crowd.script("Amber")]
    room = await players[0].call("lobby.create", kind="othello", options={"size": 4})
    await players[1].call("lobby.join", id=room["id"])
    green = await crowd.tab(await crowd.guest("Green"))
    await green.region("Games to watch").get_by_role("link", name=name).click()
    await expect(green.status).to_contain_text(f"{name} to move")
    await expect(green.page.locator("[data-cell], .status button, .chat input")).to_have_count(0)

    endings = [crowd.plays(player, room["id"]) for player in players]
    end = await endings[0]
    await expect(green.result).to_be_visible()
    await green.shows(end["cells"])

    record = json.loads(await green.download("Download the record"))
    await expect(green.region("Moves").locator("li span")).to_have_text(record["moves"])
    assert len(record["moves"]) == end["ply"]


async def test_the_lobby_shows_a_games_terms_and_when_it_is_your_turn(crowd):
    blue, amber, game_id = await crowd.duel("othello", options={"size": 6})
    game = await amber.follow(game_id)
    await blue.move(first_target)
    await blue.link("Play").click()
    mine = blue.region("Your games")
    await expect(mine).to_contain_text("Othello · Board size: 6 · No clockAmber to moveResume")
    await game.until(lambda state: state["ply"] == 1)
    await game.play(game.state["legal"][0])
    await expect(mine).to_contain_text("Your turn")


async def test_moves_sound_until_that_is_turned_off_and_preferences_outlast_a_reload(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe")
    crowd.plays(amber, game_id)
    count_tones = "tones = 0; OscillatorNode.prototype.stop = () => tones++; 0"
    await blue.page.evaluate(count_tones)
    await blue.move(first_target)
    assert await blue.has_turn()
    assert await blue.page.evaluate("tones") > 0

    await blue.button("Preferences").click()
    await blue.field("Sounds").uncheck()
    await blue.choose("Dark")
    await blue.page.reload()
    await blue.page.evaluate(count_tones)
    await blue.play_out(first_target)
    assert await blue.page.evaluate("tones") == 0
    await expect(blue.page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")


async def test_a_finished_game_of_chess_is_downloaded_as_pgn(crowd):
    white, black = [await crowd.script(unique(name)) for name in ("Blue", "Amber")]
    room = await white.call("lobby.create", kind="chess")
    await black.call("lobby.join", id=room["id"])
    for ply, move in enumerate(["f2f3", "e7e5", "g2g4", "d8h4"]):
        await (white, black)[ply % 2].call(f"game.{room['id']}.play", move=move, ply=ply)
    green = await crowd.tab(await crowd.guest("Green"), f"/game/{room['id']}")
    async with green.page.expect_download() as download:
        await green.button("Download as PGN").click()
    file = await download.value
    assert file.suggested_filename.endswith(".pgn")
    assert "1. f3 e5 2. g4 Qh4# 0-1" in (await file.path()).read_text()
