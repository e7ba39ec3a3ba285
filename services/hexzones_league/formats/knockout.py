"""Matches of `rounds` games, whose losers go out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from hexzones.protocol.limits import KNOCKOUT_EXTRA_GAMES
from hexzones_league.formats.base import Draw, Format
from hexzones_league.formats.fixtures import Fixture, Outcome

_THROUGH = Outcome("bye", (0,))


class Match(NamedTuple):
    round: int
    sides: tuple[int | None, int | None]
    """None is a bye in round 1, and later a winner who is not known yet."""
    points: tuple[float, float] = (0, 0)
    games: Sequence[Fixture] = ()
    winner: int | None = None
    decided_by: Literal["points", "seed", "bye"] | None = None


class Knockout(Format):
    def pair(self, free: Sequence[int]) -> Draw:
        """The next game of each match that needs one, whoever is free: the others forfeit."""
        fixtures = []
        for match in self.bracket:
            sides = sorted(side for side in match.sides if side is not None)
            if match.decided_by == "bye" and not self.fixtures:
                fixtures.append(Fixture(1, tuple(sides), _THROUGH))
            if match.winner is None and len(sides) == 2 and all(g.outcome for g in match.games):
                seats = sides[::-1] if len(match.games) % 2 else sides
                fixtures.append(Fixture(match.round, tuple(seats)))
        return Draw(fixtures)

    @property
    def finished(self) -> bool:
        return self.all_over and self.bracket[-1].winner is not None

    def merit(self, entrant: int) -> float:
        """The rounds survived. Whoever is still in is ahead of those who went out at that stage."""
        return self._survived[entrant] + 0.5 * (entrant not in self.eliminated)

    @cached_property
    def bracket(self) -> list[Match]:
        """Round by round, and from the top."""
        games: defaultdict[tuple[int, frozenset[int]], list[Fixture]] = defaultdict(list)
        for fixture in self.fixtures:
            games[fixture.round, frozenset(fixture.seats)].append(fixture)
        total, bracket = round_count(self.entrants), []
        field = [seed if seed < self.entrants else None for seed in _seeding(total)]
        for number in range(1, total + 1):
            matches = []
            for a, b in zip(field[::2], field[1::2], strict=True):
                if a is not None and b is not None:
                    matches.append(self._match(number, a, b, games[number, frozenset((a, b))]))
                elif number == 1:
                    matches.append(Match(number, (a, b), winner=a, decided_by="bye"))
                else:
                    matches.append(Match(number, (a, b)))
            bracket += matches
            field = [match.winner for match in matches]
        return bracket

    @cached_property
    def eliminated(self) -> set[int]:
        decided = [match for match in self.bracket if match.winner is not None]
        return {s for match in decided for s in match.sides if s is not None and s != match.winner}

    def match_of(self, game: Fixture) -> Match:
        return next(m for m in self.bracket if m.round == game.round and game.seats[0] in m.sides)

    @cached_property
    def _survived(self) -> list[int]:
        last_won = {match.winner: match.round for match in self.bracket}
        return [last_won.get(entrant, 0) for entrant in range(self.entrants)]

    def _match(self, number: int, a: int, b: int, games: Sequence[Fixture]) -> Match:
        """It ends once a lead cannot be caught. A correction can leave games after that."""
        match = Match(number, (a, b), games=games)
        for count, game in enumerate(games, 1):
            if game.outcome is None:
                break
            of_a, of_b = match.points[0] + game.points_of(a), match.points[1] + game.points_of(b)
            match = match._replace(points=(of_a, of_b))
            if abs(of_a - of_b) > max(0, self.rounds - count):
                return match._replace(winner=a if of_a > of_b else b, decided_by="points")
            if count == self.rounds + KNOCKOUT_EXTRA_GAMES:
                return match._replace(winner=min(a, b), decided_by="seed")
        return match


def round_count(entrants: int) -> int:
    return max(0, entrants - 1).bit_length()


def _seeding(rounds: int) -> list[int]:
    """From the top. The first two seeds can meet only in the final, the first four only in the
    semi-finals, and so on."""
    field = [0]
    for _ in range(rounds):
        field = [each for seed in field for each in (seed, 2 * len(field) - 1 - seed)]
    return field
