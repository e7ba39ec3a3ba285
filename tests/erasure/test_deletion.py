from functools import partial
from types import SimpleNamespace

import pytest

from hexzones.client import Client
from hexzones.protocol.errors import Forbidden, Unauthorized, WrongPassword
from tests.coordinator.hall import Hall
from tests.erasure.traces import answers, backup, lines_with, reading_games, remains
from tests.gateways.outside.tictactoe import TicTacToe, meet
from tests.league.entrants import UNHURRIED, Club, row_of
from tests.moderation.calls import deeds, reports_of
from tests.rig.players import PASSWORD, eventually, new_name, play_moves, play_out
from tests.rig.push import PushService


@pytest.fixture
async def browser():
    async with PushService() as service:
        yield service.browser()


async def shows_as_deleted(game, user):
    """Any worker may resign for the user before the game's own worker has changed the name."""
    await game.until(lambda state: state["players"][0] == remains(user.id))


class Life:
    """A user who uses every feature, and the calls by which others can read of it."""

    def __init__(self, players, user, name, friend):
        self.players, self.user, self.name, self.friend = players, user, name, friend
        self.said = new_name()
        self.calls = [
            (procedure, who.id)
            for procedure in ("auth.user", "games.of", "ratings.of")
            for who in (user, friend)
        ]
        self.calls += [(name,) for name in ("lobby.mine", "lobby.pending", "games.turns")]
        self.calls += [("ratings.top", "tictactoe"), ("lobby.list",), ("league.list",)]
        self.calls += [("lobby.list", None, "started"), ("games.records", None, True)]

    async def game(self, kind="tictactoe", **terms):
        title = f"{self.name}'s table"
        games = await self.players.game(kind, [self.user, self.friend], name=title, **terms)
        await self.talk_in(games)
        return games

    async def talk_in(self, games):
        await games[0].call("chat", text=f"I say {self.said}", id=self.said)
        await games[1].call("chat", text="Good luck")
        self.calls += [*reading_games([games[0].id]), ("lobby.get", games[0].id)]

    async def play(self):
        self.finished = await self.game(rated=True)
        await play_out(self.finished)
        await self.user.call("lobby.rematch", self.finished[0].id)
        self.running = [
            await self.game("go", private=True),
            await self.game("othello", clock={"perMove": 86400}),
        ]
        await play_moves(self.running[1], "f5", "d6")
        self.calls.append((f"game.{self.running[0][0].id}.export",))
        self.waiting, closed = [
            (await self.user.call("lobby.create", kind="dots", name=self.name))["id"]
            for _ in range(2)
        ]
        await self.user.call("lobby.leave", closed)
        await self.user.call("lobby.seek", "dots", {"perMove": 7531})
        self.calls += [("lobby.get", self.waiting), ("lobby.get", closed)]

    async def meet_others(self, browser):
        user, friend, third = self.user, self.friend, await self.players.guest()
        self.challenges = [
            (await user.call("lobby.challenge", friend.id, "dots", name=self.name))["id"],
            (await friend.call("lobby.challenge", self.name, "dots"))["id"],
        ]
        await user.call("auth.block", third.id)
        await user.call("push.subscribe", **browser.subscription, kinds=["turn"])
        self.calls += [("lobby.get", room) for room in self.challenges]
        self.calls += [("auth.search", self.name[:-1]), ("auth.online",), ("auth.blocked",)]

    async def be_moderated(self, former):
        """The friend is an admin."""
        user, admin, game = self.user, self.friend, self.finished[0].id
        line = await self.finished[0].call("chat", text=self.said)
        await admin.call("auth.report", user.id, "abuse", f"{self.name}!", game, line["at"])
        await user.call("auth.report", admin.id, "abuse", f"{self.name} says {self.said}", game)
        [self.report] = await reports_of(admin, admin)
        for name in (former, self.name):
            await admin.call("admin.rename", user.id, name)
        await admin.call("admin.reset", user.id)
        self.calls += [("admin.report", self.report["id"]), ("admin.users", self.name[:-1])]
        self.calls += [(f"admin.{what}",) for what in ("reports", "log", "games", "invitations")]

    async def league(self, organiser, **terms):
        league = await organiser.call("league.create", kind="tictactoe", **UNHURRIED | terms)
        club = Club(self.players, organiser, league, [self.user, self.friend])
        self.calls += [(f"league.{club.id}.{a}",) for a in ("state", "games", "records", "export")]
        await club.call_as(self.friend, "join")
        return club

    async def enter_leagues(self):
        self.own = await self.league(self.user, name=f"The {self.name} cup", rounds=2)
        await self.own.call("join")
        await self.own.call("start")
        [game] = await eventually(lambda: self.own.games("running"))
        await self.talk_in([await c.follow(game["id"]) for c in (self.user, self.friend)])
        self.listed = await self.league(self.friend, format="swiss")
        [row] = (await self.listed.call("roster", text=f"{self.name} Smith,{self.said}"))["rows"]
        await self.listed.call_as(self.user, "join", code=row["code"])
        self.calls.append((f"league.{self.listed.id}.roster",))
        over = await self.league(self.friend, format="knockout", rounds=1)
        await over.call_as(self.user, "join")
        await over.call("start")
        await over.call("award", game=1, winner=0)
        await over.finished()


