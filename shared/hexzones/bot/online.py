"""A bot plays in a league on a server."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, closing, suppress
from math import inf
from time import monotonic
from typing import NamedTuple

from hexzones.bot.position import Bot, Position
from hexzones.bot.thinking import Fault, Interrupted, think
from hexzones.client import Client, Follower
from hexzones.client.entrant import Entrant
from hexzones.client.replica import State, seconds_left
from hexzones.client.scoreboard import League, follow_league
from hexzones.games import new_game
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, GameOver, Unavailable
from hexzones.protocol.messages.games import Result


class Finished(NamedTuple):
    state: State
    seat: int
    fault: Fault | None

    @property
    def result(self) -> Result:
        assert self.state["result"] is not None
        return self.state["result"]


async def play_game(game: Follower, bot: Bot) -> Finished:
    """Plays one seat to the end. A bot that raises or plays an illegal move resigns."""
    state, seat = game.state, game.seat
    if seat is None:
        raise Forbidden("You are not playing in this game.")
    rules = new_game(state["kind"], state["options"], rules_version=state["rulesVersion"])
    try:
        async for state in game.turns():
            deadline = monotonic() + seconds_left(state)
            position = Position(rules, rules.load(state["position"]), deadline)
            move = await think(bot, position, game.until(lambda now: now["result"]))
            await game.play_if_current(move, state["ply"])
    except Interrupted as fault:
        on_time = (await game.result())["reason"] == "timeout"
        return Finished(game.state, seat, fault if on_time else None)
    except Fault as fault:
        with suppress(GameOver):
            await game.call("resign")
        return Finished(await game.until(lambda now: now["result"]), seat, fault)
    return Finished(game.state, seat, None)


async def play_league(
    client: Client,
    league_id: str,
    bot: Bot,
    tell: Callable[[Finished], object] = lambda _: None,
    on_entry: Callable[[League], object] = lambda _: None,
) -> League:
    """Joins, plays every game, and returns the League once it is over. It outwaits any outage."""
    client.patience = inf
    joined = await client.call(uris.league(league_id, "join"))
    on_entry(joined)
    idle = asyncio.Event()
    with closing(await Entrant.open(client, league_id)) as entrant:

        async def play() -> None:
            while True:
                entrant.ready()
                idle.set()
                with closing(await entrant.next_game()) as game:
                    idle.clear()
                    tell(await play_game(game, bot))

        async def wait() -> League:
            league = await _final(client, league_id, joined["version"])
            await idle.wait()
            return league

        playing, waiting = asyncio.create_task(play()), asyncio.create_task(wait())
        try:
            await asyncio.wait([playing, waiting], return_when=asyncio.FIRST_COMPLETED)
            if playing.done():
                playing.result()
            return waiting.result()
        finally:
            playing.cancel()
            waiting.cancel()
            await asyncio.wait([playing, waiting])


async def _final(client: Client, league_id: str, joined_at: int) -> League:
    async with aclosing(follow_league(client, league_id)) as states:
        async for league in states:
            if league["status"] == "finished":
                return league
            rows = [row for row in league["standings"] if row["user"]["id"] == client.id]
            if league["version"] >= joined_at and (not rows or rows[0]["withdrawn"]):
                raise Forbidden(f"This bot has been taken out of league {league['number']}.")
    raise Unavailable("The league is no longer followed.")
