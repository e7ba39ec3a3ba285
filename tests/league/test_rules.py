"""Schedule, table, pairing and forfeits, with no server."""

from collections import Counter
from itertools import permutations

import pytest

from hexzones.games import Match, installed_games, new_game
from hexzones.protocol import limits
from hexzones.protocol.errors import Full, Taken
from hexzones_league import entering, results
from hexzones_league.formats.base import medals
from hexzones_league.formats.fixtures import DOUBLE_FORFEIT, Fixture, Outcome
from hexzones_league.formats.round_robin import RoundRobin, schedule
from hexzones_league.openings import opening
from hexzones_league.pairing import advance
from hexzones_league.terms import usual_wait
from tests.league.leagues import at, begun, finish_games, league_of, result, user

DAY = 86_400


def reached(game, chosen):
    match = Match.start(game, chosen.seed)
    for move in chosen.moves:
        match = match.play(move)
    return match


def table(entrants, *games):
    """Each game is (first, second, the first one's points)."""
    fixtures = [Fixture(1, (a, b), Outcome("played", (own, 1 - own))) for a, b, own in games]
    return RoundRobin(entrants, 1, fixtures).standings()


@pytest.mark.parametrize("entrants", [2, 3, 4, 7, 20])
def test_each_pair_meets_from_both_seats_and_a_round_shares_the_first_moves(entrants):
    games = schedule(entrants, 2)
    assert sorted(game.seats for game in games) == list(permutations(range(entrants), 2))
    firsts = Counter(game.seats[0] for game in games if game.round == 1)
    assert all(abs(firsts[e] - (entrants - 1) / 2) <= 0.5 for e in range(entrants))


def test_head_to_head_comes_before_sonneborn_berger():
    rows = table(5, (1, 0, 1), (0, 2, 1), (2, 3, 1), (2, 4, 1), (2, 3, 1))
    assert [(row.entrant, row.tally.points) for row in rows[:3]] == [(2, 3), (1, 1), (0, 1)]
    assert [row.tie_breaks for row in rows[1:3]] == [(1, 1), (0, 3)]


def test_sonneborn_berger_parts_those_who_drew_with_each_other():
    rows = table(4, (0, 1, 0.5), (0, 2, 0), (0, 3, 1), (1, 2, 1), (1, 3, 0), (2, 3, 1))
    assert [(row.entrant, row.rank, row.tally.points, row.tie_breaks[1]) for row in rows] == [
        (2, 1, 2, 2.5),
        (1, 2, 1.5, 2.75),
        (0, 3, 1.5, 1.75),
        (3, 4, 1, 1.5),
    ]
    assert rows[1].tally[1:] == (1, 1, 1)


def test_entrants_whom_nothing_parts_share_a_rank():
    assert [row.rank for row in table(4, (0, 1, 1), (1, 2, 1), (2, 0, 1))] == [1, 1, 1, 4]


def test_medals_go_to_all_who_share_a_place_and_to_nobody_who_left_or_did_not_score():
    level = table(4, (0, 1, 0.5), (2, 3, 0.5))
    assert medals(level, ()) == {0: 1, 1: 1, 2: 1, 3: 1}
    rows = table(4, (0, 1, 1), (0, 2, 1), (0, 3, 1), (1, 2, 1), (1, 3, 1), (2, 3, 1))
    assert medals(rows, ()) == {0: 1, 1: 2, 2: 3}
    assert medals(rows, {0}) == {1: 1, 2: 2}
    assert medals(table(2), ()) == {}


@pytest.mark.parametrize("kind", sorted(installed_games()))
def test_an_opening_can_be_played_and_leaves_a_game_to_play(kind):
    game = new_game(kind)
    for seed in "abc":
        chosen = opening(game, 12, pair_seed=seed, own_seed="own")
        assert chosen == opening(game, 12, pair_seed=seed, own_seed="own")
        assert chosen.moves
        assert reached(game, chosen).turn is not None


