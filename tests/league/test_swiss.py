import pickle
import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from hexzones.protocol.errors import Invalid
from hexzones_league.formats import swiss
from hexzones_league.formats.fixtures import BYE, DOUBLE_FORFEIT, MISSED, REST, Fixture, Outcome
from hexzones_league.formats.swiss import Swiss
from hexzones_league.formats.trf import Named, report

trf = pytest.importorskip("py4swiss.trf", reason="py4swiss has no build for this machine")

PLAYED = [Outcome.won_by(winner) for winner in (0, 1, None)]
UNPLAYED = [DOUBLE_FORFEIT, *(Outcome.won_by(winner, played=False) for winner in (0, 1, None))]
TODAY = datetime(2030, 1, 31, tzinfo=UTC)


def play(seed, entrants, rounds, trouble=0.0):
    """Yields the league before each round, who is free, the round's draw, and the league after."""
    dice, league, gone = random.Random(seed), Swiss(entrants, rounds), set()
    for number in range(1, rounds + 1):
        assert not league.finished
        everyone = range(league.entrants + (dice.random() < 2 * trouble))
        league = Swiss(len(everyone), rounds, league.fixtures)
        gone |= {e for e in everyone if dice.random() < trouble / 3}
        free = [e for e in everyone if e not in gone and dice.random() >= trouble]
        draw = league.pair(free)
        added = [Fixture(number, (e,), MISSED if e in gone else REST) for e in everyone]
        added = [fixture for fixture in added if fixture.seats[0] not in free]
        for fixture in draw.fixtures:
            outcome = dice.choice(UNPLAYED if dice.random() < trouble else PLAYED)
            added.append(fixture._replace(outcome=fixture.outcome or outcome))
        after = Swiss(league.entrants, rounds, [*league.fixtures, *added])
        yield league, free, draw, after
        league = after
    assert league.finished


def were_played(league):
    return [f for f in league.fixtures if f.seats[1:] and f.outcome not in UNPLAYED[:3]]


def repeats(league, draw):
    met = {frozenset(fixture.seats) for fixture in were_played(league)}
    met |= {
        frozenset([entrant])
        for fixture in league.fixtures
        for entrant in fixture.seats
        if fixture.outcome.kind != "played" and fixture.points_of(entrant) == 1
    }
    return [fixture for fixture in draw.fixtures if frozenset(fixture.seats) in met], met


