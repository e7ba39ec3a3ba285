import pytest

from hexzones.protocol.errors import Forbidden, Full, Invalid, NotFound
from tests.moderation.calls import deeds, reported_line, reports_of
from tests.rig.players import new_id


async def test_a_reported_line_is_shown_amid_its_chat_however_much_follows(players):
    admin = await players.admin()
    game, rude, hurt, report = await reported_line(players, "<b>Fool</b>", private=True)
    assert (report["by"]["id"], report["game"], report["closed"]) == (hurt.id, game.id, False)
    for number in range(110):
        await game.call("chat", text=f"Sorry {number}")
    first, *rest = (await admin.call("admin.report", report["id"]))["chat"]
    assert (first["user"]["id"], first["text"], first["reported"]) == (rude.id, "<b>Fool</b>", True)
    assert [(line["text"], line["reported"]) for line in rest] == [
        (f"Sorry {number}", False) for number in range(49)
    ]


async def test_a_report_is_made_once_closed_and_opened_again(players):
    admin, (user, reporter) = await players.admin(), await players.guests(2)
    for _ in range(2):
        await reporter.call("auth.report", user.id, "name", " It is rude ")
    [report], no_game = await reports_of(admin, user), {"chat": [], "watchable": False}
    assert await admin.call("admin.report", report["id"]) == report | no_game
    assert (report["reason"], report["note"]) == ("name", "It is rude")
    for _ in range(2):
        closed = await admin.call("admin.close", report["id"])
    assert (await reports_of(admin, user), await reports_of(admin, user, True)) == ([], [closed])
    assert await admin.call("admin.close", report["id"], False) == report
    assert await deeds(admin, user) == ["close", "reopen"]


async def test_only_what_was_said_and_can_be_seen_can_be_reported(players):
    game, rude, hurt, report = await reported_line(players, private=True)
    stranger, operator = await players.guest(), await players.service()
    at = (await game.call("history"))["chat"][0]["at"]
    for error, reporter, user, where in (
        (Forbidden, stranger, rude.id, {"game": game.id, "line": at}),
        (Forbidden, stranger, rude.id, {"game": game.id}),
        (NotFound, rude, hurt.id, {"game": game.id, "line": at}),
        (NotFound, hurt, rude.id, {"game": game.id, "line": "You are a fool"}),
        (NotFound, hurt, rude.id, {"game": new_id()}),
        (NotFound, hurt, "nobody", {}),
        (Invalid, hurt, stranger.id, {"game": game.id}),
        (Invalid, hurt, rude.id, {"line": at}),
        (Invalid, hurt, rude.id, {"note": "x" * 501}),
        (Invalid, hurt, hurt.id, {}),
        (Invalid, hurt, "computereasy1", {}),
    ):
        with pytest.raises(error):
            await reporter.call("auth.report", user, "abuse", **where)
    assert [await reports_of(operator, each) for each in (rude, hurt)] == [[report], []]


async def test_one_user_has_only_so_many_open_reports(players):
    operator, (user, reporter) = await players.service(), await players.guests(2)
    for number in range(20):
        await reporter.call("auth.report", user.id, "other", str(number))
    with pytest.raises(Full, match="20 of your reports"):
        await reporter.call("auth.report", user.id, "other")
    for report in await reports_of(operator, user):
        await operator.call("admin.close", report["id"])
    await reporter.call("auth.report", user.id, "other")
