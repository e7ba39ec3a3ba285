"""Every public procedure, called with seeded nonsense, answers with a result or a named error."""

import random
import re
from pathlib import Path

import pytest

from tests.rig.players import new_id
from tests.rig.raw import raw_session

PAGES = [
    Path(__file__).parents[2] / "docs" / f"{page}.md" for page in ("api", "leagues", "ratings")
]
NAMED = {
    *("invalid", "forbidden", "not_found", "taken", "full", "wrong_password", "not_your_turn"),
    *("illegal_move", "stale", "paused", "game_over", "rate_limited"),
}
NONSENSE = [
    *(None, True, 0, 1, -1, 2**31, 2**63 - 1, 2**70, 0.5, 1e308, float("nan"), float("inf")),
    *(
        "",
        " ",
        "a",
        "a\0b",
        "$where",
        "a.b",
        "\ud800",
        "\U0001f600" * 40,
        "x" * 5000,
        "9" * 30 + "_",
    ),
    *([], [[]], [None], ["a", "a"], {}, {"$ne": ""}, {"$gt": None}, {"a.b": 1}, {"size": 2**62}),
]


def documented():
    """The procedures in the docs' tables, with their arguments."""
    lines = [line for page in PAGES for line in page.read_text().splitlines()]
    rows = "\n".join(line.split(" | ")[0] for line in lines if line[:2] == "| ")
    found = re.findall(r"`([a-z][a-zA-Z.<>]*)\(([^)]*)\)`", rows)
    return {uri: re.findall(r"\w+", arguments) for uri, arguments in found if uri != "auth.logout"}


@pytest.mark.parametrize("role", ["player", "partner"])
async def test_nonsense_gets_only_named_errors(players, server, role):
    rng, procedures = random.Random(role), documented()
    assert {"lobby.create", "game.<id>.play", "league.<id>.award", "ratings.top"} <= set(procedures)
    client, opponent = await players.account(), await players.guest()
    game, _ = await players.game("othello", [client, opponent], private=True)
    league = await client.call("league.create", kind="dots", name="Fuzz")
    user = client.id
    if role == "partner":
        client = await players.partner()
        user = (await client.call("auth.ensure", "1", "Member"))["user"]["id"]
    sensible = {
        "kind": "othello",
        "move": "f5",
        "ply": 0,
        "text": "hi",
        "name": "Fuzz",
        "seconds": 1,
        "username": "Fuzz",
        "password": "password",
        "externalId": "2",
        "version": 1,
        "id": game.id,
        "game": new_id(),
        "user": user,
        "users": [user],
        "players": [user, user],
        "private": True,
        "clock": {"perMove": 607},
        "secret": league["secret"],
    }
    async with raw_session(server, client.id, client.token) as session:
        for uri, names in procedures.items():
            uri = uri.replace("<id>", league["id"] if uri.startswith("league") else game.id)
            for _ in range(8 + 10 * len(names)):
                kwargs = {name: sensible[name] for name in names if name in sensible}
                if "id" in kwargs and uri.endswith(("create", "start")):
                    kwargs["id"] = new_id()
                if role == "partner" and rng.random() < 0.7:
                    kwargs["asUser"] = user
                kwargs[rng.choice([*names * 4, "asUser", "self"])] = rng.choice(NONSENSE)
                args = rng.choices(NONSENSE, k=rng.randrange(3)) if rng.random() < 0.1 else []
                answer = await session.call(uri, args, kwargs)
                assert isinstance(answer, dict) or answer in NAMED, (uri, args, kwargs)
        await session.call("lobby.unseek", [], {"asUser": user} if role == "partner" else {})
