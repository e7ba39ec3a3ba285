"""A search process. It answers each line of JSON with one, and ends when its input does."""

import asyncio
import json
import os
import signal
import sys
import traceback
from time import monotonic

from hexzones.ai import choose
from hexzones.games import installed_games, new_game
from hexzones_bots.draws import accepts_draw
from hexzones_bots.engines import Engines
from hexzones_bots.job import Job
from hexzones_bots.settings import BotSettings

_IDLE_SECONDS = 300
"""With no search for so long, the engines give their memory back."""


async def answer(job: Job, engines: Engines) -> str | bool:
    began = monotonic()
    game = new_game(job["kind"], job["options"], rules_version=job["rulesVersion"])
    position = game.load(job["position"])
    if job["question"] == "draw":
        return accepts_draw(game, position, job["seat"], job["seconds"])
    if move := await engines.move(job, game, position):
        return move
    seconds = max(job["seconds"] / 4, job["seconds"] - (monotonic() - began))
    return choose(game, position, job["level"], seconds=seconds)


async def serve() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # What a plug-in prints is no reply.
    installed_games()
    engines = Engines(BotSettings())
    print("{}", file=replies)
    while line := await _next_job(engines):
        try:
            reply = json.dumps({"answer": await answer(json.loads(line), engines)})
        except Exception:
            reply = json.dumps({"failure": traceback.format_exc()[-4000:]})
        print(reply, file=replies)
    await engines.close()


async def _next_job(engines: Engines) -> str:
    """The loop runs meanwhile, so an engine can finish starting."""
    reading = asyncio.ensure_future(asyncio.to_thread(sys.stdin.readline))
    await asyncio.wait([reading], timeout=_IDLE_SECONDS)
    if not reading.done():
        await engines.close()
    return await reading


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    asyncio.run(serve())


if __name__ == "__main__":
    main()
