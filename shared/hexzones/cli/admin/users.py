"""Commands for users, and for outside services' credentials."""

import asyncio
import json
import sys
from typing import Annotated

import typer

from hexzones.cli.admin.server import Server
from hexzones.cli.options import AsJson, Data

User = Annotated[str, typer.Argument(help="An account's name, or any user's id.")]
Partner = Annotated[str, typer.Argument(help="The outside service's name.")]


def ban(user: User, data: Data = None) -> None:
    """Disconnect a user, and refuse them from now on."""
    found = asyncio.run(Server(data).call("internal.auth.ban", username=user))
    print(f"{found['username']} is banned.")


def unban(user: User, data: Data = None) -> None:
    """Let a banned user log in again."""
    found = asyncio.run(Server(data).call("internal.auth.ban", username=user, on=False))
    print(f"{found['username']} may log in again.")


def password(user: User, data: Data = None) -> None:
    """Set an account's password, asked for or read from standard input, and log it out."""
    if sys.stdin.isatty():
        new = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        new = sys.stdin.readline().rstrip("\r\n")
    found = asyncio.run(Server(data).call("internal.auth.password", username=user, password=new))
    print(f"{found['username']} has a new password, and is logged out everywhere.")


def promote(user: User, data: Data = None) -> None:
    """Make a user an admin, who may run any league."""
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
