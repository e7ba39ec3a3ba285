"""Games whose boards are declared in Python: chess, Go and draughts."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTE_SLIDES = """() => {
    window.slides = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (steps, ...rest) {
        slides.push([this.parentNode.dataset.piece, steps.length]);
        return animate.call(this, steps, ...rest);
    };
}"""


def reciting(moves):
    """Plays its own of a game's moves."""
    return lambda state: moves.split()[state["ply"]]


async def centre(tab, name):
    box = await tab.cell(name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def drag(tab, start, end):
    await tab.page.mouse.move(**await centre(tab, start))
    await tab.page.mouse.down()
    await tab.page.mouse.move(**await centre(tab, end), steps=3)
    await tab.page.mouse.up()


async def swipe(tab, start, end):
    screen = await tab.page.context.new_cdp_session(tab.page)
    first, last = await centre(tab, start), await centre(tab, end)
    halfway = {axis: (first[axis] + last[axis]) / 2 for axis in "xy"}
    touches = [("Start", [first]), ("Move", [halfway]), ("Move", [last]), ("End", [])]
    for phase, points in touches:
        event = {"type": f"touch{phase}", "touchPoints": points}
        await screen.send("Input.dispatchTouchEvent", event)


async def reaches(tab, ply):
    await tab.page.locator(f"[data-ply='{ply}']").wait_for(state="attached")


async def test_chess_is_played_by_drag_click_and_key_to_a_promotion_that_mates(crowd):
    white, black, game_id = await crowd.duel("chess")
    moves = "h2h4 g7g5 h4g5 g8f6 g5f6 f8g7 f6g7 a7a6"
    ending = crowd.plays(black, game_id, reciting(moves))
    await expect(white.cell("g1")).to_have_accessible_name("g1, White, knight")

    await drag(white, "h2", "h5")
    await expect(white.cell("h2")).to_have_attribute("aria-pressed", "true")
    await drag(white, "h2", "h4")
    await reaches(white, 2)
    await white.cell("h4").click()
    await white.cell("g5").click()
    await reaches(white, 4)
    for key in ("Enter", "ArrowUp", "ArrowLeft", "Enter"):
        await white.page.keyboard.press(key)
    await reaches(white, 6)
    await drag(white, "f6", "g7")
    await reaches(white, 8)

    choices = white.page.get_by_role("group", name="Choose one")
    await drag(white, "g7", "h8")
    await white.button("Cancel").click()
    await expect(choices).to_be_hidden()
    await drag(white, "g7", "h8")
    await expect(choices.locator(":has(> img)")).to_have_text(["Queen", "Rook", "Bishop", "Knight"])
    await expect(white.button("Queen")).to_be_focused()
    await audit(white, "chess-promotion")
    await white.button("Rook").click()

    end = await ending
    assert end["cells"]["h8"] == {"owner": 0, "piece": "rook"}
    await white.shows_end(end, seat=0)
    await expect(white.page.locator("[data-check]")).to_have_attribute("data-check", "e8")


async def test_the_board_faces_black_and_flips_and_castling_slides_both_pieces(crowd):
    user, white = await crowd.guest("Blue"), await crowd.script("Amber")
    room = await white.call("lobby.create", kind="chess", seat=0)
    black = await crowd.tab(user, f"/game/{room['id']}")
    await black.status.wait_for()
    moves = "g1f3 g8f6 g2g3 g7g6 f1g2 f8g7 e1g1 e8g8 a2a3"
    crowd.plays(white, room["id"], reciting(moves))

    async def is_black_below():
        return (await centre(black, "h8"))["y"] > (await centre(black, "a1"))["y"]

    assert await is_black_below()
    await black.button("Flip the board").click()
    assert not await is_black_below()
    await black.page.keyboard.press("f")
    assert await is_black_below()

    await black.page.evaluate(NOTE_SLIDES)
    for ply in (1, 3, 5):
        await reaches(black, ply)
        await drag(black, *re.findall("..", moves.split()[ply]))
    await reaches(black, 7)
    assert await black.page.evaluate("slides") == [], "This browser asks for reduced motion."
    await black.page.emulate_media(reduced_motion="no-preference")
    await black.cell("e8").click()
    await black.cell("g8").click()
    await reaches(black, 9)
    assert sorted(await black.page.evaluate("slides")) == [["a3", 2], ["f8", 2], ["g8", 2]]


async def test_a_multi_jump_is_dragged_by_finger_and_slides_through_each_square(crowd):
    black, white, game_id = await crowd.duel("draughts", device=PHONE)
    moves = "c3-b4 b6-c5 d2-c3 f6-g5 e3-f4 g5-e3 f2-d4-b6"
    game = await white.follow(game_id)
    for ply in (0, 2, 4):
        await reaches(black, ply)
        await swipe(black, *moves.split()[ply].split("-"))
        await game.until(lambda state, ply=ply: state["ply"] > ply)
        await game.play(moves.split()[ply + 1])
    await expect(black.status).to_contain_text("A jump must be made.")
    await swipe(black, "f2", "d4")
    await expect(black.page.locator("[data-piece=d4]")).to_be_visible()
    await swipe(black, "d4", "b6")
    await reaches(black, 7)
    await game.until(lambda state: state["ply"] == 7)
    assert game.state["lastMove"]["move"] == "f2-d4-b6"
    await black.shows(game.state["cells"])
    assert await black.page.evaluate("scrollY") == 0

    await black.button("Previous move").click()
    await black.page.emulate_media(reduced_motion="no-preference")
    await black.page.evaluate(NOTE_SLIDES)
    await black.button("Next move").click()
    assert await black.page.evaluate("slides") == [["b6", 3]]
    await audit(black, "draughts")


async def test_go_shows_the_count_before_the_second_pass(crowd):
    black, white, game_id = await crowd.duel("go")
    ending = crowd.plays(white, game_id, reciting("e5 a2 e6 b1 e4 pass"))
    territory, scores = black.page.locator(".territory"), black.page.locator(".seats .score")
    await black.cell("e5").click()
    await reaches(black, 2)
    await expect(black.cell("a2")).to_have_accessible_name("a2, White, stone")
    await expect(scores).to_have_count(0)
    await black.button("Always show the count").click()
    await expect(scores).to_have_text(["Score 1", "Score 8.5"])
    await black.button("Always show the count").click()

    await black.cell("e6").click()
    await reaches(black, 4)
    await black.cell("a1").click(force=True)
    await expect(black.page.locator(".objection")).to_contain_text("a1 would have no liberty")
    await black.cell("e4").click()
    await expect(black.status).to_contain_text("Another pass ends it: White wins by 7.5.")
    await expect(territory).to_have_count(1)
    await expect(scores).to_have_text(["Score 3", "Score 10.5"])
    await audit(black, "go")
    await black.button("Pass").click()
    await black.shows_end(await ending, seat=0)


async def test_on_a_phone_a_stone_on_the_big_board_waits_to_be_confirmed(crowd):
    black, white, game_id = await crowd.duel("go", options={"size": 19}, device=PHONE)
    game = await white.follow(game_id)
    await expect(black.page.locator(".play-area .board")).to_be_in_viewport(ratio=1)
    await black.cell("d4").tap()
    await expect(black.button("Play D4")).to_be_visible()
    await black.cell("q16").tap()
    await black.button("Play Q16").tap()
    await game.until(lambda state: state["ply"] == 1)
    assert list(game.state["cells"]) == ["q16"]

    await black.page.goto(f"/embed/game/{game_id}")
    await expect(black.page.locator("[data-piece=q16] image")).to_be_visible()
