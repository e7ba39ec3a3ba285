"""Knockout and arena matchmaking, and the service's side of each format, with no server."""

from collections import Counter
from datetime import timedelta

import bson
import pytest

from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, Full, Invalid, Paused
from hexzones_league import control, documents, entering, results
from hexzones_league.formats.arena import Arena, Past
from hexzones_league.formats.fixtures import Fixture, Outcome, Tally
from hexzones_league.formats.knockout import Knockout
from hexzones_league.pairing import due_round, with_round
from tests.league.leagues import (
    START,
    at,
    begun,
    finish_games,
    league_of,
    moved_on,
    result,
    running,
    user,
)


def played(league, *winners):
    """One batch of games for each of `winners`, which is a seat or None."""
    for winner in winners:
        league = moved_on(finish_games(league, lambda _, winner=winner: winner), at(league.over))
    return league


def corrected(league, index, winner):
    return results.corrected(league, index, league.fixtures[index], Outcome.won_by(winner), None)


def arena_of(entrants, **terms):
    return begun(league_of(entrants, format="arena", minutes=60, **terms))


@pytest.mark.parametrize("entrants", [2, 3, 5, 8, 13, limits.KNOCKOUT_ENTRANTS])
def test_the_top_seeds_get_the_byes_and_meet_as_late_as_can_be(entrants):
    rules = Knockout(entrants, 1)
    while not rules.finished:
        drawn = [
            f._replace(outcome=f.outcome or Outcome.won_by(0)) for f in rules.pair([]).fixtures
        ]
        rules = Knockout(entrants, 1, [*rules.fixtures, *drawn])
    places = 2**rules.round
    byes = [fixture.seats[0] for fixture in rules.fixtures if len(fixture.seats) == 1]
    assert sorted(byes) == list(range(places - entrants))
    games = [fixture for fixture in rules.fixtures if len(fixture.seats) == 2]
    assert len(games) == entrants - 1
    assert all(sum(game.seats) == (places >> game.round - 1) - 1 for game in games)
    assert [row.rank for row in rules.standings()[:5]] == [1, 2, 3, 3, 5][:entrants]


@pytest.mark.parametrize(
    ("rounds", "winners", "champion", "decided_by"),
    [
        (2, [0, 1], 0, "points"),
        (3, [1, 0], 1, "points"),
        (2, [0, 0, 1], 1, "points"),
        (1, [None, None, 1], 1, "points"),
        (2, [None, None, None, None], 0, "seed"),
    ],
)
def test_a_match_swaps_seats_and_a_level_one_plays_on_until_the_seed_decides(
    rounds, winners, champion, decided_by
):
    league = played(begun(league_of(2, rounds, format="knockout")), *winners)
    (match,) = league.rules.bracket
    assert (league.status, match.winner, match.decided_by) == ("finished", champion, decided_by)
    assert [game.seats for game in match.games] == [(0, 1), (1, 0), (0, 1), (1, 0)][: len(winners)]


def test_a_correction_changes_who_goes_through_until_the_winner_has_played_on():
    league = begun(league_of(4, 1, format="knockout"))
    for game in league.pairings:
        league = moved_on(results.with_game_over(league, game.id, result(0)), at(1))
    assert [seats for _, seats in league.pending()] == [(0, 1)]
    league = moved_on(corrected(league, 0, 1), at(1))
    assert ([seats for _, seats in league.pending()], league.total) == ([(1, 3)], 3)

    league = moved_on(entering.ready(entering.ready(league, "1"), "3"), at(1))
    with pytest.raises(Forbidden, match="next match has begun"):
        corrected(league, 0, 0)
    league = played(league, 0)
    assert league.status == "finished"
    league = moved_on(corrected(league, max(league.fixtures), None), at(1))
    assert (league.status, running(league)) == ("running", [(3, 1)])


def test_a_fault_stops_counting_when_its_loss_is_corrected_away():
    league, flagged = begun(league_of(2)), result(0, "timeout")
    league = results.with_game_over(league, league.pairings[0].id, flagged)
    loser, counts = league.fixtures[0].seats[1], []
    for winner in (0, None, 1, 0):
        league = results.corrected(league, 0, league.fixtures[0], Outcome.won_by(winner), flagged)
        counts.append(league.entrants[loser].faults["timeout"])
    assert counts == [1, 0, 0, 1]


def test_a_round_that_waits_for_the_organiser_starts_once_however_often_it_is_called():
    league = begun(league_of(8, 1, format="knockout", auto_rounds=False))
    with pytest.raises(Invalid, match="Round 1 is not over"):
        control.with_round_called(league, 2)
    league = played(league, 0)
    assert (league.round, running(league)) == (1, [])
    with pytest.raises(Paused):
        control.with_round_called(control.paused(league, True, START), 2)
    league = played(moved_on(control.with_round_called(league, 2), at(1)), 0)
    assert moved_on(control.with_round_called(league, 2), at(1)) is league
    with pytest.raises(Invalid, match="no round 4"):
        control.with_round_called(league, 4)


def test_a_pause_starts_no_game_forfeits_nobody_and_puts_off_an_arenas_end():
    league = control.paused(begun(league_of(3), offline=[2]), True, START)
    league = moved_on(finish_games(league), at(1000, offline=[0, 2]))
    assert (league.over, running(league)) == (1, [])
    league = control.paused(league, False, at(1000).now)
    assert moved_on(league, at(1119, offline=[0, 2])).over == 1
    assert moved_on(league, at(1120, offline=[0, 2])).status == "finished"

    arena = moved_on(finish_games(control.paused(arena_of(2), True, START)), at(5000))
    assert (arena.status, running(arena)) == ("running", [])
    assert control.paused(arena, False, at(5000).now).ends_at == at(8600).now


