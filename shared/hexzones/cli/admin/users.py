"""Commands for users, and for outside services' credentials."""

import asyncio
import json
import sys
from typing import Annotated

import typer

from hexzones.cli.admin.first_admin import first_admin_offer
from hexzones.cli.admin.server import Server, running_settings
from hexzones.cli.options import AsJson, Data
from hexzones.protocol.admin_requests import Group
from hexzones.protocol.messages.admin import UserDetails
from hexzones.records.replayed import printable
from hexzones.service.errors import StartError

User = Annotated[str, typer.Argument(help="An account's name, or any user's id.")]
Partner = Annotated[str, typer.Argument(help="The outside service's name.")]


def list_users(
    name: Annotated[str, typer.Argument(help="The start of a name, or an id.")] = "",
    only: Annotated[Group | None, typer.Option(help="Only these users.")] = None,
    most: Annotated[int, typer.Option(min=1, help="List no more than this.")] = 1000,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """List users, guests included: the newest first, or those with a name in its order."""
    users, has_more = asyncio.run(_find(Server(data), name, only, most))
    if as_json:
        print(json.dumps({"users": users, "more": has_more}))
        return
    for user in users:
        marks = [mark for mark in ("admin", "banned", "muted") if user.get(mark)]
        standing = ",".join(["guest" if user["guest"] else "account", *marks])
        # The name goes last, where it can pose as no other column.
        day, shown = user["createdAt"][:10], printable(user["username"])
        print(f"{user['id']}  {day}  {standing:<20}  {shown}")
    if has_more or not users:
        print("There are more; give a name, or raise --most." if users else "No user was found.")


async def _find(
    server: Server, name: str, only: Group | None, most: int
) -> tuple[list[UserDetails], bool]:
    """And whether there are more."""
    page = await server.call("admin.users", name, only)
    users = page["users"]
    while page["next"] is not None and len(users) < most:
        page = await server.call("admin.users", name, only, page["next"])
        users += page["users"]
    return users[:most], page["next"] is not None or len(users) > most


def first(
    data: Data = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Do nothing if there is one.")] = False,
) -> None:
    """Print a one-time link that makes the first admin, while there is none."""
    offer = asyncio.run(first_admin_offer(running_settings(data)))
    if offer is not None:
        print(offer)
    elif not quiet:
        raise StartError("There is an admin already; `hexzones admin promote` makes another.")


def ban(user: User, data: Data = None) -> None:
    """Disconnect a user, and refuse them from now on."""
    found = asyncio.run(Server(data).call("internal.auth.ban", username=user))
    print(f"{found['username']} is banned.")


def unban(user: User, data: Data = None) -> None:
    """Let a banned user log in again."""
    found = asyncio.run(Server(data).call("internal.auth.ban", username=user, on=False))
    print(f"{found['username']} may log in again.")


def delete(
    user: User,
    data: Data = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a user for good: resign their games, and remove their name and their chat."""
    if not yes:
        typer.confirm(f"Delete {user}? This cannot be undone.", abort=True)
    asyncio.run(Server(data).call("internal.auth.delete", username=user))
    print(f"{user} is deleted.")


def password(user: User, data: Data = None) -> None:
    """Set an account's password, asked for or read from standard input, and log it out."""
    if sys.stdin.isatty():
        new = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        new = sys.stdin.readline().rstrip("\r\n")
    found = asyncio.run(Server(data).call("internal.auth.password", username=user, password=new))
    print(f"{found['username']} has a new password, and is logged out everywhere.")


def promote(user: User, data: Data = None) -> None:
    """Make a user an admin, who may moderate the server and run any league."""
    found = asyncio.run(Server(data).call("internal.auth.promote", username=user))
    print(f"{found['username']} is an admin.")


def demote(user: User, data: Data = None) -> None:
    """Make an admin an ordinary user again."""
    found = asyncio.run(Server(data).call("internal.auth.promote", username=user, on=False))
    print(f"{found['username']} is not an admin.")


def credential(name: Partner, data: Data = None, as_json: AsJson = False) -> None:
    """Make a ticket for an outside service. Its earlier ones stay valid."""
    issued = asyncio.run(Server(data).call("internal.auth.credential", name=name))
    if as_json:
        print(json.dumps(issued))
    else:
        print(f"authid  {issued['authid']}\nticket  {issued['ticket']}")
        print("Keep the ticket: it cannot be shown again.")


def revoke(name: Partner, data: Data = None) -> None:
    """End every ticket and connection of an outside service. Its users and games stay."""
    answer = asyncio.run(Server(data).call("internal.auth.revoke", name=name))
    print(f"Tickets of {answer['authid']} revoked: {answer['revoked']}.")
