"""Every procedure and topic, on a real server, against the published schema."""

import json
from importlib.resources import files

from jsonschema import Draft202012Validator

from hexzones.games import installed_games, new_game
from hexzones.protocol.api import PROCEDURES, TOPICS, pattern_of
from hexzones.records.formats import FORMATS
from tests.league.entrants import UNHURRIED
from tests.moderation.calls import admin_calls
from tests.rig.club import code_of
from tests.rig.players import PASSWORD, Inbox, eventually, new_id, new_name
from tests.rig.push import PushService


def closed(schema):
    """The published schema lets later releases add fields. This one must have none to spare."""
    is_message = schema.get("type") == "object" and "properties" in schema
    return {"additionalProperties": False} | schema if is_message else schema


SCHEMA = json.loads((files("hexzones.protocol") / "schema.json").read_text(), object_hook=closed)
PARTS = {name: part["properties"] for name, part in SCHEMA["properties"].items()}


class Traffic:
    def __init__(self):
        self.seen, self.faults = set(), []

    def check(self, name, schema, message):
        self.seen.add(name)
        validator = Draft202012Validator(schema | {"$defs": SCHEMA["$defs"]})
        self.faults += [f"{name}: {error.message}" for error in validator.iter_errors(message)]

    def caller(self, client):
        async def call(procedure, **arguments):
            name = pattern_of(procedure)
            signature = PARTS["procedures"][name]["properties"]
            self.check(name, signature["request"], arguments)
            reply = await client.call(procedure, **arguments)
            self.check(name, signature["reply"], reply)
            return reply

        return call

    async def listen(self, client, topic):
        name, inbox = pattern_of(topic), Inbox()
        await client.subscribe(topic, lambda event: self.check(name, PARTS["topics"][name], event))
        await client.subscribe(topic, inbox)
        return inbox


async def start_game(traffic, clients, **terms):
    first, second = map(traffic.caller, clients)
    room = await first("lobby.create", **terms)
    await traffic.listen(clients[0], f"game.{room['id']}.update")
    await first("lobby.list")
    await second("lobby.join", id=room["id"])
    return f"game.{room['id']}."


async def play_games(traffic, clients, results):
    calls = first, second = list(map(traffic.caller, clients))
    for kind in [kind for kind in installed_games() if new_game(kind).seats == 2]:
        game = await start_game(traffic, clients, kind=kind, rated=True, clock={"initial": 600})
        state = await first(game + "state")
        while not state.get("allMoved"):
            move = {"move": state["legal"][0], "ply": state["ply"]}
            state = await calls[state["turn"]](game + "play", **move)
        await first(game + "chat", text="Hello")
        await first(game + "draw", ply=state["ply"])
        await second(game + "resign")
        for action in ("state", "record", "history"):
            await first(game + action)
        if kind in FORMATS:
            await first(game + "export")
        await first(game + "history", after=1, detailed=True)
    game = await start_game(traffic, clients, kind="dots", private=True, clock={"perMove": 9000})
    assert (await first("games.turns"))["games"]
    await first(game + "abort")
    await first(game + "claim")
    room = (await results.first(id=game.split(".")[1]))["id"]
    await first("lobby.rematch", id=room)
    await second("lobby.seek", kind="dots", clock={"perMove": 1234})
    for procedure in ("lobby.pending", "lobby.unseek", "lobby.mine", "ratings.kinds"):
        await second(procedure)
    await first("lobby.leave", id=room)
    await first("lobby.get", id=room)
    await first("games.of", user=clients[0].id)

    async def rated():
        return (await first("ratings.of", user=clients[0].id))["ratings"]

    await first("ratings.top", kind=(await eventually(rated))[0]["kind"])


async def meet_by_name(traffic, clients):
    first, second = map(traffic.caller, clients)
    await first("auth.online")
    [found] = (await first("auth.search", name=(await second("auth.me"))["username"]))["users"]
    declined = await first("lobby.challenge", user=found["id"], kind="dots")
    await second("lobby.pending")
    await second("lobby.decline", id=declined["id"])
    room = await first("lobby.challenge", user=found["id"], kind="tictactoe", takebacks=True)
    game = f"game.{room['id']}."
    await traffic.listen(clients[0], game + "update")
    await second("lobby.join", id=room["id"])
    await first(game + "play", move="a1", ply=0)
    for caller in (first, second):
        await caller(game + "takeback", ply=1)
    for action in ("state", "history", "resign"):
        await first(game + action)
    for procedure in ("auth.block", "auth.unblock"):
        await first(procedure, user=found["id"])
    await first("auth.blocked")


