"""Hearts, as a card table that its rules declare."""

import re

import pytest
from playwright.async_api import expect

from hexzones.games.cards import card_name, short_name
from tests.browser.audit import audit
from tests.browser.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
TERMS = {"kind": "hearts", "options": {"deals": 1}, "clock": {"initial": 600}, "seat": 0}
OBJECTIONS = re.compile("two of clubs leads|must follow suit|No points")
CORNER = {"x": 8, "y": 20}
"""All that shows of a card in a full hand."""


def hand(tab):
    return tab.page.get_by_role("toolbar", name="Your hand").get_by_role("button")


def face_up(tab):
    return tab.page.locator(".card-table img")


async def test_a_deal_is_played_on_a_small_phone_and_replayed_in_any_view(crowd):
    user = await crowd.guest("Blue")
    room = await (await crowd.script(user)).call("lobby.create", computer="easy", **TERMS)
    tab = await crowd.tab(user, f"/game/{room['id']}", **SMALL_PHONE)
    await expect(hand(tab)).to_have_count(13)
    await expect(face_up(tab)).to_have_count(13)
    for shown in (hand(tab).first, hand(tab).last, tab.button("Pass left"), tab.status):
        await expect(shown).to_be_in_viewport(ratio=1)
    for place in (0, 5, 12):
        await expect(tab.button("Pass left")).to_be_disabled()
        await hand(tab).nth(place).tap(position=CORNER)
    await tab.button("Pass left").tap()

    for left in range(13, 0, -1):
        await expect(hand(tab)).to_have_count(left)
        await tab.page.locator(".playable").first.tap(position=CORNER)
        await tab.button("Play").tap()
    await expect(tab.result).to_contain_text("The last deal was played.")

    moves, view = tab.region("Moves"), tab.field("Show")
    await expect(moves.get_by_text("Hidden")).to_have_count(0)
    await tab.button("First position").tap()
    await expect(face_up(tab)).to_have_count(52)
    await view.select_option("2")
    await expect(face_up(tab)).to_have_count(13)
    await expect(tab.page.locator(".held")).to_have_accessible_name(
        await spoken_hand(crowd, user, room["id"], seat=2)
    )
    await expect(moves.get_by_text("Hidden")).to_have_count(2)
    await view.select_option("watcher")
    await expect(face_up(tab)).to_have_count(0)
    await view.select_option("all")
    await expect(face_up(tab)).to_have_count(52)
    await audit(tab, "hearts-replay")


async def spoken_hand(crowd, user, game_id, seat):
    history = await (await crowd.script(user)).call(f"game.{game_id}.history", view=seat)
    cards = ", ".join(map(card_name, history["start"]["info"]["hand"]))
    return f"Hand of Computer 2 (easy): {cards}"


async def test_four_pass_at_once_and_a_trick_is_played_by_keyboard(crowd):
    user = await crowd.guest("Blue")
    clients = [await crowd.script(each) for each in (user, "Amber", "Green", "Rose")]
    room = await clients[0].call("lobby.create", **TERMS)
    for client in clients[1:]:
        await client.call("lobby.join", id=room["id"])
    tab = await crowd.tab(user, f"/game/{room['id']}")
    watcher = await crowd.tab(await crowd.guest("Watcher"), f"/game/{room['id']}")
    own, *others = games = [await client.follow(room["id"]) for client in clients]
    keyboard, moves = tab.page.keyboard, tab.region("Moves")

    await expect(watcher.status).to_contain_text("4 players to move")
    await hand(tab).first.focus()
    await keyboard.press("Enter")
    passes = {game.seat: game.state["legal"][0] for game in others}
    for game in others[1:]:
        await game.play(passes[game.seat])
    await expect(moves.get_by_text("Hidden")).to_have_count(2)
    await expect(tab.status).to_contain_text("Your turn")
    await expect(hand(tab).first).to_have_attribute("aria-pressed", "true")
    await expect(tab.page.get_by_role("img", name="3 cards face down, sealed")).to_have_count(2)
    await expect(tab.page.locator(".seats [aria-current=true]")).to_have_count(2)
    await audit(tab, "hearts-passing")
    for key in ("ArrowRight", "Enter", "End", "Enter", "Shift+Tab", "Enter"):
        await keyboard.press(key)
    await expect(hand(tab)).to_have_count(10)
    await expect(watcher.status).to_contain_text(
        f"{own.state['players'][others[0].seat]['username']} to move"
    )
    await expect(face_up(watcher)).to_have_count(0)

    await others[0].play(passes[others[0].seat])
    await expect(moves).to_contain_text(" ".join(map(short_name, passes[3].split())))
    await expect(hand(tab).and_(tab.page.locator("[aria-label$=', new']"))).to_have_count(3)
    await expect(watcher.region("Moves").get_by_text("Hidden")).to_have_count(4)

    for ply in range(4, 8):
        turn = (await own.until(lambda state, ply=ply: state["ply"] == ply))["turn"]
        game = next(game for game in games if game.seat == turn)
        state = await game.until(lambda state, ply=ply: state["ply"] == ply)
        if game is not own:
            await game.play(state["legal"][0])
            continue
        await expect(tab.page.locator(".playable")).to_have_count(len(state["legal"]))
        await tab.page.locator(".barred").last.press("Enter")
        await expect(tab.page.locator(".asking")).to_contain_text(OBJECTIONS)
        await tab.page.locator(".playable").first.press("Enter")
        await expect(hand(tab)).to_have_count(12)
        await expect(hand(tab).and_(tab.page.locator(":focus"))).to_have_count(1)
    await expect(watcher.page.get_by_role("img", name="taken by")).to_have_count(4)
    await audit(watcher, "hearts-watching")
