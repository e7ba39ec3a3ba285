"""The bot library and `hexzones bot`, against a real server."""

import asyncio
import json
import signal
import threading
from random import Random

from hexzones.bot import Position
from hexzones.bot.online import play_game
from hexzones.bot.programs import open_bot
from hexzones.protocol import uris
from tests.bots.commands import RECORDER
from tests.coordinator.hall import names_in
from tests.league.entrants import NO_SUCH_LEAGUE, Club
from tests.rig.players import eventually


def game_of_many_passes():
    """The moves of an Othello game in which one side moves twice running at least 8 times."""
    for seed in range(1000):
        rng, position, line = Random(seed), Position.start("othello"), []
        while not position.is_over:
            choices = rng.sample(position.legal, len(position.legal))
            if position.turn == 0:
                choices.sort(
                    key=lambda m, p=position: (p.after(m).turn != 0, len(p.after(m).legal))
                )
            line.append((position.turn, choices[0]))
            position = position.after(choices[0])
        if len(line) == 60 and sum(line[i][0] == line[i + 1][0] for i in range(59)) >= 8:
            return line, position
    raise AssertionError("No such game was found.")


async def test_nobody_misses_a_turn_in_a_game_of_many_passes(players):
    """Each bot is asked for exactly its moves, and the game runs to its end."""
    line, end = game_of_many_passes()
    asked = []

    def bot_in(seat):
        def bot(position):
            assert position.turn == seat
            asked.append((seat, line[len(position.cells) - 4][1]))
            return asked[-1][1]

        return bot

    games = await players.game("othello")
    ends = await asyncio.gather(*(play_game(game, bot_in(game.seat)) for game in games))
    assert asked == line
    for state, _, fault in ends:
        assert (fault, state["result"]["reason"]) == (None, "rules")
        assert (state["ply"], state["cells"]) == (60, end.cells)


async def test_a_bot_that_blocks_keeps_its_connection_and_sees_its_clock(players):
    [game, other] = await players.game("tictactoe", clock={"initial": 300, "increment": 0})
    thinking, release, left = threading.Event(), threading.Event(), []

    def bot(position):
        left.append(position.seconds_left)
        thinking.set()
        while len(left) == 1 and not release.is_set():
            pass
        return position.legal[0]

    playing = asyncio.gather(play_game(game, bot), play_game(other, lambda p: p.legal[-1]))
    await asyncio.to_thread(thinking.wait, 60)
    said = await other.call("chat", text="Still there?")
    assert (await game.until(lambda state: state["seq"] >= said["seq"]))["ply"] == 0
    release.set()
    assert (await playing)[0].state["result"]["winner"] == 0
    assert all(0 < seconds <= 300 for seconds in left)


async def test_a_bot_that_never_answers_loses_on_time_and_is_told_where_it_was(players):
    [game, _], service = await players.game("tictactoe"), await players.service()
    dreaming = threading.Event()

    def dreamer(position):
        dreaming.set()
        while True:
            threading.Event().wait(0.01)

    playing = asyncio.create_task(play_game(game, dreamer))
    await eventually(dreaming.is_set)
    await service.call(uris.game(game.id, "end"), winner=1, reason="timeout")
    state, _, fault = await playing
    assert state["result"]["reason"] == "timeout"
    assert "ran out of time" in str(fault)
    assert "in dreamer" in str(fault)