async def run_league(traffic, clients):
    first, second = map(traffic.caller, clients)
    made = await first("league.create", kind="tictactoe", rounds=3, **UNHURRIED)
    league = f"league.{made['id']}."
    updates = await traffic.listen(clients[0], league + "update")
    await first(league + "join")
    await second(league + "join")
    await second(league + "check", secret=made["secret"])
    await first(league + "start")
    await first(league + "award", game=3, winner=None)
    await first(league + "award", game=1, winner=0)
    for action in ("ready", "games", "state"):
        state = await second(league + action)
    await second("league.find", number=made["number"])
    for procedure in ("league.mine", "league.list", "league.defaults"):
        await second(procedure)
    await first(league + "reset", version=state["version"])
    await second(league + "withdraw")
    await first(league + "remove", user=clients[0].id)
    made = await first("league.create", kind="tictactoe", manual=True, **UNHURRIED)
    manual = f"league.{made['id']}."
    await first(manual + "join")
    await second(manual + "join")
    await first(manual + "start")
    await first(manual + "pair", game=1)
    await first(manual + "unpair")
    await updates.first()

    terms = {"format": "knockout", "rounds": 1, "autoRounds": False, **UNHURRIED}
    knockout = f"league.{(await first('league.create', kind='tictactoe', **terms))['id']}."
    for caller in (first, second):
        await caller(knockout + "join")
    await first(knockout + "start")
    await first(knockout + "next", round=1)
    await first(knockout + "pause")
    await first(knockout + "award", game=1, winner=0)
    await first(knockout + "correct", game=1, winner=1)
    assert (await first(knockout + "records"))["records"]
    await first(knockout + "delete")
    arena = f"league.{(await first('league.create', kind='tictactoe', format='arena'))['id']}."
    await first(arena + "join")
    await first(arena + "rest")
    [row] = (await first(arena + "roster", text="Amber,17,1"))["rows"]
    await second(arena + "invitation", code=row["code"])
    await first(arena + "export")


async def moderate(traffic, players):
    admin = await players.admin()
    for procedure, arguments in (await admin_calls(players)).items():
        await traffic.caller(admin)(procedure, **arguments)
    await traffic.caller(admin)("auth.report", user=(await players.guest()).id, reason="name")
    # It needs a server that has no admin, and answers nothing.
    traffic.seen.add("auth.appoint")


async def manage_account(traffic, players):
    client, anonymous = await players.guest(), traffic.caller(await players.anonymous())
    await traffic.listen(client, f"user.{client.id}.notice")
    await traffic.caller(client)("auth.upgrade", username=new_name(), password=PASSWORD)
    await traffic.caller(client)("auth.password", old=PASSWORD, new=PASSWORD)
    code = code_of(await (await players.service()).call("admin.reset", client.id))
    await anonymous("auth.link", code=code)
    await anonymous("auth.reset", code=code, password=PASSWORD)
    # They need a server with a provider, so `tests/auth/test_openid.py` checks them.
    traffic.seen |= {"auth.authorize", "auth.callback"}


async def test_all_traffic_fits_the_schema(players):
    traffic, name = Traffic(), new_name()
    anonymous = traffic.caller(await players.anonymous())
    await anonymous("ping")
    await anonymous("catalog")
    await anonymous("games.appearance", kind="othello", options={"size": 6})
    await anonymous("auth.guest", username=name)
    for procedure in ("auth.register", "auth.login"):
        await anonymous(procedure, username=name, password=PASSWORD)

    clients = [await players.account(), await players.account()]
    await traffic.listen(clients[0], "lobby.update")
    for client in clients:
        await traffic.listen(client, f"user.{client.id}.notice")
    await play_games(traffic, clients, await traffic.listen(await players.service(), "games.over"))
    await meet_by_name(traffic, clients)
    await run_league(traffic, clients)
    await moderate(traffic, players)
    await manage_account(traffic, players)

    async with PushService() as service:
        browser, caller = service.browser(), traffic.caller(clients[0])
        await caller("push.subscribe", **browser.subscription, kinds=["turn"])
        await caller("push.state")
        await caller("push.unsubscribe", endpoint=browser.endpoint)

    partner = traffic.caller(await players.partner())
    user = (await partner("auth.ensure", externalId="1", username=name))["user"]["id"]
    await partner("presence.set", users=[user], seconds=1)
    await partner("lobby.start", id=new_id(), kind="dots", players=[user, "computereasy1"])
    await partner("auth.user", id=user)
    await partner("games.finished")
    await traffic.caller(clients[0])("games.records", files=True)
    leaver = traffic.caller(await players.guest())
    await leaver("auth.rename", username=new_name())
    await leaver("auth.delete")
    for procedure in ("auth.me", "auth.logout"):
        await traffic.caller(clients[0])(procedure)

    assert traffic.faults == []
    assert traffic.seen == {*PROCEDURES, *TOPICS}