def can_be_paired(free, met):
    """By brute force, with no repeat and no second bye."""
    if len(free) % 2:
        return any(
            frozenset([e]) not in met and can_be_paired([o for o in free if o != e], met)
            for e in free
        )
    return not free or any(
        frozenset([free[0], e]) not in met and can_be_paired([o for o in free[1:] if o != e], met)
        for e in free[1:]
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_swiss_keeps_its_rules_or_says_which_gave_way(seed):
    dice = random.Random(seed)
    entrants, rounds = dice.randint(2, 12), dice.randint(1, 11)
    for league, free, draw, after in play(seed, entrants, rounds, dice.choice([0, 0.1, 0.3])):
        assert sorted(e for fixture in draw.fixtures for e in fixture.seats) == free
        assert {fixture.round for fixture in draw.fixtures} <= {league.round + 1}
        assert [f.outcome for f in draw.fixtures if f.outcome] == [BYE] * (len(free) % 2)
        repeated, met = repeats(league, draw)
        assert bool(repeated) != can_be_paired(free, met)
        note = "".join(draw.notes)
        assert ("again" in note) == any(fixture.seats[1:] for fixture in repeated)
        assert ("bye" in note) == any(fixture.outcome for fixture in repeated)
        if not note and after.round < rounds:
            for fixture in (f for f in draw.fixtures if f.seats[1:]):
                for seat, entrant in enumerate(fixture.seats):
                    had = [
                        f.seats.index(entrant) for f in were_played(league) if entrant in f.seats
                    ]
                    if abs(lead := had.count(seat) - had.count(1 - seat)) < 2:
                        assert had[-2:] != [seat, seat] or lead < 0
                    else:
                        assert lead < 0
        assert sum(row.tally.points for row in after.standings()) == sum(
            sum(fixture.outcome.points) for fixture in after.fixtures
        )


def test_round_1_sets_the_top_half_against_the_bottom_half():
    draw = Swiss(8, 3).pair([0, 2, 3, 4, 5, 6, 7])
    assert [fixture.seats for fixture in draw.fixtures] == [(0, 4), (5, 2), (3, 6), (7,)]
    assert draw.fixtures[-1].outcome == BYE
    assert pickle.loads(pickle.dumps(draw)) == draw


def test_winners_meet_winners():
    first = [f._replace(outcome=PLAYED[0]) for f in Swiss(8, 3).pair(range(8)).fixtures]
    league = Swiss(8, 3, first)
    points = [[league.points[e] for e in f.seats] for f in league.pair(range(8)).fixtures]
    assert points == [[1, 1], [1, 1], [0, 0], [0, 0]]


def test_seats_give_way_before_a_pair_meets_again():
    """Only 0-1 and 2-3 are left. Both of 0 and 1 have moved first twice."""
    games = [(1, (0, 2)), (1, (1, 3)), (2, (0, 3)), (2, (1, 2))]
    draw = Swiss(4, 4, [Fixture(*game, PLAYED[2]) for game in games]).pair(range(4))
    assert {frozenset(f.seats) for f in draw.fixtures} == {frozenset([0, 1]), frozenset([2, 3])}
    assert draw.notes == [
        "No pairing of round 3 keeps every Swiss rule, so seats are less even than usual."
    ]


@pytest.mark.parametrize("entrants", [2, 3, 4])
def test_more_rounds_than_opponents_share_out_games_byes_and_seats(entrants):
    *_, (_, _, _, league) = play(0, entrants, 12)
    assert len(set(Counter(frozenset(f.seats) for f in league.fixtures).values())) == 1
    firsts = Counter(fixture.seats[0] for fixture in were_played(league))
    assert max(firsts.values()) - min(firsts.values()) <= 2


def test_a_table_is_given_in_mid_round():
    league = Swiss(3, 2, Swiss(3, 2).pair(range(3)).fixtures)
    assert [(row.entrant, row.tally.points) for row in league.standings()] == [
        (2, 1),
        (0, 0),
        (1, 0),
    ]


def test_a_server_without_py4swiss_says_what_to_install(monkeypatch):
    swiss.check_installed()
    monkeypatch.setattr(swiss, "find_spec", lambda _: None)
    with pytest.raises(Invalid, match=r"pip install git\+.*py4swiss"):
        swiss.check_installed()


@pytest.mark.parametrize("seed", range(5))
def test_py4swiss_reads_the_report_back(seed, tmp_path):
    *_, (_, _, _, league) = play(seed, 11, 5, trouble=0.2)
    names = [Named("Zoë " + "x" * 40, "1503014"), Named("Ann", "s-1")]
    names += [Named(f"Bot {n}") for n in range(2, league.entrants)]
    file = tmp_path / "report.trf"
    file.write_bytes(report(league, "Club night", TODAY, names).encode())
    read = trf.TrfParser.parse(file, strict=True)
    about, players = read.tournament_section, read.player_sections
    assert (about.tournament_name, about.date_of_start) == ("Club night", "2030/01/31")
    assert [(p.name, p.fide_number) for p in players[:2]] == [
        ("Zoë " + "x" * 29, 1503014),
        ("Ann", None),
    ]
    for row in league.standings():
        player = players[row.entrant]
        assert (player.rank, player.points_times_ten) == (row.rank, 10 * row.tally.points)
        opponents = [fixture.opponent_of(row.entrant) for fixture in league.cards[row.entrant]]
        assert [result.id - 1 if result.id else None for result in player.results] == opponents


def test_the_report_leaves_out_a_round_in_play_and_pairs_it_alike(tmp_path):
    from py4swiss.engines import DutchEngine

    _, _, (league, _, draw, _), _ = play(1, 15, 4)
    in_play = Swiss(15, 4, [*league.fixtures, *draw.fixtures])
    file = tmp_path / "report.trf"
    file.write_bytes(report(in_play, "Club night", TODAY, [Named("Bot")] * 15).encode())
    boards = DutchEngine.generate_pairings(trf.TrfParser.parse(file))
    assert [(b.white - 1, b.black - 1) for b in boards] == [
        (*fixture.seats, -1)[:2] for fixture in draw.fixtures
    ]
