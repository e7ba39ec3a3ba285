"""Each game is played to its end through its board. Hexzones is, in test_meeting.py."""

import re
from itertools import accumulate, cycle, pairwise

import pytest
from playwright.async_api import expect

from hexzones.bot import Position
from hexzones.bot.online import play_game
from tests.browser.tab import PHONE, first_target

pytestmark = pytest.mark.asyncio(loop_scope="session")

MANY_PASSES = (
    "c2 b4 e5 c1 a4 a5 b1 c5 b6 a1 b2 b3 a3 c6 d5 a6 "
    "b5 a2 d1 d6 e3 d2 f5 f4 e4 e2 f2 f3 f6 e6 e1 f1"
)


async def test_tic_tac_toe_is_won_and_replayed_by_keyboard_alone(crowd):
    blue, amber, game_id = await crowd.duel("tictactoe")
    ending = crowd.plays(amber, game_id, lambda state: state["legal"][-1])
    press = blue.page.keyboard.press
    for _ in range(12):
        if await blue.page.locator("[data-cell]:focus").count() == 0:
            await press("Tab")
    await expect(blue.cell("a1")).to_be_focused()

    for keys, cell in [
        (["ArrowDown", "ArrowRight", "ArrowUp", "Enter"], "b1"),
        (["ArrowLeft", "Space"], "a1"),
        (["n", "Enter"], "c1"),
    ]:
        assert await blue.has_turn()
        for key in keys:
            await press(key)
        await expect(blue.page.locator(f".targets [data-cell={cell}].target")).to_have_count(0)
    end = await ending
    assert end["info"]["line"] == ["a1", "b1", "c1"]
    await blue.shows_end(end, seat=0)
    await expect(blue.heading("You won")).to_be_focused()

    await press("Home")
    await blue.shows({})
    await press("ArrowRight")
    await press("ArrowRight")
    await blue.shows({"b1": {"owner": 0}, "c3": {"owner": 1}})
    await expect(blue.announcer).to_have_text("Amber played c3.")
    await press("ArrowLeft")
    await blue.shows({"b1": {"owner": 0}})
    await press("End")
    await blue.shows(end["cells"])


async def test_connect_four_is_played_by_touch_on_a_phone(crowd):
    blue, amber, game_id = await crowd.duel("connect4", device=PHONE)
    ending = crowd.plays(amber, game_id)
    await expect(blue.page.locator(".play-area .board")).to_be_in_viewport(ratio=1)
    # Two quick taps on one spot would be a double tap.
    spots = cycle({"x": 20, "y": y} for y in (60, 160))
    await blue.play_out(lambda tab: tab.targets.last.tap(position=next(spots)))
    await blue.shows_end(await ending, seat=0)
    await expect(blue.result.get_by_role("heading")).to_be_in_viewport()
    assert await blue.page.evaluate("document.documentElement.scrollWidth") <= 390


async def test_dots_and_boxes_is_played_to_the_last_box(crowd):
    blue, amber, game_id = await crowd.duel("dots", options={"size": 3})
    ending = crowd.plays(amber, game_id)
    await blue.play_out(first_target)
    end = await ending
    assert sum(end["scores"]) == 4
    await blue.shows_end(end, seat=0)


async def test_nobody_misses_a_second_turn_in_an_othello_game_with_many_passes(crowd):
    """The browser plays a bot on the bot library, and each side passes three times."""
    squares = MANY_PASSES.split()
    positions = list(accumulate(squares, Position.after, initial=Position.start("othello", size=6)))
    turns = [position.turn for position in positions]
    assert sorted(now for before, now in pairwise(turns) if now == before) == [0, 0, 0, 1, 1, 1]

    blue, amber, game_id = await crowd.duel("othello", options={"size": 6})
    book = {position.raw: square for position, square in zip(positions, squares, strict=False)}
    bot = crowd.background(play_game(await amber.follow(game_id), lambda now: book[now.raw]))
    for ply, square in enumerate(squares):
        if turns[ply] == 0:
            await blue.page.locator(f"[data-ply='{ply}']").wait_for(state="attached")
            if ply > 0 and turns[ply - 1] == 0:
                await expect(blue.status).to_contain_text("Your turnAmber had no move and passed.")
            await blue.cell(square).click()
    end = (await bot).state
    assert (end["ply"], end["result"]["reason"]) == (len(squares), "rules")
    await blue.shows_end(end, seat=0)


async def test_hexammon_for_four_is_played_with_armies_targets_and_counts(crowd):
    options = {"players": 4, "rows": 5, "columns": 5, "steps": 6, "maxMoves": 8}
    others = [await crowd.script(name) for name in ("Amber", "Green", "Rose")]
    room = await others[0].call("lobby.create", kind="hexammon", options=options, seat=1)
    blue = await crowd.tab(await crowd.guest("Blue"), f"/game/{room['id']}")
    await expect(blue.heading("Waiting for 2 more players")).to_be_visible()
    for other in others[1:]:
        await other.call("lobby.join", id=room["id"])
    endings = [crowd.plays(other, room["id"], stay_at_home) for other in others]

    async def step(*controls):
        assert await blue.has_turn()

        async def press_each(_):
            for control in controls:
                await control.click()

        await blue.move(press_each)

    replenish, cell = blue.button("Replenish"), blue.cell
    await expect(blue.page.get_by_text("6 steps left")).to_be_visible()
    await step(cell("1.5"), replenish)
    await step(replenish)
    await step(replenish)
    await cell("2.5").click()
    await blue.field("Units to move").fill("2")
    await blue.move(lambda tab: tab.button("Move 2 of 3").click())
    await step(cell("2.5"), cell("2.4"), blue.button("Move 2 of 2"))
    await expect(blue.page.get_by_text("1 step left")).to_be_visible()
    await step(cell("2.4"), cell("3.4"), blue.button("Move 2 of 2"))
    await expect(cell("3.4")).to_have_accessible_name("3.4, Blue, 2 units")
    await step(cell("1.5"), replenish)
    await blue.play_out(lambda _: replenish.click())

    end = await endings[0]
    assert end["cells"]["1.5"] == {"owner": 0, "units": 8, "castle": True}
    await blue.shows_end(end, seat=0)
    await expect(blue.result).to_contain_text("You came fourth.")


def stay_at_home(state):
    return next(move for move in state["legal"] if move.startswith("replenish"))


async def test_the_computer_answers_until_the_game_ends(crowd):
    blue = await crowd.tab(await crowd.guest("Blue"))
    await blue.start("Tic-tac-toe", "Computer")
    await blue.choose("Hard")
    await blue.button("Start").click()
    await blue.play_out(first_target)
    verdict = re.compile(r"Draw|Computer \(hard\) won")
    await expect(blue.result.get_by_role("heading")).to_have_text(verdict)
