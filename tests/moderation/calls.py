"""A call of every `admin.*` procedure that an admin would get through."""


async def reported_line(players, text="You are a fool", **room):
    """A game, its two guests, and the second's report of a line by the first."""
    rude, hurt = await players.guests(2)
    game, _ = await players.game(clients=[rude, hurt], **room)
    line = await game.call("chat", text=text)
    await hurt.call("auth.report", rude.id, "abuse", game=game.id, line=line["at"])
    [report] = await reports_of(await players.service(), rude)
    return game, rude, hurt, report


async def reports_of(admin, client, closed=False):
    reports = (await admin.call("admin.reports", closed))["reports"]
    return [report for report in reports if report["user"]["id"] == client.id]


async def deeds(admin, client):
    """What the log says was done to a user, oldest first."""
    actions = (await admin.call("admin.log", client.id))["actions"]
    return [action["action"] for action in reversed(actions)]


async def admin_calls(players):
    game, rude, _, report = await reported_line(players)
    account = await players.account()
    invitation = await (await players.service()).call("admin.invite")
    return {
        "admin.health": {},
        "admin.users": {"name": "user"},
        "admin.mute": {"user": rude.id},
        "admin.rename": {"user": rude.id, "username": "Polite"},
        "admin.ban": {"user": rude.id},
        "admin.reset": {"user": account.id},
        "admin.promote": {"user": account.id},
        "admin.invite": {"note": "Tuesdays"},
        "admin.invitations": {},
        "admin.withdraw": {"id": invitation["id"]},
        "admin.reports": {},
        "admin.report": {"id": report["id"]},
        "admin.close": {"id": report["id"]},
        "admin.games": {},
        "admin.end": {"game": game.id},
        "admin.log": {},
    }
