import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from hexzones.client import Client
from hexzones.protocol.errors import Forbidden, Unauthorized, WrongPassword
from tests.rig.players import PASSWORD, new_id, new_name
from tests.rig.server import HEXZONES

PARTNER_EXAMPLE = Path(__file__).parents[2] / "examples" / "partner.py"


@pytest.fixture
def admin(server):
    async def admin(*arguments, **options):
        command = [*HEXZONES, "admin", *arguments, "--data", str(server.data)]
        options |= {"env": server.env, "capture_output": True, "text": True}
        done = await asyncio.to_thread(subprocess.run, command, **options)
        assert (done.returncode != 0) == bool(done.stderr)
        return done.stdout + done.stderr

    return admin


async def test_games_are_listed_and_can_be_aborted_or_awarded(admin, players):
    (aborted, _), (awarded, _) = await players.game(), await players.game(private=True)
    assert f"{aborted.state['players'][0]['username']} (" in await admin("games")
    assert "no seat 2" in await admin("end", awarded.id, "--winner", "2")
    assert await admin("end", aborted.id) == "The game is aborted.\n"
    assert await admin("end", awarded.id, "--winner", "1") == "Seat 1 has won the game.\n"
    ends = [(await game.until(lambda s: s["result"]))["result"] for game in (aborted, awarded)]
    assert [(end["winner"], end["reason"]) for end in ends] == [(None, "aborted"), (1, "abandoned")]
    listed = {game["id"] for game in json.loads(await admin("games", "--json"))["games"]}
    assert not listed & {aborted.id, awarded.id}


async def test_a_ban_cuts_a_user_off_until_it_is_lifted(admin, players, server):
    name = new_name()
    user = await players.account(name)
    assert await admin("ban", name.upper()) == f"{name} is banned.\n"
    await user.ended()
    with pytest.raises(Forbidden, match="banned"):
        await Client.login(server.url, name, PASSWORD)
    await admin("unban", user.id)
    assert players.keep(await Client.login(server.url, name, PASSWORD)).id == user.id


async def test_a_new_password_ends_the_old_one_and_its_logins(admin, players, server):
    name = new_name()
    user = await players.account(name)
    assert "8 to 256" in await admin("password", name, input="short\n")
    await admin("password", name, input=" a new pässword \r\n")
    await user.ended()
    with pytest.raises(WrongPassword):
        await Client.login(server.url, name, PASSWORD)
    assert players.keep(await Client.login(server.url, name, " a new pässword ")).id == user.id


async def test_an_admin_is_made_and_unmade(admin, players):
    user, service = await players.account(), await players.service()
    for command, is_admin in (("promote", True), ("demote", False)):
        await admin(command, user.id)
        assert (await service.call("internal.auth.profile", user.id))["admin"] is is_admin


async def test_the_partner_example_plays_with_a_credential_until_that_is_revoked(
    admin, players, server, tmp_path
):
    name, file = new_name(), tmp_path / "club.json"
    file.write_text(await admin("credential", name, "--json"))
    command = [sys.executable, PARTNER_EXAMPLE, file, server.url]
    output = await asyncio.to_thread(subprocess.check_output, command)
    told, credential = json.loads(output.splitlines()[-1]), json.loads(file.read_text())
    partner = players.keep(await Client(server.url, **credential).connect())
    state = await partner.call(f"game.{told['id']}.state")
    assert (state["result"], state["scores"]) == (told["result"], told["scores"])
    assert told["result"]["reason"] == "rules"

    await admin("revoke", name)
    await partner.ended()
    with pytest.raises(Unauthorized):
        await Client(server.url, **credential).connect()


async def test_a_mistake_is_one_sentence(admin):
    mistakes = {
        ("ban", "nobody at all"): "No account has the name",
        ("end", "not.an.id"): "is not a game's id",
        ("end", new_id()): "no game with that id",
        ("revoke", "never-made"): "no credential named",
    }
    answers = await asyncio.gather(*(admin(*arguments) for arguments in mistakes))
    for answer, cause in zip(answers, mistakes.values(), strict=True):
        assert cause in answer and answer.count("\n") == 1


async def test_users_are_listed_and_what_the_commands_did_is_logged(admin, players):
    name = new_name()
    account, guest = await players.account(name), await players.guest(f"{name} [b]")
    await admin("ban", guest.id)
    rows = [line.split(maxsplit=3) for line in (await admin("users", name.upper())).splitlines()]
    assert [(id_, standing, shown) for id_, _, standing, shown in rows] == [
        (account.id, "account", name),
        (guest.id, "guest,banned", f"{name} [b]"),
    ]
    listed = json.loads(await admin("users", name, "--only", "banned", "--json"))
    operator = await players.service()
    assert listed["users"] == (await operator.call("admin.users", guest.id))["users"]
    [action] = (await operator.call("admin.log", guest.id))["actions"]
    assert (action["by"], action["action"]) == (None, "ban")
