from uuid import uuid4

import pytest

from hexzones.client import Client
from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, Taken
from hexzones.service.store import open_database
from hexzones_auth.moderation.store import ModerationStore
from tests.moderation.calls import deeds
from tests.rig.players import PASSWORD, new_id, new_name


def stored_user(name, **fields):
    """As format 1 has it."""
    made = {"createdAt": times.now(), "updatedAt": times.now()}
    return {"_id": uuid4().hex, "v": 1, "username": name, **made, **fields}


async def test_users_are_found_by_the_start_of_a_name_in_any_case_or_by_id(players):
    admin, stem = await players.admin(), new_name()
    guest, account = await players.guest(f"{stem} Émile"), await players.account(f"{stem} emma")
    marked = await players.guest(f"{stem}.* 🎲")

    async def found(*arguments):
        return [user["id"] for user in (await admin.call("admin.users", *arguments))["users"]]

    assert await found(f"  {stem.upper()}  EM") == [guest.id, account.id]
    assert await found(f"{stem} em", "guests") == await found(guest.id) == [guest.id]
    assert await found(stem, "accounts") == [account.id]
    assert await found(f"{stem}.*") == await found(f"{stem}.* ") == [marked.id]
    assert await found(stem, "banned") == await found(stem[1:]) == []
    assert (await found())[:3] == [marked.id, account.id, guest.id]
    assert (await found("", "admins"))[0] == admin.id
    with pytest.raises(Invalid, match="'after'"):
        await found(stem, None, "nonsense")


async def test_a_page_reads_little_more_than_it_holds_and_pages_miss_nobody(server):
    url = f"{server.settings.mongo.rpartition('/')[0]}/scratch{uuid4().hex}"
    database = open_database(url, 60)
    try:
        store, names = ModerationStore(database), ["Guest", "guest", "Guest 2", *"abcdefhijklmn"]
        await store.create_indexes()
        users = [stored_user(name) for name in names * 110] + [stored_user("Zed", muted=True)]
        await database["users"].insert_many(users)
        await database.command("profile", 2)
        seen, after = [], None
        while not seen or after:
            page, after = await store.users_named("GU", None, after)
            seen += [user["_id"] for user in page]
        assert sorted(seen) == sorted(u["_id"] for u in users if u["username"] in names[:3])
        assert len((await store.newest_users(None, None))[0]) == 100
        assert [user["username"] for user in (await store.newest_users("muted", None))[0]] == [
            "Zed"
        ]
        assert await store.admins() == []
        reads = await database["system.profile"].find({"op": "query"}).to_list()
        assert len(reads) == 7 and max(read["docsExamined"] for read in reads) < 350
    finally:
        await database.client.drop_database(database.name)
        await database.client.close()


async def test_a_muted_user_cannot_chat_directly_or_through_a_service(players):
    admin, service, clients = (
        await players.admin(),
        await players.service(),
        await players.guests(2),
    )
    loud, other = await players.game(clients=clients)
    await loud.call("chat", text="Before", id="first")
    for _ in range(2):
        assert (await admin.call("admin.mute", clients[0].id))["muted"]
    with pytest.raises(Forbidden, match="muted"):
        await loud.call("chat", text="During")
    with pytest.raises(Forbidden, match="muted"):
        await service.call(f"game.{loud.id}.chat", "During", asUser=clients[0].id)
    with pytest.raises(Forbidden, match="muted"):
        await clients[0].call("auth.rename", "Heard anyway")
    for call in (["lobby.create"], ["lobby.challenge", clients[1].id], ["league.create"]):
        with pytest.raises(Forbidden, match="muted"):
            await clients[0].call(*call, kind="tictactoe", name="Heard anyway")
    nameless = await clients[0].call("lobby.create", kind="tictactoe")
    await clients[0].call("lobby.leave", nameless["id"])
    await loud.call("chat", text="Before", id="first")
    await loud.play("a1")
    await other.call("chat", text="Quiet now")
    await admin.call("admin.mute", clients[0].id, False)
    await loud.call("chat", text="After")
    said = [line["text"] for line in (await other.call("history"))["chat"]]
    assert said == ["Before", "Quiet now", "After"]
    assert await deeds(admin, clients[0]) == ["mute", "unmute"]


async def test_a_ban_is_made_and_lifted_and_logged_once(players, server):
    admin, name = await players.admin(), new_name()
    user = await players.account(name)
    for _ in range(2):
        assert (await admin.call("admin.ban", user.id))["banned"]
    await user.ended()
    with pytest.raises(Forbidden, match="banned"):
        await Client.login(server.url, name, PASSWORD)
    with pytest.raises(Invalid, match="lift the ban"):
        await admin.call("admin.promote", user.id)
    await admin.call("admin.ban", user.id, False)
    players.keep(await Client.login(server.url, name, PASSWORD))
    assert await deeds(admin, user) == ["ban", "unban"]
    for procedure in ("admin.ban", "admin.mute", "admin.promote", "admin.reset"):
        with pytest.raises(NotFound):
            await admin.call(procedure, "computereasy1")


async def test_the_operators_deletion_is_logged_once_and_without_a_name(players):
    operator, name = await players.service(), new_name()
    user = await players.guest(name)
    await operator.call("admin.rename", user.id, f"{name} 2")
    for _ in range(2):
        await operator.call("internal.auth.delete", user.id)
    assert await deeds(operator, user) == ["rename", "delete"]
    assert name not in str(await operator.call("admin.log"))
    assert (await operator.call("admin.users", user.id))["users"] == []


async def test_a_renamed_account_logs_in_by_its_new_name(players, server):
    admin, old, new = await players.admin(), new_name(), new_name()
    user = await players.account(old)
    with pytest.raises(Taken):
        await admin.call("admin.rename", user.id, (await admin.call("auth.me"))["username"])
    for _ in range(2):
        assert (await admin.call("admin.rename", user.id, new))["username"] == new
    assert players.keep(await Client.login(server.url, new, PASSWORD)).id == user.id
    [action] = (await admin.call("admin.log", user.id))["actions"]
    assert (action["by"]["id"], action["user"]["username"], action["detail"]) == (
        admin.id,
        new,
        old,
    )


async def test_a_reset_link_replaces_the_last_and_can_be_withdrawn(players):
    admin, user, first_id = await players.admin(), await players.account(), new_id()

    async def working():
        return (await admin.call("admin.users", user.id))["users"][0]["resetLink"]

    first = await admin.call("admin.reset", user.id, first_id)
    second = await admin.call("admin.reset", user.id)
    assert await admin.call("admin.reset", user.id, first_id) == first != second
    assert await working() == second["id"]
    for _ in range(2):
        await admin.call("admin.withdraw", second["id"])
    assert await working() is None
    assert await deeds(admin, user) == ["reset", "reset", "withdraw"]
    with pytest.raises(Invalid, match="guest"):
        await admin.call("admin.reset", (await players.guest()).id)


async def test_an_invitation_is_listed_with_its_link_until_it_is_withdrawn(players):
    admin, own = await players.admin(), new_id()
    made = await admin.call("admin.invite", "Tuesdays", 30, 2, own)
    assert await admin.call("admin.invite", "Tuesdays", 30, 2, own) == made
    assert (made["uses"], made["used"]) == (30, 0) and made["path"].startswith("/join#link=")
    assert made in (await admin.call("admin.invitations"))["links"]
    await admin.call("admin.withdraw", own)
    assert made not in (await admin.call("admin.invitations"))["links"]
