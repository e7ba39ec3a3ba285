"""What `hexzones bot` prints as it plays in a league."""

import asyncio
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial

from hexzones.bot.identity import signed_in
from hexzones.bot.online import Finished, play_league
from hexzones.bot.player import Player
from hexzones.client import Client
from hexzones.client.scoreboard import League
from hexzones.games import new_game
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError
from hexzones.records.report import scores_text

_HOW = {
    "resign": " by resignation",
    "timeout": " on time",
    "abandoned": " by forfeit",
    "crash": " by a crash",
    "illegal": " by an illegal move",
}
_LEAVING_SECONDS = 10


async def in_league(
    bot: Player, url: str, number: int, name: str | None, password: str | None
) -> None:
    async with AsyncExitStack() as stack:
        await (await stack.enter_async_context(bot)).prepare()
        client, name = await stack.enter_async_context(signed_in(url, name, bot.name, password))
        league = await client.call("league.find", number=number)
        new_game(league["kind"], league["options"])  # A plug-in may be missing on this machine.
        await bot.start(league["kind"])
        _report_outages(client)
        try:
            on_entry = partial(_report_entry, name)
            league = await play_league(client, league["id"], bot, _report_game, on_entry)
        except asyncio.CancelledError:
            await _leave(client, league["id"])
            raise
        finally:
            client.on_lost.clear()
        for row in league["standings"]:
            if row["user"]["id"] == client.id:
                print(
                    f"The league is over. {name} is number {row['rank']} of "
                    f"{len(league['standings'])}: won {row['wins']}, drew {row['draws']}, "
                    f"lost {row['losses']}."
                )


def _report_entry(name: str, league: League) -> None:
    waiting = " Waiting for the start." if league["status"] == "waiting" else ""
    print(f"{name} is in league {league['number']} ({league['kind']}).{waiting}")


def _report_game(finished: Finished) -> None:
    state, seat, fault = finished
    result, opponent = finished.result, state["players"][1 - seat]["username"]
    verdict = {seat: "Won", None: "Drew"}.get(result["winner"], "Lost")
    if result["reason"] == "aborted":
        print(f"The game against {opponent} was called off.")
    elif result["reason"] == "rules":
        own_first = state["scores"][:: -1 if seat else 1]
        print(f"{verdict} against {opponent}, {scores_text(own_first)}.")
    else:
        how = _HOW.get(result.get("detail", "")) or _HOW.get(result["reason"], "")
        print(f"{verdict} against {opponent}{how}.")
    if fault is not None:
        print(f"{fault}\n", file=sys.stderr)


def _report_outages(client: Client) -> None:
    async def back() -> None:
        print("Connected again.")

    client.on_lost.append(lambda: print("Lost the server; waiting for it to come back."))
    client.on_join.append(back)


async def _leave(client: Client, league_id: str) -> None:
    """A bot that is stopped before the start frees its place. After it, it may come back."""
    with suppress(CallError, TimeoutError):
        async with asyncio.timeout(_LEAVING_SECONDS):
            await client.call_once(uris.league(league_id, "withdraw"), ifWaiting=True)
