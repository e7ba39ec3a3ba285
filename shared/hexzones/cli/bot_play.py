"""What `hexzones bot` prints as it plays in a league, and a plain local match for programs."""

import asyncio
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

from hexzones.bot import Bot
from hexzones.bot.identity import signed_in
from hexzones.bot.local import play_locally
from hexzones.bot.online import Finished, play_league
from hexzones.bot.player import Function, Player
from hexzones.cli.bot_match import rules_for_two as rules_for_two
from hexzones.client import Client
from hexzones.client.scoreboard import League
from hexzones.games import Game, new_game
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Invalid
from hexzones.protocol.messages.leagues import Standing
from hexzones.protocol.messages.rooms import Notice
from hexzones.records.report import scores_text

_HOW = {
    "resign": " by resignation",
    "timeout": " on time",
    "abandoned": " by forfeit",
    "crash": " by a crash",
    "illegal": " by an illegal move",
}
_LEAVING_SECONDS = 10


async def locally(
    bots: Sequence[tuple[str, Bot]],
    rules: Game[Any, Any],
    games: int,
    seconds: float,
    random_moves: int,
) -> bool:
    """A plain match of two functions. Whether every game was played: it stops at a fault."""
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
    bot: Player | tuple[str, Bot],
    url: str,
    number: int,
    name: str | None,
    password: str | None,
    code: str | None = None,
) -> None:
    if isinstance(bot, tuple):
        bot = Function(bot[1], bot[0])
    async with AsyncExitStack() as stack:
        await (await stack.enter_async_context(bot)).prepare()
        code = code and code.rpartition("code=")[2]  # The whole personal link will do.
        usual = bot.name
        if code and name is None and password is None:
            usual = await _name_on_roster(url, number, code)
        try:
            client, _ = await stack.enter_async_context(signed_in(url, name, usual, password))
        except Invalid:
            if usual == bot.name:
                raise
            # A roster allows names that a user cannot have.
            client, _ = await stack.enter_async_context(signed_in(url, name, bot.name, password))
        league = await client.call("league.find", number=number)
        new_game(league["kind"], league["options"])  # A plug-in may be missing on this machine.
        await bot.start(league["kind"])
        _report_outages(client)
        await client.notices(partial(_report_bye, league["id"]))
        try:
            on_entry = partial(_report_entry, client.id)
            league = await play_league(client, league["id"], bot, _report_game, on_entry, code)
        except asyncio.CancelledError:
            await _leave(client, league["id"])
            raise
        finally:
            client.on_lost.clear()
        _report_end(client.id, league)


async def _name_on_roster(url: str, number: int, code: str) -> str:
    """So that the bot's games show the same name as the table."""
    async with await Client.guest(url, "Entrant") as guest:
        league = await guest.call("league.find", number=number)
        return (await guest.call(uris.league(league["id"], "invitation"), code=code))["name"]


def _own_rows(user_id: str, league: League) -> list[Standing]:
    return [row for row in league["standings"] if row["user"]["id"] == user_id]


def _report_entry(user_id: str, league: League) -> None:
    waiting = " Waiting for the start." if league["status"] == "waiting" else ""
    for row in _own_rows(user_id, league):
        name = row["user"]["username"]
        print(f"{name} is in league {league['number']} ({league['kind']}).{waiting}")


def _report_bye(league_id: str, notice: Notice) -> None:
    if notice["type"] == "bye" and notice["league"] == league_id:
        print(f"A bye in round {notice['round']}.")


def _report_game(finished: Finished) -> None:
    state, seat, fault = finished
    result, verdict = finished.result, finished.verdict.capitalize()
    opponents = " and ".join(user["username"] for user in finished.opponents)
    if result["reason"] == "aborted":
        print(f"The game against {opponents} was called off.")
    elif result["reason"] == "rules":
        scores = state["scores"]
        own_first = [*scores[seat : seat + 1], *scores[:seat], *scores[seat + 1 :]]
        print(f"{verdict} against {opponents}, {scores_text(own_first)}.")
    else:
        how = _HOW.get(result.get("detail", "")) or _HOW.get(result["reason"], "")
        print(f"{verdict} against {opponents}{how if len(finished.opponents) == 1 else ''}.")
    if fault is not None:
        print(f"{fault}\n", file=sys.stderr)


def _report_end(user_id: str, league: League) -> None:
    for row in _own_rows(user_id, league):
        name = row["user"]["username"]
        news = f"The league is over. {name} is number {row['rank']} of {len(league['standings'])}"
        if league["status"] != "finished":
            news = f"{name} is knocked out"
        print(f"{news}: won {row['wins']}, drew {row['draws']}, lost {row['losses']}.")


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
