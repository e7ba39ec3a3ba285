import asyncio
import json
import random
import re
from contextlib import AsyncExitStack

import pytest

from hexzones.bot.online import play_game
from hexzones.games import Match, new_game
from hexzones.games.cards import DECK, card_name, short_name
from hexzones.protocol.errors import Forbidden, Invalid, MoveRefused, NotYourTurn, Stale
from hexzones.records.exported import replay_record
from tests.rig.listener import Listener
from tests.rig.players import Inbox, Players, new_id, play_out
from tests.rig.raw import EVENT, SUBSCRIBE, SUBSCRIBED, RawSession, raw_session
from tests.rig.server import CORE, tuned_and_untuned

server = tuned_and_untuned()

ONE_DEAL = {"deals": 1}
SPELLINGS = {spell(card): card for card in DECK for spell in (str, short_name, card_name)}
CARD = re.compile(rf"(?<!\w)({'|'.join(SPELLINGS)})(?!\w)")


class Recorder(RawSession):
    """Keeps each message as it came, with the number of moves that had been sent by then."""

    def __init__(self, session, game, moves, seat=None):
        super().__init__(session.socket, session.realm)
        self.seat, self.heard, self._game, self._moves = seat, [], game, moves

    async def receive(self):
        while True:
            message = await super().receive()
            topic = message[3].get("topic", "") if message[0] == EVENT else ""
            if self._game in topic or ".game." not in topic:  # Other tests' games have cards too.
                self.heard.append((len(self._moves), message))
            if message[0] != EVENT:
                return message

    async def insist(self, uri, **kwargs):
        """Repeats a call through an outage."""
        async with asyncio.timeout(60):
            while (answer := await self.call(uri, kwargs=kwargs)) in (
                "unavailable",
                "canceled",
                "no_such_procedure",
            ):
                await asyncio.sleep(0.1)
        return answer


async def recorded_hearts(players, in_the_passing_round):
    """Plays one deal. Returns its record, and the recorders of the seats and of three onlookers."""
    *clients, watcher, listener = await players.guests(6)
    game_id, moves, rng = new_id(), [], random.Random(1)
    game = f"game.{game_id}"
    exact = [("exact", f"{game}.update")]
    async with AsyncExitStack() as stack:

        async def recorder(client, subscriptions, seat=None):
            credentials = (client.id, client.token) if client else ()
            session = await stack.enter_async_context(raw_session(players.server, *credentials))
            made = Recorder(session, game, moves, seat)
            for match, topic in subscriptions:
                assert (await made.ask(SUBSCRIBE, {"match": match}, topic))[0] == SUBSCRIBED
            return made

        seats = [await recorder(client, exact, seat) for seat, client in enumerate(clients)]
        everybody = [
            *seats,
            await recorder(watcher, exact),
            await recorder(None, exact),
            await recorder(listener, [("prefix", ""), ("wildcard", "game..update")]),
        ]
        await clients[0].call("lobby.create", kind="hearts", options=ONE_DEAL, id=game_id)
        for client in clients[1:]:
            await client.call("lobby.join", id=game_id)

        while True:
            states = await asyncio.gather(*(each.insist(f"{game}.state") for each in everybody))
            for each in everybody if len(moves) < 5 or len(moves) % 17 == 0 else ():
                assert "start" in await each.insist(f"{game}.history", detailed=True)
                assert "moves" in await each.insist(f"{game}.record")
            if states[0]["result"]:
                return await watcher.call(f"{game}.record"), everybody
            seat = rng.choice(states[0]["movers"])
            state, is_passing = states[seat], len(moves) < 4
            assert state["turn"] == seat
            assert [s for s, each in enumerate(states) if each["legal"]] == state["movers"]
            own = state["info"]["hand"][0]
            for other in seats:  # Refusals are recorded too.
                if is_passing or other.seat != seat:
                    refusal = await other.insist(f"{game}.play", move=own, ply=state["ply"])
                    assert refusal in ("illegal_move", "not_your_turn")
            moves.append(rng.choice(state["legal"]))
            request = {"move": moves[-1], "ply": 0 if is_passing else state["ply"]}
            update = await seats[seat].insist(f"{game}.play", **request)
            assert (update["ply"], update["move"]) == (len(moves), moves[-1])
            if len(moves) == 2:
                await in_the_passing_round()
                assert await seats[seat].insist(f"{game}.play", **request) == update


