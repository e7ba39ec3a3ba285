"""A search process. It answers each line of JSON with one, and ends when its input does."""

import json
import os
import signal
import sys
import traceback

from hexzones.ai import choose
from hexzones.games import installed_games, new_game
from hexzones_bots.draws import accepts_draw
from hexzones_bots.job import Job


def answer(job: Job) -> str | bool:
    game = new_game(job["kind"], job["options"], rules_version=job["rulesVersion"])
    position = game.load(job["position"])
    if job["question"] == "draw":
        return accepts_draw(game, position, job["seat"], job["seconds"])
    return choose(game, position, job["level"], seconds=job["seconds"])


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # What a plug-in prints is no reply.
    installed_games()
    print("{}", file=replies)
    for line in sys.stdin:
        try:
            reply = json.dumps({"answer": answer(json.loads(line))})
        except Exception:
            reply = json.dumps({"failure": traceback.format_exc()[-4000:]})
        print(reply, file=replies)


if __name__ == "__main__":
    main()
