"""What `hexzones bot` prints as it plays."""

import asyncio
import json
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from hexzones.bot import Bot
from hexzones.bot.identity import signed_in
from hexzones.bot.local import play_locally
from hexzones.bot.online import Finished, play_league
from hexzones.client import Client
from hexzones.client.scoreboard import League
from hexzones.games import BadOptions, Game, new_game
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError
from hexzones.records.report import scores_text

_HOW = {"resign": " by resignation", "timeout": " on time", "abandoned": " by forfeit"}
_LEAVING_SECONDS = 10


def rules_for_two(kind: str, options: str) -> Game[Any, Any]:
    try:
        chosen = json.loads(options)
    except ValueError:
        chosen = None
    if not isinstance(chosen, dict):
        raise BadOptions("""--options takes a JSON object, such as '{"size": 6}'.""")
    rules = new_game(kind, chosen)
    if rules.seats != 2:
        raise BadOptions(f"Bots play games for two, and this one has {rules.seats} seats.")
    return rules


async def locally(
    bots: Sequence[tuple[str, Bot]],
    rules: Game[Any, Any],
    games: int,
    seconds: float,
    random_moves: int,
) -> bool:
    """Whether every game was played out. It stops at the first fault."""
    names, functions = [name for name, _ in bots], [function for _, function in bots]
    if names[0] == names[1]:
        names[1] += " 2"
    wins: Counter[int | None] = Counter()
    async for played in play_locally(functions, rules, games, seconds, random_moves):
        wins[played.winner] += 1
        heading = f"Game {wins.total()}: {names[played.first]} v {names[1 - played.first]}"
        if played.fault is not None and played.winner is not None:
            failed = f"{names[1 - played.winner]} failed at move {played.match.ply + 1}"
            print(f"{heading}: {failed}. {played.fault}", file=sys.stderr)
            return False
        verdict = "drawn" if played.winner is None else f"{names[played.winner]} wins"
        print(f"{heading}, {scores_text(rules.scores(played.match.position))}: {verdict}")
    print(f"{names[0]} won {wins[0]}, drew {wins[None]} and lost {wins[1]} against {names[1]}.")
    return True


async def in_league(
    bot: tuple[str, Bot], url: str, number: int, name: str | None, password: str | None
) -> None:
    async with signed_in(url, name, bot[0], password) as (client, name):
        league = await client.call("league.find", number=number)
        new_game(league["kind"], league["options"])  # A plug-in may be missing on this machine.
        _report_outages(client)
        try:
            on_entry = partial(_report_entry, name)
            league = await play_league(client, league["id"], bot[1], _report_game, on_entry)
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
        print(f"{verdict} against {opponent}{_HOW.get(result['reason'], '')}.")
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