def check_no_card_came_too_soon(record, recorders):
    """What each may know is worked out here from the deal and the moves, and not by `observe`."""
    moves, movers = record["moves"], record["movedBy"]
    hands = Match.start(new_game("hearts", ONE_DEAL), record["seed"]).position.hands
    passes = dict(zip(movers[:4], moves[:4], strict=True))
    assert len(moves) == 56
    for recorder in recorders:
        seat, seen = recorder.seat, set()
        giver = None if seat is None else (seat - 1) % 4
        for ply, message in recorder.heard:
            if ply == len(moves):
                continue
            known = {*moves[4:ply], *(() if seat is None else hands[seat])}
            if seat is not None and ply >= 4:
                known |= set(passes[giver].split())
            text = json.dumps(message, ensure_ascii=False)
            cards = {SPELLINGS[spelling] for spelling in CARD.findall(text)}
            assert cards <= known, (seat, ply, cards - known, text)
            assert record["seed"] not in text
            assert not [p for s, p in passes.items() if s not in (seat, giver) and p in text]
            seen |= cards
        assert seen >= {*moves[4:-1], *(() if seat is None else hands[seat])}
        updates = [m for _, m in recorder.heard if m[0] == EVENT and is_update(m, record["id"])]
        for subscription in {message[1] for message in updates}:
            numbers = [message[4][0]["seq"] for message in updates if message[1] == subscription]
            assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) > len(moves)
        assert {message[4][0]["viewer"] for message in updates} == {seat}


def is_update(event, game_id):
    return event[3].get("topic", f"{game_id}.update").endswith(f"{game_id}.update")


async def test_no_byte_holds_a_card_too_soon_though_the_worker_is_killed(own_server):
    players = Players(await own_server("--workers=1", "--no-rate-limits", env=CORE))

    async def kill():
        players.server.kill("worker")

    try:
        check_no_card_came_too_soon(*await recorded_hearts(players, kill))
    finally:
        await players.close()


async def test_no_byte_holds_a_card_too_soon_without_the_routers_tuning(untuned_server):
    players = Players(untuned_server)
    try:
        check_no_card_came_too_soon(*await recorded_hearts(players, lambda: asyncio.sleep(0)))
    finally:
        await players.close()


async def hearts(players, **room):
    return await players.game("hearts", await players.guests(4), options=ONE_DEAL, **room)


async def test_a_sealed_move_is_played_once_whatever_the_others_do_meanwhile(players):
    games = await hearts(players)
    passes = [game.state["legal"][0] for game in games]
    turns = games[1].turns()
    assert (await anext(turns))["movers"] == [0, 1, 2, 3]
    next_turn = asyncio.ensure_future(anext(turns))

    first = await games[3].play(passes[3], 0)
    assert (first["turn"], first["movers"], first["legal"]) == (0, [0, 1, 2], [])
    seen = await games[1].until(lambda state: state["ply"] == 1)
    assert (seen["turn"], seen["lastMove"]["move"], next_turn.done()) == (1, "?", False)
    with pytest.raises(MoveRefused):
        await games[1].play(passes[2], 0)
    assert (await next_turn)["ply"] == 1
    with pytest.raises(NotYourTurn):
        await games[3].play(passes[3], 1)
    with pytest.raises(Stale):
        await games[3].play(games[0].state["legal"][1], 0)
    with pytest.raises(Stale):
        await games[0].play(passes[0], 2)

    await games[2].play(passes[2], 0)
    await games[1].play(passes[1], 1)
    last = await games[0].play(passes[0], 0)
    assert [(each["ply"], each["move"]) for each in last["revealed"]] == [(1, passes[3])]
    assert await games[3].play(passes[3], 0) == first
    assert await games[0].play(passes[0], 2) == last
    assert (await games[0].call("state"))["ply"] == 4


async def test_a_move_that_comes_after_its_seat_has_left_is_passed_over(players):
    games = await hearts(players)
    late, passed = (game.state["legal"][0] for game in games[:2])
    await games[0].call("resign")
    assert await games[0].play_if_current(late, 0) is None
    await games[1].play(passed, 0)
    with pytest.raises(NotYourTurn):
        await games[1].play_if_current(passed, 1)