async def test_a_deleted_users_name_and_chat_are_in_no_answer_and_no_new_backup(
    players, browser, tmp_path
):
    as_guest, name, former, server = new_name(), new_name(), new_name(), players.server
    user, friend = await players.guest(as_guest), await players.admin()
    life, second_tab = Life(players, user, name, friend), await players.again(user)
    await (await life.game())[0].call("resign")
    await user.call("auth.upgrade", name, "an old password")
    await user.call("auth.password", "an old password", PASSWORD)
    bot = players.keep(await Client.login(server.url, name, PASSWORD))
    await life.play()
    await life.enter_leagues()
    await life.meet_others(browser)
    await life.be_moderated(former)

    async def ratings():
        return (await friend.call("ratings.of", friend.id))["ratings"]

    rated, words = await eventually(ratings), [as_guest, name, former, life.said, browser.endpoint]
    record = await life.finished[1].call("record")
    assert len(lines_with(words, await answers(friend, life.calls))) > 25

    for password in ("", "not the password"):
        with pytest.raises(WrongPassword):
            await user.call("auth.delete", password)
    assert await user.call("auth.delete", PASSWORD) == remains(user.id)

    for client in (second_tab, bot):
        with pytest.raises(Unauthorized):
            await client.call("auth.me")
    with pytest.raises(WrongPassword):
        await Client.login(server.url, name, PASSWORD)
    for games in life.running:
        state = await games[1].until(lambda state: state["result"])
        assert (state["result"]["winner"], state["result"]["reason"]) == (1, "resign")
        await shows_as_deleted(games[1], user)
    life.own.call = partial(life.own.call_as, friend)
    assert row_of(await life.own.finished(), friend)["points"] == 2

    async def is_unnamed():
        return not lines_with(words, await answers(friend, life.calls))

    await eventually(is_unnamed)
    saved = await backup(server, tmp_path)
    assert lines_with(words, saved) == [] != lines_with([user.id], saved)

    assert await ratings() == rated
    assert (await friend.call("games.of", user.id))["games"] == []
    record["players"][0] = remains(user.id)
    assert await life.finished[1].call("record") == record
    [line] = (await life.finished[1].call("history"))["chat"]
    assert line["text"] == "Good luck"
    for room in (life.waiting, *life.challenges):
        assert (await friend.call("lobby.get", room))["status"] == "closed"
    [line] = (await friend.call("admin.report", life.report["id"]))["chat"]
    assert line["text"] == "Good luck"
    assert len((await life.listed.call("state"))["standings"]) == 1
    assert (await friend.call("lobby.pending"))["rematches"] == []
    await friend.call("lobby.seek", "dots", {"perMove": 7531})
    assert (await friend.call("lobby.pending"))["seek"] is not None
    await friend.call("lobby.unseek")
    with pytest.raises(Forbidden, match="has been deleted"):
        await friend.call("lobby.rematch", life.finished[0].id)
    assert (await players.account(name)).id != user.id


async def test_a_guest_needs_no_password_and_the_rest_of_a_table_plays_on(players):
    clients = await players.guests(4)
    games = await players.game("hexammon", clients, options={"players": 4})
    await clients[0].call("auth.delete")
    state = await games[1].until(lambda state: state["turn"] != 0)
    assert state["result"] is None
    await shows_as_deleted(games[1], clients[0])
    for game in games[1:3]:
        await game.call("resign")


async def test_a_partner_deletes_its_own_user_whose_id_is_then_free(players):
    partner, name = await players.partner(), new_name()
    user = (await partner.call("auth.ensure", "7", name))["user"]["id"]
    assert await partner.call("auth.delete", asUser=user) == remains(user)
    with pytest.raises(Forbidden, match="is deleted"):
        await partner.call("lobby.mine", asUser=user)
    assert (await partner.call("auth.ensure", "7", name))["user"]["id"] != user


async def test_the_operator_deletes_users_who_came_through_gateways(players):
    hall, name, service = Hall(players), new_name(), await players.service()
    database = players.server.database()
    try:
        club = await hall.league()
        await hall.player(club, name, user_password="sesame")
        [row] = (await club.call("state"))["standings"]
        bot = row["user"]["id"]
        assert await database["coordinator_names"].find_one(bot)
        await players.server.run("admin", "delete", bot, "--yes")
        assert await service.call("internal.auth.delete", bot) == remains(bot)
        assert await deeds(service, SimpleNamespace(id=bot)) == ["delete"]
        await club.until(lambda league: not league["standings"])
        await hall.player(club, name, user_password="another")

        pair = [await players.keep(TicTacToe(players.server.gateway_url)).open() for _ in range(2)]
        await meet(*pair)
        last = await database["tictactoe_sessions"].find_one(sort=[("at", -1)])
        visitor = last["session"]["user"]
        await service.call("internal.auth.delete", visitor)

        async def is_forgotten():
            return not (
                await database["coordinator_names"].find_one(bot)
                or await database["tictactoe_sessions"].find_one({"session.user": visitor})
            )

        await eventually(is_forgotten)
        await meet(*pair)
    finally:
        await database.client.close()
        await hall.close()