def test_a_league_starts_on_time_or_says_why_not():
    league = league_of(2, starts_at=START + timedelta(seconds=60))
    assert moved_on(league, at(59)) is league
    assert len(running(moved_on(league, at(60)))) == 1
    lonely = moved_on(entering.without(league, "1"), at(60))
    assert (lonely.status, lonely.starts_at) == ("waiting", None)
    assert "fewer than two entrants" in lonely.notes[0]["text"]


def test_a_swiss_waits_from_each_pairing_and_leaves_out_who_stayed_away_until_they_return():
    league = begun(league_of(4, 4, format="swiss"), offline=[3])
    league = moved_on(finish_games(league), at(119, offline=[3]))
    assert (league.round, league.over) == (1, 1)
    league = moved_on(league, at(120, offline=[3]))
    assert [fixture.outcome.kind for fixture in league.rules.cards[3]] == ["forfeit", "missed"]

    league = moved_on(league, at(130))
    league = moved_on(results.with_game_over(league, league.pairings[0].id, result()), at(900))
    assert (league.round, league.rules.cards[3][2].outcome) == (3, None)
    assert moved_on(league, at(1019)).over == league.over < moved_on(league, at(1020)).over


def test_a_swiss_round_is_paired_again_if_a_result_changed_meanwhile_but_not_for_a_latecomer():
    league = finish_games(begun(league_of(4, 3, format="swiss")))
    due = due_round(league, at(1))
    draw, changed = due.rules.pair(due.free), corrected(league, 0, 1)
    assert with_round(changed, due, draw) is changed
    paired = with_round(entering.joined(league, user(4)), due, draw)
    assert paired.round == 2
    assert with_round(paired, due, draw) is paired


def test_an_arena_pairs_like_scores_and_first_serves_who_has_waited_longest():
    pasts = [Past(Tally(points)) for points in (9, 0, 5, 8, 1, 4, 3)]
    draw = Arena(7, 1, pasts=pasts).pair([4, 0, 1, 2, 3, 5, 6])
    assert [set(game.seats) for game in draw.fixtures] == [{1, 4}, {0, 3}, {2, 5}]


def test_an_arena_repeats_a_pairing_only_after_a_wait_or_for_want_of_others():
    league = arena_of(4)
    first = league.pairings[0]
    pair = league.fixtures[first.index].seats
    league = results.with_game_over(league, first.id, result(0))
    for entrant in pair:
        league = entering.ready(league, str(entrant))
    league = moved_on(moved_on(league, at(10)), at(24))
    assert len(running(league)) == 1
    assert running(moved_on(league, at(25)))[1] == pair[::-1]
    assert {*map(frozenset, running(moved_on(finish_games(league), at(24))))}.isdisjoint(
        map(frozenset, running(arena_of(4)))
    )
    assert running(played(arena_of(2), 0)) == [(1, 0)]


def test_an_arena_shares_out_the_games_and_the_first_moves():
    league, games = arena_of(7), []
    for _ in range(70):
        games += running(league)
        league = played(league, 0)
    counts, firsts = Counter(e for seats in games for e in seats), Counter(s[0] for s in games)
    assert min(counts.values()) >= 35
    assert all(abs(2 * firsts[entrant] - counts[entrant]) <= 3 for entrant in range(7))


def test_a_seat_scores_a_point_for_each_behind_it_and_half_for_each_level():
    league = arena_of(4, seats=4)
    (seats,) = running(league)
    league = results.with_game_over(league, league.pairings[0].id, result(ranks=[2, 1, 4, 2]))
    assert [league.rules.tallies[entrant] for entrant in seats] == [
        Tally(1.5, losses=1),
        Tally(3, wins=1),
        Tally(0, losses=1),
        Tally(1.5, losses=1),
    ]


def test_an_arenas_entrants_rest_leave_and_return_with_their_points_until_time_is_up():
    league = played(entering.rested(arena_of(2), "0", True), 0)
    assert running(league) == []
    league = entering.joined(entering.without(league, "0"), user(0))
    league = moved_on(entering.without(entering.joined(league, user(2)), "2", removed=True), at(2))
    assert (running(league), league.rules.points) == ([(1, 0)], [1, 0, 0])
    with pytest.raises(Forbidden, match="withdrawn"):
        entering.joined(league, user(2))

    league = moved_on(league, at(3600))
    with pytest.raises(Forbidden, match="no more games"):
        entering.joined(league, user(3))
    league = played(league, 0)
    assert (league.status, league.rules.points) == ("finished", [1, 1, 0])


def test_an_arenas_document_does_not_grow_with_its_games():
    def size(league):
        changes = documents.changes(league_of(0, format="arena", minutes=60), league)
        return len(bson.encode(changes))

    early = played(arena_of(6), *[0, 1, None] * 4)
    late = played(early, *[0, 1, None] * 40)
    assert late.over > 10 * early.over and len(late.fixtures) <= 3
    assert size(late) < 1.1 * size(early)


def test_an_arenas_forgotten_game_is_corrected_once_up_to_a_limit():
    league = played(arena_of(2), 0)
    was, draw = Fixture(1, (0, 1), Outcome.won_by(0)), Outcome.won_by(None)
    once = results.corrected(league, 0, was, draw, None)
    assert once.rules.tallies == [Tally(0.5, draws=1)] * 2
    assert results.corrected(once, 0, was, draw, None) is once
    assert results.corrected(once, 0, was, was.outcome, None).rules.points == [1, 0]
    full = league.changed(corrected=list(range(1, limits.ARENA_CORRECTIONS + 1)))
    with pytest.raises(Full):
        results.corrected(full, 0, was, draw, None)
