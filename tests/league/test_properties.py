"""Each format keeps its rules, and finishes, whatever its entrants and its organiser do."""

import random
from collections import Counter
from contextlib import suppress
from itertools import permutations

import pytest

from hexzones.protocol import limits
from hexzones.protocol.errors import CallError
from hexzones_league import control, documents, entering, results
from hexzones_league.formats import FORMATS
from hexzones_league.formats.fixtures import Outcome
from tests.league.leagues import START, at, league_of, moved_on, result, user

STEPS_OF_MISCHIEF = 400


class Trial:
    """One league, with a stored copy that gets only the changes that the service would write."""

    def __init__(self, format, seed):
        self.rng = rng = random.Random(f"{format} {seed}")
        terms = {"minutes": 25, "seats": rng.choice([2, 2, 3, 4])} if format == "arena" else {}
        if format in ("swiss", "knockout"):
            terms["auto_rounds"] = rng.random() < 0.7
        rounds = rng.randint(1, 6 if format == "swiss" else 3)
        self.league = league_of(rng.randint(2, 9), rounds, format=format, **terms)
        self.stored, self.offline, self.games = self.league.model_dump(by_alias=True), set(), {}
        self.write(control.started(self.league, START), at(0))

    def run(self):
        for step in range(3000):
            if self.league.status == "finished":
                return self.league
            moment, edited = at(10 * step, self.offline), self.league
            with suppress(CallError):
                edited = self.edit(self.league, moment.now, step < STEPS_OF_MISCHIEF)
            self.write(edited, moment)
        raise AssertionError(f"The league does not finish: {self.league!r}")

    def edit(self, league, now, is_mischievous):
        rng, chance = self.rng, self.rng.random()
        someone = rng.randrange(len(league.entrants))
        if is_mischievous and chance < 0.12:
            return self.mischief(league, someone, now)
        if chance < 0.2 and league.paused_at:
            return control.paused(league, False, now)
        if chance < 0.2:
            return control.with_round_called(league, league.round + 1)
        if chance < 0.5 and league.pairings:
            game = rng.choice(league.pairings)
            ending = result(ranks=rng.choices([1, 2, 3], k=league.seats))
            if rng.random() < 0.1:
                ending = result(ranks=[1] * league.seats, reason="abandoned")
            fixture = league.fixtures[game.index]
            self.games[game.index] = fixture._replace(outcome=results.outcome_of(ending))
            return results.with_game_over(league, game.id, ending)
        return league if someone in self.offline else entering.ready(league, str(someone))

    def mischief(self, league, someone, now):
        match self.rng.randrange(9):
            case 0:
                return entering.without(league, str(someone))
            case 1:
                return entering.joined(league, user(someone))
            case 2:
                return entering.joined(league, user(len(league.entrants)))
            case 3:
                return entering.rested(league, str(someone), self.rng.random() < 0.6)
            case 4:
                return control.paused(league, True, now)
            case 5 if self.games:
                index, was = self.rng.choice(list(self.games.items()))
                outcome = Outcome.ranked(self.rng.choices([1, 2], k=league.seats))
                league = results.corrected(league, index, was, outcome, None)
                self.games[index] = was._replace(outcome=outcome)
            case _:
                self.offline ^= {someone}
        return league

    def write(self, edited, moment):
        before, league = self.league, moved_on(edited, moment)
        assert moved_on(league, moment) is league
        assert len(league.playing) == league.seats * len(league.pairings)
        assert league.auto_rounds or league.round <= league.called_round
        for game in league.pairings:
            if before.pairing(game.id) is None:
                assert league.paused_at is None and not league.time_is_up
                for entrant in league.seated(game.index):
                    assert moment.is_online(entrant.user["id"]) and not entrant.withdrawn
                    assert not (entrant.resting and league.format == "arena")
        for bye in league.byes[len(before.byes) :]:
            assert bye.outcome.kind != "rest" or edited.entrants[bye.seats[0]].resting
        assert league.total - league.over == sum(not f.outcome for f in league.fixtures.values())
        if league is not before:
            apply(self.stored, documents.changes(before, league))
            assert documents.read(self.stored) == league
        self.league = league


def apply(document, update):
    """As MongoDB does, for paths of one or two parts."""
    for path, value in update["$set"].items():
        match path.split("."):
            case ["entrants", place]:
                document["entrants"][int(place) : int(place) + 1] = [value]
            case [name, key]:
                document.setdefault(name, {})[key] = value
            case _:
                document[path] = value
    for path in update["$unset"]:
        del document["fixtures"][path.removeprefix("fixtures.")]


def round_robin_holds(league, trial):
    met = Counter(frozenset(game.seats) for game in league.fixtures.values())
    pairs = permutations(range(len(league.entrants)), 2)
    assert met == dict.fromkeys(map(frozenset, pairs), league.rounds)


def swiss_holds(league, trial):
    fixtures, notes = league.rules.fixtures, {note["round"] for note in league.notes}
    assert league.round == league.rounds or "ended early" in league.notes[-1]["text"]
    assert set(Counter((f.round, e) for f in fixtures for e in f.seats).values()) <= {1}
    byes = Counter(f.round for f in league.byes if f.outcome == Outcome("bye", (1,)))
    assert set(byes.values()) <= {1}
    met = set()
    for index, game in league.fixtures.items():
        assert frozenset(game.seats) not in met or game.round in notes
        if game.outcome.kind == "played" and index not in league.corrected:
            met.add(frozenset(game.seats))


def knockout_holds(league, trial):
    rules, out = league.rules, set()
    for match in rules.bracket:
        assert match.winner in match.sides and out.isdisjoint(match.sides)
        assert len(match.games) <= league.rounds + limits.KNOCKOUT_EXTRA_GAMES
        own, other = match.points if match.winner == match.sides[0] else match.points[::-1]
        assert own > other or match.decided_by == "bye" or match.winner == min(match.sides)
        out |= set(match.sides) - {match.winner, None}
    assert sum(len(match.games) for match in rules.bracket) == league.total
    champion, runner_up = rules.standings()[:2]
    assert out == set(range(len(league.entrants))) - {champion.entrant}
    assert (champion.rank, runner_up.rank) == (1, 2)


def arena_holds(league, trial):
    assert league.time_is_up and league.total == len(trial.games)
    assert list(league.fixtures) == league.corrected


RULES = {
    "round_robin": round_robin_holds,
    "swiss": swiss_holds,
    "knockout": knockout_holds,
    "arena": arena_holds,
}


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_keeps_its_rules_and_finishes(format):
    for seed in range(15):
        trial = Trial(format, seed)
        league = trial.run()
        RULES[format](league, trial)
        assert trial.games.items() <= {**trial.games, **league.fixtures}.items()
        fixtures = [*{**trial.games, **league.fixtures}.values(), *league.byes]
        for row in league.rules.standings():
            own = [fixture for fixture in fixtures if row.entrant in fixture.seats]
            assert row.tally.points == sum(fixture.points_of(row.entrant) for fixture in own)
            assert row.tally.games == sum(len(fixture.seats) > 1 for fixture in own)
