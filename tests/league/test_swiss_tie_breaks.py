"""The tie-breaks against FIDE's worked examples.

The tournament and its answers are from the tie-break exercises of FIDE's Technical Commission
(March 2024), as github.com/marceljuenemann/tiebreak gives them. The last test's figures, and the
Sonneborn-Berger of player 16, are as github.com/20kevit/tiebreak-core gives them.
"""

import pytest

from hexzones_league.formats.cards import Turnout
from hexzones_league.formats.fixtures import BYE, Fixture, Outcome
from hexzones_league.formats.swiss import Swiss
from hexzones_league.formats.swiss_tie_breaks import buchholz, cut_1, opposition, sonneborn_berger

# White, the result for White (`+` is a forfeit win), Black. Whoever is not named was absent.
ROUNDS = [
    "1 1 9, 10 0 2, 3 = 11, 12 0 4, 5 0 13, 14 1 6, 7 1 15, 16 = 8",
    "13 = 1, 2 1 7, 6 0 3, 15 1 5, 8 1 14, 9 0 10, 11 0 16, 4 half, 12 bye",
    "1 = 2, 3 1 8, 4 1 13, 5 1 11, 16 1 7, 10 0 15, 12 + 14, 6 bye, 9 half",
    "15 0 1, 2 1 16, 4 = 3, 7 = 5, 6 1 10, 8 1 13, 11 + 9",
    "1 = 4, 3 = 2, 5 1 10, 8 0 6, 11 1 7, 13 0 14, 16 1 15, 9 bye",
]
OUTCOMES = {
    "1": Outcome.won_by(0),
    "0": Outcome.won_by(1),
    "=": Outcome.won_by(None),
    "+": Outcome.won_by(0, played=False),
    "bye": BYE,
    "half": Outcome("rest", (0.5,)),
}


@pytest.fixture(scope="module")
def table():
    fixtures = []
    for number, games in enumerate(ROUNDS, 1):
        for white, result, *black in map(str.split, games.split(",")):
            seats = tuple(int(player) - 1 for player in (white, *black))
            fixtures.append(Fixture(number, seats, OUTCOMES[result]))
    return {row.entrant + 1: row for row in Swiss(16, 5, fixtures).standings()}


def column(table, name, players):
    at = [tie_break.name for tie_break in Swiss.tie_breaks].index(name)
    return {player: table[player].tie_breaks[at] for player in players}


def test_buchholz_is_as_published(table):
    published = {1: 12.5, 2: 13, 3: 15.5, 5: 8.5, 8: 13.5, 16: 12.5}
    assert column(table, "buchholz", published) == published


def test_buchholz_cut_1_is_as_published(table):
    published = {1: 11, 3: 13, 4: 11.5, 5: 7.5, 7: 12.5, 8: 12, 9: 7.5}
    published |= {12: 9.5, 13: 12, 14: 9, 15: 11, 16: 11}
    assert column(table, "buchholzCut1", published) == published


def test_sonneborn_berger_is_as_published(table):
    assert column(table, "sonnebornBerger", [16]) == {16: 7.25}


def test_the_dummy_has_been_capped_since_the_exercises(table):
    """Player 4's dummy had 3.5, now five draws. Player 11's had 2.5, now the absentee's 1.5."""
    assert column(table, "buchholz", [4, 11]) == {4: 15 - 1, 11: 13.5 - 1}
    assert column(table, "buchholzCut1", [11]) == {11: 12 - 1}
    assert column(table, "sonnebornBerger", [11]) == {11: 5.75 - 1}


def test_each_tie_break_parts_those_whom_the_last_left_level(table):
    level = [player for player, row in table.items() if row.tally.points == 3.5]
    assert [(player, table[player].rank) for player in level] == [(3, 2), (4, 3), (1, 4), (16, 5)]


def test_the_example_in_the_arbiters_manual_of_2026():
    """Laxman scored 7 of 10, and sat out round 4."""
    scores = [5, 5, 6.5, 4.5, 6, 5, 6.5, 5.5, 6]
    points = {"1": 1, "=": 0.5, "0": 0}
    card = [Turnout(n, "w", code, points[code]) for n, code in enumerate("1101=1=11")]
    card.insert(3, Turnout(None, "-", "Z", 0))
    opponents = opposition(card, scores)
    counts = buchholz, cut_1(buchholz), sonneborn_berger
    assert [count(opponents) for count in counts] == [55, 50, 37.25]