@pytest.mark.parametrize(
    ("kind", "options", "shares_seed", "shares_position"),
    [
        ("othello", {}, False, True),
        ("hexzones", {"map": "random"}, True, True),
        ("hexammon", {}, False, False),
    ],
)
def test_a_pair_shares_its_opening_and_its_map_but_never_dice(
    kind, options, shares_seed, shares_position
):
    game = new_game(kind, options)
    first, second = (reached(game, opening(game, 6, pair_seed="p", own_seed=own)) for own in "ab")
    assert (first.seed == second.seed) == shares_seed
    assert (first.position == second.position) == shares_position


def test_who_is_away_forfeits_only_once_the_others_have_nothing_else_to_play():
    league = begun(league_of(3), offline=[2])
    league = advance(finish_games(league), at(500, offline=[2]))
    assert (league.over, len(league.pairings), len(list(league.pending()))) == (1, 1, 4)
    league = finish_games(league)
    assert len(list(advance(league, at(501)).pending())) == 3
    league = advance(league, at(501, offline=[2]))
    assert league.status == "finished"
    for game in league.fixtures.values():
        assert 2 not in game.seats or game.points_of(game.opponent_of(2)) == 1


def test_an_absence_counts_from_going_offline_but_leaves_the_running_game_to_its_clock():
    league = advance(begun(league_of(2)), at(1, offline=[1]))
    assert advance(league, at(121, offline=[1])) is league
    league = results.with_game_over(league, league.pairings[0].id, result())
    assert advance(league, at(121, offline=[1])).status == "finished"


def test_an_outage_is_nobodys_absence_and_two_who_stay_away_both_lose():
    league = begun(league_of(2), offline=[0, 1])
    assert advance(league, at(1119, offline=[0, 1], open_since=1000)) is league
    league = advance(league, at(1120, offline=[0, 1], open_since=1000))
    assert league.status == "finished"
    assert [game.outcome for game in league.fixtures.values()] == [DOUBLE_FORFEIT] * 2


@pytest.mark.parametrize(
    ("clock", "setting", "wait"),
    [
        ({"perMove": 600}, 5, 5),
        ({"initial": 1800, "increment": 20}, 120, 120),
        ({"initial": 3600, "increment": 60}, 120, 3660),
        ({"perMove": DAY}, 120, DAY),
        ({"perMove": DAY}, 2 * DAY, 2 * DAY),
    ],
)
def test_the_wait_is_the_servers_but_at_least_a_move_of_a_slow_clock(clock, setting, wait):
    assert usual_wait(clock, setting) == wait


def test_on_a_slow_clock_being_offline_costs_nothing_and_ready_may_take_a_day():
    league = begun(league_of(2, per_move=DAY), offline=[0, 1])
    (game,) = league.pairings
    assert advance(league, at(9 * DAY, offline=[0, 1])) is league
    league = entering.ready(results.with_game_over(league, game.id, result()), "0")
    league = advance(league, at(9 * DAY, offline=[0, 1]))
    assert advance(league, at(10 * DAY - 1, offline=[0, 1])) is league
    assert advance(entering.ready(league, "1"), at(10 * DAY - 1, offline=[0, 1])).pairings
    late = advance(league, at(10 * DAY, offline=[0, 1]))
    assert late.fixtures[1].outcome == Outcome.won_by(late.fixtures[1].seats.index(0), played=False)


@pytest.mark.parametrize("name", ["Bot 1", "BOT 1", "\uff22ot 1"])
def test_a_name_is_in_the_table_once(name):
    league, namesake = league_of(2), user("new", name)
    with pytest.raises(Taken, match="Another entrant is called"):
        entering.joined(league, namesake)
    assert entering.joined(entering.without(league, "1"), namesake).place_of("new") == 1


def test_a_league_refuses_entrants_past_its_limits():
    with pytest.raises(Full, match=f"{limits.LEAGUE_ENTRANTS} entrants"):
        league_of(limits.LEAGUE_ENTRANTS + 1)
    with pytest.raises(Full, match=f"{limits.LEAGUE_GAMES} games"):
        league_of(10, rounds=1000)
