"""A bot plays in a league on a server."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from math import inf
from time import monotonic
from typing import NamedTuple

from hexzones.bot.faults import BadBot, Fault, Interrupted
from hexzones.bot.narrator import Narrator
from hexzones.bot.player import Player, as_player
from hexzones.bot.position import Bot, Position
from hexzones.client import Client, Follower
from hexzones.client.entrant import Entrant
from hexzones.client.replica import State, seconds_left
from hexzones.client.scoreboard import League
from hexzones.games import new_game
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Forbidden, GameOver, NotFound
from hexzones.protocol.messages.games import Result
from hexzones.protocol.users import User

_LOOKS_A_SECOND = 60
"""By all of a league's bots together."""


class Finished(NamedTuple):
    state: State
    seat: int
    fault: Fault | None

    @property
    def result(self) -> Result:
        assert self.state["result"] is not None
        return self.state["result"]

    @property
    def opponents(self) -> list[User]:
        return [user for seat, user in enumerate(self.state["players"]) if seat != self.seat]

    @property
    def verdict(self) -> str:
        """Such as "won", or among more than two, "took place 2"."""
        if len(self.opponents) > 1 and self.result["winner"] != self.seat:
            return f"took place {self.result['ranks'][self.seat]}"
        return {self.seat: "won", None: "drew"}.get(self.result["winner"], "lost")


async def _catch_up(game: Follower, state: State, bot: Player, narrator: Narrator) -> None:
    """A State holds only the last move. A bot can move without the rest, and hear it later."""
    if last := state["lastMove"]:
        narrator.tell(state["ply"], last["seat"], last["move"])
    with suppress(CallError):
        if bot.follows_moves and state.get("hasSecrets"):
            record = await game.call("record")
            narrator.tell_all(list(zip(record["movedBy"], record["moves"], strict=True)))
        while bot.follows_moves and narrator.told < state["ply"]:
            page = await game.call("history", after=narrator.told)
            for move in page["moves"]:
                narrator.tell(move["ply"], move["seat"], move["move"])
            if page["next"] is None:
                break


async def play_game(game: Follower, bot: Bot | Player) -> Finished:
    """Plays one seat to the end. A bot that crashes or plays an illegal move resigns."""
    state, seat = game.state, game.seat
    if seat is None:
        raise Forbidden("You are not playing in this game.")
    rules = new_game(state["kind"], state["options"], rules_version=state["rulesVersion"])
    player = as_player(bot)
    failure: Fault | None = None
    narrator = Narrator(player, has_secrets=rules.has_secrets)
    await player.begin(rules, seat)
    try:
        async for state in game.turns():
            deadline = monotonic() + seconds_left(state)
            position = Position(rules, rules.load(state["position"]), deadline)
            await _catch_up(game, state, player, narrator)
            move = await player.move(position, state.copy, game.until(lambda now: now["result"]))
            if update := await game.play_if_current(move, state["ply"]):
                narrator.tell(update["ply"], update["seat"], update["move"])
    except Interrupted as fault:
        failure = fault if (await game.result())["reason"] == "timeout" else None
    except Fault as fault:
        failure = fault
        with suppress(GameOver):
            await game.call("resign", fault="illegal" if fault.kind == "illegal" else "crash")
    result = await game.result()
    await _catch_up(game, game.state, player, narrator)
    await player.over(result["winner"])
    return Finished(game.state, seat, failure)


async def play_league(
    client: Client,
    league_id: str,
    bot: Bot | Player,
    tell: Callable[[Finished], object] = lambda _: None,
    on_entry: Callable[[League], object] = lambda _: None,
    code: str | None = None,
) -> League:
    """Joins, plays every game, and returns the League once it is over or the bot is knocked out.

    It outwaits any outage. `code` is a personal code from the league's roster.
    """
    client.patience = inf
    joined = await client.call(uris.league(league_id, "join"), code=code)
    on_entry(joined)
    idle, player = asyncio.Event(), as_player(bot)
    with closing(await Entrant.open(client, league_id)) as entrant:

        async def play() -> None:
            while True:
                idle.set()
                with suppress(BadBot):  # Its next game will report that.
                    await player.start(joined["kind"])
                entrant.ready()
                with closing(await entrant.next_game()) as game:
                    idle.clear()
                    tell(await play_game(game, player))

        async def wait() -> League:
            await _until_done(client, joined, idle)
            await idle.wait()
            return await client.call(uris.league(league_id, "state"))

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


async def _until_done(client: Client, league: League, idle: asyncio.Event) -> None:
    """Asks for its own row between games: the updates would bring every bot the whole table."""
    number, state = league["number"], uris.league(league["id"], "state")
    while league["status"] != "finished":
        await asyncio.sleep(max(1, league["entrants"] / _LOOKS_A_SECOND))
        await idle.wait()
        try:
            league = await client.call(state, brief=True)
        except NotFound:
            raise NotFound(f"League {number} has been deleted.") from None
        rows = league["standings"]
        if league["status"] != "finished" and (not rows or rows[0]["withdrawn"]):
            raise Forbidden(f"This bot has been taken out of league {number}.")
        if rows and rows[0]["eliminated"]:
            return
