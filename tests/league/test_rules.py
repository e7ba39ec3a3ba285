"""Schedule, table, pairing and forfeits, with no server."""

import random
from collections import Counter
from datetime import timedelta
from itertools import permutations

import pytest

from hexzones.games import Match, installed_games, new_game
from hexzones.protocol import limits, times
from hexzones.protocol.errors import Full, Taken
from hexzones_league import marks
from hexzones_league.league import League
from hexzones_league.openings import opening
from hexzones_league.pairing import Moment, advance, usual_wait
from hexzones_league.schedule import round_robin
from hexzones_league.standings import medals, standings

START = times.now()
DAY = 86_400


def league_of(entrants, rounds=2, per_move=30):
    league = League(
        _id="",
        number=1,
        kind="othello",
        name="",
        rounds=rounds,
        clock={"perMove": per_move},
        options={},
        openings=0,
        away_seconds=usual_wait({"perMove": per_move}, 120),
        creator=None,
        request="",
        secret="",
    )
    for number in range(entrants):
        league = league.joined_by({"id": str(number), "username": f"Bot {number}", "guest": True})
    return league


def at(seconds, offline=(), open_since=0):
    now, since = (START + timedelta(seconds=s) for s in (seconds, open_since))
    return Moment(now, lambda user: int(user) not in offline, since)


def finish_games(league):
    for game in league.pairings:
        league = league.with_game_over(game.id, marks.PLAYED[0])
        for entrant in league.seated(game.index):
            league = league.with_ready(entrant.user["id"])
    return league


def reached(game, chosen):
    match = Match.start(game, chosen.seed)
    for move in chosen.moves:
        match = match.play(move)
    return match


def table(entrants, *games):
    """Each game is (first, second, the first one's points)."""
    return standings(entrants, [((a, b), (points, 1 - points)) for a, b, points in games])


@pytest.mark.parametrize("entrants", [2, 3, 4, 7, 20])
def test_each_pair_meets_from_both_seats_and_a_round_shares_the_first_moves(entrants):
    schedule = round_robin(entrants, 2)
    assert sorted(game.seats for game in schedule) == list(permutations(range(entrants), 2))
    firsts = Counter(game.seats[0] for game in schedule if game.round == 1)
    assert all(abs(firsts[e] - (entrants - 1) / 2) <= 0.5 for e in range(entrants))


def test_head_to_head_comes_before_sonneborn_berger():
    rows = table(5, (1, 0, 1), (0, 2, 1), (2, 3, 1), (2, 4, 1), (2, 3, 1))
    assert [(row.entrant, row.points) for row in rows[:3]] == [(2, 3), (1, 1), (0, 1)]
    assert [(row.head_to_head, row.sonneborn_berger) for row in rows[1:3]] == [(1, 1), (0, 3)]


def test_sonneborn_berger_parts_those_who_drew_with_each_other():
    rows = table(4, (0, 1, 0.5), (0, 2, 0), (0, 3, 1), (1, 2, 1), (1, 3, 0), (2, 3, 1))
    assert [(row.entrant, row.rank, row.points, row.sonneborn_berger) for row in rows] == [
        (2, 1, 2, 2.5),
        (1, 2, 1.5, 2.75),
        (0, 3, 1.5, 1.75),
        (3, 4, 1, 1.5),
    ]
    assert (rows[1].wins, rows[1].draws, rows[1].losses) == (1, 1, 1)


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
    league = advance(league_of(3).started(), at(0, offline=[2]))
    league = advance(finish_games(league), at(500, offline=[2]))
    assert Counter(league.marks) == {marks.PLAYED[0]: 1, marks.RUNNING: 1, marks.PENDING: 4}
    league = finish_games(league)
    assert advance(league, at(501)).marks.count(marks.PENDING) == 3
    league = advance(league, at(501, offline=[2]))
    assert league.status == "finished"
    for game, mark in zip(league.schedule, league.marks, strict=True):
        assert 2 not in game.seats or marks.POINTS[mark][1 - game.seats.index(2)] == 1


def test_an_absence_counts_from_going_offline_but_leaves_the_running_game_to_its_clock():
    league = advance(advance(league_of(2).started(), at(0)), at(1, offline=[1]))
    assert advance(league, at(121, offline=[1])) is league
    league = league.with_game_over(league.pairings[0].id, marks.PLAYED[0])
    assert advance(league, at(121, offline=[1])).status == "finished"


def test_an_outage_is_nobodys_absence_and_two_who_stay_away_both_lose():
    league = advance(league_of(2).started(), at(0, offline=[0, 1]))
    assert advance(league, at(1119, offline=[0, 1], open_since=1000)) is league
    league = advance(league, at(1120, offline=[0, 1], open_since=1000))
    assert (league.status, league.marks) == ("finished", marks.VOID * 2)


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
    league = advance(league_of(2, per_move=DAY).started(), at(0, offline=[0, 1]))
    (game,) = league.pairings
    assert advance(league, at(9 * DAY, offline=[0, 1])) is league
    league = league.with_game_over(game.id, marks.PLAYED[0]).with_ready("0")
    league = advance(league, at(9 * DAY, offline=[0, 1]))
    assert advance(league, at(10 * DAY - 1, offline=[0, 1])) is league
    assert advance(league.with_ready("1"), at(10 * DAY - 1, offline=[0, 1])).pairings
    late = advance(league, at(10 * DAY, offline=[0, 1]))
    assert late.marks[1] == marks.FORFEITED[late.schedule[1].seats.index(0)]


@pytest.mark.parametrize("seed", range(30))
def test_a_league_finishes_whatever_its_entrants_do(seed):
    rng = random.Random(seed)
    count = rng.randint(2, 7)
    league, dead, paired = league_of(count, rng.randint(1, 3)).started(), set(), {}
    for step in range(2000):
        user, chance = rng.randrange(count), rng.random()
        if chance < 0.01:
            league = league.without(str(user))
        elif chance < 0.04:
            dead ^= {user}
        elif chance < 0.4 and league.pairings:
            league = league.with_game_over(rng.choice(league.pairings).id, marks.PLAYED[None])
        elif user not in dead and not league.entrants[user].withdrawn:
            league = league.with_ready(str(user))
        league = advance(league, at(step * 10, offline=dead))
        assert len(league.playing) == 2 * len(league.pairings) == 2 * league.marks.count("*")
        assert all(paired.setdefault(game.index, game.id) == game.id for game in league.pairings)
        if league.status == "finished":
            break
    assert set(league.marks) <= set(marks.POINTS)


@pytest.mark.parametrize("name", ["Bot 1", "BOT 1", "\uff22ot 1"])
def test_a_name_is_in_the_table_once(name):
    league, namesake = league_of(2), {"id": "new", "username": name, "guest": True}
    with pytest.raises(Taken, match="Another entrant is called"):
        league.joined_by(namesake)
    assert league.without("1").joined_by(namesake).place_of("new") == 1


def test_a_league_refuses_entrants_past_its_limits():
    with pytest.raises(Full, match=f"{limits.LEAGUE_ENTRANTS} entrants"):
        league_of(limits.LEAGUE_ENTRANTS + 1)
    with pytest.raises(Full, match=f"{limits.LEAGUE_GAMES} games"):
        league_of(10, rounds=1000)