async def test_each_follower_keeps_its_own_view_on_a_connection_that_serves_several(players):
    partner, service, stranger = (
        await players.partner(),
        await players.service(),
        await players.guest(),
    )
    made = [await partner.call("auth.ensure", externalId=n, username=f"Member {n}") for n in "ab"]
    users = [each["user"]["id"] for each in made]
    await partner.call("presence.set", users=users, seconds=600)
    host, other = await players.guests(2)
    room = await host.call("lobby.create", kind="hearts", options=ONE_DEAL)
    to_partner, to_service = Inbox(), Inbox()
    await partner.subscribe(f"game.{room['id']}.update", to_partner)
    await service.subscribe(f"game.{room['id']}.update", to_service)
    for user in users:
        await partner.call("lobby.join", id=room["id"], asUser=user)
    await other.call("lobby.join", id=room["id"])
    seats = [
        await host.follow(room["id"]),
        *[await partner.follow(room["id"], as_user=user) for user in users],
        await other.follow(room["id"]),
    ]
    second_tab = await (await players.again(host)).follow(room["id"])
    followers = [
        *seats,
        second_tab,
        await partner.follow(room["id"]),
        await stranger.follow(room["id"]),
    ]

    async def check(update):
        for game in followers:
            state = await game.until(lambda state: state["seq"] == update["seq"])
            assert state == await game.call("state")
            assert state["viewer"] == game.seat

    for _ in range(9):
        mover = seats[seats[0].state["movers"][-1]]
        await check(await mover.play(mover.state["legal"][0]))
    for game in seats[:3]:
        await game.call("resign")
    await check(await seats[3].call("chat", text="Good game"))
    assert "?" not in json.dumps([second_tab.state["cells"], second_tab.state["position"]])
    assert {update.get("viewer", "all") for update in to_partner.events} == {1, 2, "all"}
    assert {update.get("viewer", "all") for update in to_service.events} == {None, "all"}
    firsts = {update["seq"]: update for update in reversed(to_partner.events)}.values()
    assert all(update["legal"] for update in firsts if {1, 2} & {*update["movers"]})


async def test_the_replay_shows_all_or_any_view_once_the_game_is_over(shared_server):
    players = Players(shared_server)
    games = await hearts(players, private=True)
    hands = [game.state["info"]["hand"] for game in games]
    for view in (1, "all"):
        with pytest.raises(Forbidden, match="only your own view"):
            await games[0].call("history", view=view)
    with pytest.raises(Invalid, match="no seat 4"):
        await games[0].call("history", view=4)
    await play_out(games)

    async def dealt(**view):
        page = await games[0].call("history", **view)
        hidden = sum(row["move"] == "?" for row in page["moves"])
        cards = [page["start"]["cells"][f"hand{seat}"]["cards"] for seat in range(4)]
        return page["view"], hidden, [hand for hand in cards if "?" not in hand]

    assert await dealt() == await dealt(view="all") == ("all", 0, hands)
    assert await dealt(view=2) == (2, 2, [hands[2]])
    assert await dealt(view="watcher") == ("watcher", 4, [])
    record = await games[0].call("record")
    assert list(replay_record(record).outcome.ranks) == record["result"]["ranks"]
    assert record["result"]["ending"] == "the last deal was played"
    await players.close()


async def test_three_computers_pass_without_waiting_for_a_bot_which_sees_its_view(shared_server):
    players = Players(shared_server)
    client = await players.guest()
    room = await client.call("lobby.create", kind="hearts", options=ONE_DEAL, computer="easy")
    game = await client.follow(room["id"])
    await game.until(lambda state: state["movers"] == [0])
    bot = Listener()
    assert (await play_game(game, bot)).result["reason"] == "rules"
    record = await game.call("record")
    passes = list(zip(range(1, 5), record["movedBy"], record["moves"], strict=False))
    told_late = [each for each in passes if each[1] == 3] + [p for p in passes if p[1] in (1, 2)]
    assert [move for _, move in bot.heard] == ["?"] * 3 + record["moves"][3:]
    assert bot.told_late == told_late
    assert all(set(asked.cells["hand1"]["cards"]) == {"?"} for asked, _ in bot.asked[:-1])
    await players.close()
