"""Arguments can be passed by position, so their order is API. A new one goes last."""

import pytest

from hexzones.protocol.api import PROCEDURES
from hexzones.protocol.errors import Invalid
from hexzones.protocol.requests import CreateRoom, Play
from hexzones.service.calls import parse
from tests.rig.players import new_id

ORDER = {
    "auth.register": "username password invitation",
    "auth.upgrade": "username password invitation",
    "auth.password": "old new",
    "auth.link": "code",
    "auth.reset": "code password id",
    "auth.callback": "secret state code invitation",
    "auth.login": "username password",
    "auth.guest": "username",
    "auth.ensure": "externalId username",
    "auth.user": "id",
    "auth.search": "name",
    "auth.block": "user",
    "auth.unblock": "user",
    "auth.rename": "username",
    "auth.delete": "password",
    "presence.set": "users seconds",
    "lobby.create": "kind name password private options clock rated seat computer id takebacks",
    "lobby.challenge": "user kind options clock rated seat takebacks name id",
    "lobby.decline": "id",
    "lobby.list": "kind status after",
    "lobby.get": "id",
    "lobby.join": "id password",
    "lobby.leave": "id",
    "lobby.seek": "kind clock id options",
    "lobby.rematch": "id first",
    "lobby.start": "id kind players options clock private name staging takebacks",
    "game.*.play": "move ply",
    "game.*.resign": "fault",
    "game.*.draw": "ply accept",
    "game.*.takeback": "ply accept",
    "game.*.chat": "text id",
    "game.*.history": "after detailed view",
    "games.appearance": "kind options",
    "games.of": "user after",
    "games.turns": "ids",
    "push.subscribe": "endpoint keys kinds",
    "push.unsubscribe": "endpoint",
    "games.records": "after files",
    "games.finished": "after",
    "ratings.top": "kind",
    "ratings.of": "user",
    "league.create": "kind name rounds clock options openings number id awaySeconds manual "
    "format minutes startsAt autoRounds rated",
    "league.defaults": "clock format",
    "league.list": "after",
    "league.find": "number",
    "league.*.games": "after round newestFirst",
    "league.*.join": "code brief",
    "league.*.ready": "brief",
    "league.*.withdraw": "ifWaiting",
    "league.*.check": "secret",
    "league.*.start": "secret",
    "league.*.reset": "version secret",
    "league.*.remove": "user secret",
    "league.*.award": "game winner secret",
    "league.*.pair": "game secret",
    "league.*.unpair": "secret",
    "league.*.rest": "resting",
    "league.*.invitation": "code",
    "league.*.next": "round secret",
    "league.*.pause": "paused secret",
    "league.*.correct": "game winner ranks secret",
    "league.*.delete": "secret",
    "league.*.state": "brief",
    "league.*.roster": "text closed secret file",
    "league.*.export": "what secret",
    "league.*.records": "after",
    "auth.report": "user reason note game line",
    "auth.appoint": "link",
    "admin.users": "name only after",
    "admin.ban": "user on",
    "admin.mute": "user on",
    "admin.promote": "user on",
    "admin.rename": "user username",
    "admin.reset": "user id",
    "admin.invite": "note uses days id",
    "admin.withdraw": "id",
    "admin.reports": "closed after",
    "admin.report": "id",
    "admin.close": "id on",
    "admin.games": "after",
    "admin.end": "game winner",
    "admin.log": "user after",
}


def test_arguments_keep_their_positions():
    orders = {
        name: " ".join(field.alias for field in signature.request.model_fields.values())
        for name, signature in PROCEDURES.items()
    }
    assert {name: order for name, order in orders.items() if order} == ORDER


def test_options_has_a_second_name():
    request = parse(CreateRoom, ["othello"], {"gameOptions": {"size": 6}})
    assert request.options == {"size": 6}
    with pytest.raises(Invalid, match="'options' is given twice"):
        parse(CreateRoom, ["othello"], {"gameOptions": {}, "options": {}})
    with pytest.raises(Invalid, match="no argument 'gameOptions'"):
        parse(Play, ["a1", 0], {"gameOptions": {}})


async def test_the_client_adds_an_id_only_where_none_is_given(players):
    client, own = await players.guest(), new_id()
    assert (await client.call("lobby.seek", "dots", {"perMove": 4321}, own))["id"] == own
    await client.call("lobby.unseek")
    [game] = await players.game("dots", [client], computer="easy")
    assert (await client.call(f"game.{game.id}.chat", "Hello"))["id"] is not None


async def test_arguments_that_autobahn_keeps_for_itself_harm_no_service(players):
    client = await players.guest()
    for name in ("fun", "details", "self"):
        with pytest.raises(Invalid, match=f"no argument '{name}'"):
            await client.call_once("lobby.mine", **{name: 1})