async def test_faulty_bots_resign_tell_their_authors_and_play_on(players, run_bot, tmp_path):
    club = await Club.open(players, 0, "connect4")
    (tmp_path / "my_bot.py").write_text(
        "faults = iter([lambda: {}['oops'], lambda: 'h'])\n"
        "def move(position):\n"
        "    return next(faults)()\n"
    )
    where = "--url", players.server.url, "--league", club.league["number"]
    mine, ours = (
        await run_bot("my_bot.py", *where, "--name", "Año 1"),
        await run_bot("easy", *where),
    )
    for bot in (mine, ours):
        await bot.says("Waiting for the start")
    await club.call("start")
    assert [await mine.ends(), await ours.ends()] == [0, 0]
    for how in ("a crash", "an illegal move"):
        assert mine.output.count(f"Lost against easy by {how}.") == 1
    for told in ("KeyError: 'oops'", "played 'h'", "a b c d e f g", "Legal moves: a, b, c"):
        assert told in mine.output
    assert mine.output.endswith("Año 1 is number 2 of 2: won 0, drew 0, lost 2.\n")
    assert ours.output.endswith("easy is number 1 of 2: won 2, drew 0, lost 0.\n")


async def test_copies_are_numbered_and_a_bot_that_leaves_frees_its_place(players, run_bot):
    club = await Club.open(players, 0)
    where = "--url", players.server.url, "--league", club.league["number"]
    copies = [await run_bot("random", *where) for _ in range(2)]
    lines = [await copy.says("is in league") for copy in copies]
    assert names_in(await club.call("state")) == ["random", "random 2"]
    first, second = copies[:: -1 if "random 2" in lines[0] else 1]

    namesake = await run_bot("hard", *where, "--name", "random")
    lost = await run_bot("hard", *where[:3], NO_SUCH_LEAGUE)
    assert [await namesake.ends(), await lost.ends()] == [1, 1]
    assert "random is running already" in namesake.output
    assert lost.output == f"hexzones: There is no league number {NO_SUCH_LEAGUE}.\n"

    first.process.send_signal(signal.SIGINT)
    await first.ends()
    assert "Traceback" not in first.output
    [row] = (await club.call("state"))["standings"]
    await club.call("remove", user=row["user"]["id"])
    assert await second.ends() == 1
    assert "taken out of league" in second.output


async def test_a_bot_that_speaks_lines_takes_up_a_game_and_is_told_each_move_once(
    players, tmp_path
):
    """In dots a seat may move twice running, and a State holds only the last move."""
    game, other = await players.game("dots")
    for seat in (game, other, game):
        await seat.play((await anext(seat.turns()))["legal"][0])
    await game.until(lambda state: state["ply"] == 3)
    (tmp_path / "bot.sh").write_text(RECORDER.replace("heard", str(tmp_path / "heard")))
    async with open_bot(str(tmp_path / "bot.sh")) as bot:
        end, _ = await asyncio.gather(play_game(game, bot), play_game(other, lambda p: p.legal[-1]))
    heard = (tmp_path / "heard").read_text().splitlines()
    moves = (await game.call("history"))["moves"]
    assert (end.fault, heard[:2]) == (None, ["game dots", "seat 0"])
    assert [line for line in heard if line.startswith("played")] == [
        f"played {move['seat']} {move['move']}" for move in moves
    ]
    state = json.loads(next(line for line in heard if line.startswith("state "))[6:])
    assert state.keys() == game.state.keys()
    assert heard[-1] == {0: "over win", None: "over draw", 1: "over loss"}[end.result["winner"]]


async def test_a_program_that_crashes_in_a_league_is_started_again(players, run_bot, tmp_path):
    club = await Club.open(players, 0, "tictactoe")
    (tmp_path / "once.sh").write_text(
        "if mkdir crashed; then while read word _; do [ $word = go ] && exit 3; done; fi\n"
        + RECORDER
    )
    where = "--url", players.server.url, "--league", club.league["number"]
    mine, ours = await run_bot("once.sh", *where), await run_bot("random", *where)
    for bot in (mine, ours):
        await bot.says("Waiting for the start")
    await club.call("start")
    assert [await mine.ends(), await ours.ends()] == [0, 0]
    assert mine.output.count("The bot crashed: it exited with status 3.") == 1
    results = [game["result"] for game in await club.games()]
    endings = sorted((result["reason"], result.get("detail")) for result in results)
    assert endings == [("resign", "crash"), ("rules", None)]
