"""Signs the class in, and starts its league. Any step may be done again."""

from contextlib import AsyncExitStack, suppress

from hexzones.client import Client
from hexzones.marking.results import Login, Results, Run
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, Invalid
from hexzones.protocol.messages.leagues import League
from hexzones.protocol.names import name_key

_LONGEST_NAME = 32


async def enter(
    organiser: Client, url: str, run: Run, results: Results, stack: AsyncExitStack
) -> list[Client]:
    """A client for each entry. Those that cannot play are withdrawn, and so forfeit."""
    league: League = await organiser.call(uris.league(run.league, "state"))
    if league["manual"]:  # A run that was killed has left games running, with nobody to play them.
        league = await organiser.call(uris.league(run.league, "unpair"))
    if league["status"] == "waiting":
        await organiser.call(uris.league(run.league, "roster"), closed=False)
    clients: list[Client] = []
    for entry, name in zip(run.entries, _usernames(run), strict=True):
        if entry.login:
            client = await Client(url, entry.login.id, entry.login.token).connect()
        else:
            client = await _new_guest(url, name, len(clients) + 1)
            entry.login = Login(id=client.id, token=client.token)
            results.save(run)
        stack.push_async_callback(client.close)
        clients.append(client)
        if league["status"] == "waiting":
            await client.call(uris.league(run.league, "join"), brief=True)
        if league["status"] == "waiting" and not league["manual"]:
            await client.call(uris.league(run.league, "rest"))  # Until it has a core.
    await organiser.call(uris.league(run.league, "roster"), closed=True)
    league = await organiser.call(uris.league(run.league, "state"))
    ours = {client.id for client in clients}
    for stranger in {row["user"]["id"] for row in league["standings"]} - ours:
        await organiser.call(uris.league(run.league, "remove"), user=stranger)
    await organiser.call(uris.league(run.league, "start"))
    for entry, client in zip(run.entries, clients, strict=True):
        if entry.forfeit:
            await client.call(uris.league(run.league, "withdraw"))
    return clients


def _usernames(run: Run) -> list[str]:
    """For the page. The marks sheet has each name whole."""
    names = [entry.name[:_LONGEST_NAME].strip().ljust(2, "_") for entry in run.entries]
    keys = list(map(name_key, names))
    return [
        name if keys.count(key) == 1 else f"{name[: _LONGEST_NAME - 5]} #{number}"
        for number, (name, key) in enumerate(zip(names, keys, strict=True), 1)
    ]


async def _new_guest(url: str, name: str, number: int) -> Client:
    try:
        with suppress(Invalid):
            return await Client.guest(url, name)
        return await Client.guest(url, f"Entrant #{number}")
    except Forbidden:
        raise Forbidden("Submissions play as guests, and this server has none.") from None
