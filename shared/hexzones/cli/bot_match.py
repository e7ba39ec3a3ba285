"""`hexzones bot` with no server: plays a match, and says which bot is better."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import ExitStack, aclosing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from hexzones.bot import elo
from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import kind_of
from hexzones.bot.local import play_at_tables
from hexzones.bot.local_game import LocalGame
from hexzones.bot.player import Player
from hexzones.bot.programs import open_bot
from hexzones.bot.tally import Tally
from hexzones.cli.bot_progress import ProgressBar
from hexzones.cli.options import game_options
from hexzones.games import BadOptions, Game, new_game
from hexzones.protocol.messages.games import GameRecord
from hexzones.records.formats import FORMATS, write_record
from hexzones.records.report import scores_text
from hexzones.service.errors import StartError

_REPEATS_TO_GIVE_UP = 10


def rules_for_two(kind: str, options: str) -> Game[Any, Any]:
    try:
        rules = new_game(kind, game_options(options))
    except StartError as error:
        raise BadOptions(str(error)) from None
    if rules.seats != 2:
        raise BadOptions(f"Bots play games for two, and this one has {rules.seats} seats.")
    return rules


@dataclass
class Trial:
    rules: Game[Any, Any]
    games: int
    seconds: float
    random_moves: int
    margin: int | None
    """The Elo that a sequential test looks for, if there is one."""
    as_json: bool

    def __post_init__(self) -> None:
        self._tally, self._bar = Tally(paired=self.random_moves > 0), ProgressBar()
        self._ratio = 0.0
        self._fault: dict[str, object] | None = None

    async def run(self, sources: Sequence[str], jobs: int, save: Path | None) -> bool:
        """Whether every game was played out. It stops at the first fault."""
        conditions = Conditions(
            log=lambda text, error: self._bar.write(text, error or self.as_json)
        )
        tables = [[open_bot(s, conditions) for s in sources] for _ in range(min(jobs, self.games))]
        for own, other in tables:
            other.name += " 2" if own.name == other.name else ""
        self._names = [bot.name for bot in tables[0]]
        bots = [bot for table in tables for bot in table]
        try:
            for bot in bots:
                await bot.start(kind_of(self.rules))
            with ExitStack() as stack:
                await self._play(tables, stack.enter_context(_create(save)) if save else None)
        finally:
            self._bar.erase()
            await asyncio.gather(*(bot.close() for bot in bots))
            if self._tally.games:  # After Ctrl-C too.
                self._conclude()
        return self._fault is None

    async def _play(self, tables: Sequence[Sequence[Player]], records: TextIO | None) -> None:
        games = play_at_tables(tables, self.rules, self.games, self.seconds, self.random_moves)
        tally = self._tally
        async with aclosing(games):
            async for game in games:
                tally.add(game)
                if records:
                    print(
                        _saved(game.record(), Path(records.name)), end="", file=records, flush=True
                    )
                self._report(game)
                if game.fault:
                    return
                if self.margin is not None:
                    self._ratio = tally.log_likelihood_ratio(self.margin)
                    if elo.verdict(self._ratio) or (
                        tally.only_repeats and tally.games >= _REPEATS_TO_GIVE_UP
                    ):
                        return
                self._show_progress()

    def _report(self, game: LocalGame) -> None:
        names, winner = self._names, game.winner
        heading = f"Game {self._tally.games}: {names[game.first]} v {names[1 - game.first]}"
        if game.fault is not None and winner is not None:
            self._fault = {"bot": names[1 - winner], "kind": game.fault.kind}
            failed = f"{names[1 - winner]} failed at move {game.match.ply + 1}"
            self._bar.write(f"{heading}: {failed}. {game.fault}\n", True)
        elif not self.as_json:
            verdict = "drawn" if winner is None else f"{names[winner]} wins"
            scores = scores_text(self.rules.scores(game.match.position))
            self._say(f"{heading}, {scores}: {verdict}")

    def _show_progress(self) -> None:
        tally = self._tally
        score = f"won {tally.wins}, drew {tally.draws}, lost {tally.losses}"
        if self.margin is None:
            self._bar.draw(tally.games / self.games, f"{tally.games} of {self.games}: {score}")
        else:
            leaning = "better" if self._ratio > 0 else "not better"
            self._bar.draw(abs(self._ratio) / elo.LLR_BOUND, f'towards "{leaning}": {score}')

    def _conclude(self) -> None:
        tally, (own, other) = self._tally, self._names
        if self._fault is None and (tally.only_repeats or 2 * tally.distinct <= tally.games):
            self._say(self._repeats())
        if self.as_json:
            print(json.dumps(self._result(), allow_nan=False))
        elif self._fault is None:
            self._say(
                f"{own} won {tally.wins}, drew {tally.draws} and lost {tally.losses} "
                f"against {other}."
            )
            if not tally.only_repeats:
                self._say(_elo_text(tally.estimate, own))
            if self.margin is not None:
                self._say(self._sprt_text())

    def _repeats(self) -> str:
        tally = self._tally
        worth = ", so they give no Elo" if tally.only_repeats else ""
        advice = "Raise --random-moves" if self.random_moves else "Add --random-moves 4"
        return (
            f"The bots repeat themselves: only {tally.distinct} of the {tally.games} games "
            f"differ{worth}. {advice} to vary the openings."
        )

    def _sprt_text(self) -> str:
        own, other = self._names
        found = {
            "better": f"{own} is better than {other}",
            "not better": f"{own} is not {self.margin} Elo better than {other}",
            None: "undecided",
        }[elo.verdict(self._ratio)]
        return (
            f"SPRT after {self._tally.games} games: {found} "
            f"(LLR {self._ratio:+.2f}; it stops at {elo.LLR_BOUND:.2f} either way)."
        )

    def _result(self) -> dict[str, object]:
        tally = self._tally
        middle, low, high = (None if x is None else round(x, 2) for x in tally.estimate)
        sprt = {"verdict": elo.verdict(self._ratio), "llr": self._ratio, "margin": self.margin}
        return {
            "bot": self._names[0],
            "against": self._names[1],
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "elo": middle,
            "eloLow": low,
            "eloHigh": high,
            "paired": tally.paired,
            "distinctGames": tally.distinct,
            "sprt": None if self.margin is None else sprt,
            "fault": self._fault,
        }

    def _say(self, line: str) -> None:
        self._bar.write(f"{line}\n", self.as_json)


def _elo_text(estimate: elo.Estimate, own: str) -> str:
    middle, low, high = (None if x is None else f"{round(x):+}" for x in estimate)
    if middle is None:
        bound = f"at least {low}" if low else f"at most {high}"
        text = f"Elo difference: {bound}, with 95% confidence"
    else:
        text = f"Elo difference: {middle}, with a 95% interval of {low} to {high}"
    if estimate.low is not None and estimate.low > 0:
        return f"{text}. {own} is stronger."
    if estimate.high is not None and estimate.high < 0:
        return f"{text}. {own} is weaker."
    return f"{text}. These games do not show which is stronger."


def _saved(record: GameRecord, file: Path) -> str:
    own = FORMATS.get(record["kind"])
    if own and file.suffix.lower() == f".{own.suffix}":
        return "".join(write_record(record))
    return json.dumps(record, separators=(",", ":")) + "\n"


def _create(path: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise StartError(f"Cannot write {path}: {error.strerror}.") from None
