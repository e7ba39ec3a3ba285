"""What becomes of a league's fixtures: drawn, begun, decided, corrected or called off. Pure."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any
from uuid import uuid4

from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, Full
from hexzones.protocol.messages.games import Result
from hexzones_league.faults import fault_of_loser
from hexzones_league.formats.arena import Past
from hexzones_league.formats.base import Draw
from hexzones_league.formats.fixtures import DOUBLE_FORFEIT, Fixture, Outcome
from hexzones_league.formats.knockout import Knockout
from hexzones_league.league import League


def outcome_of(result: Result) -> Outcome:
    ranks = result["ranks"]
    is_undecided = result["winner"] is None and (len(ranks) == 2 or len(set(ranks)) == 1)
    if is_undecided and result["reason"] == "abandoned":
        return Outcome("forfeit", (0,) * len(ranks))
    return Outcome.won_by(result["winner"]) if len(ranks) == 2 else Outcome.ranked(ranks)


def with_draw(league: League, draw: Draw) -> League:
    if not draw.fixtures:
        return league
    games = [fixture for fixture in draw.fixtures if len(fixture.seats) > 1]
    if league.terms.has_rounds:
        league = _waiting_afresh(league, games)
        league = league.changed(round=max(league.round, *(f.round for f in draw.fixtures)))
    for note in draw.notes:
        league = league.with_note(note)
    return league.changed(
        fixtures={**league.fixtures, **dict(enumerate(games, league.drawn))},
        byes=[*league.byes, *(fixture for fixture in draw.fixtures if len(fixture.seats) == 1)],
        drawn=league.drawn + len(games),
        total=league.total + len(games),
    )


def with_game_started(league: League, game_id: str, at: datetime) -> League:
    game = league.pairing(game_id)
    return _with_pairing(league, game_id, started_at=(game and game.started_at) or at)


def with_game_replaced(league: League, game_id: str) -> League:
    """For a game that was aborted, or whose id somebody else took."""
    return _with_pairing(league, game_id, id=str(uuid4()), started_at=None)


def with_game_over(league: League, game_id: str, result: Result | None) -> League:
    """With no result the game could not be played: both lose it, or an arena calls it off."""
    game = league.pairing(game_id)
    if game is None:
        return league
    league = league.changed(pairings=[other for other in league.pairings if other is not game])
    if result is None and league.format == "arena":
        return _called_off(league, [game.index])
    league = decided(league, {game.index: outcome_of(result) if result else DOUBLE_FORFEIT})
    fixture = league.fixtures[game.index]
    league = _with_fault(league, fixture, result, 1)
    if league.format != "arena":
        return league
    for seat, place in enumerate(fixture.seats):
        past = league.entrants[place].past or Past()
        league = league.with_entrant(place, past=past.after(fixture, seat))
    return league.changed(fixtures={i: f for i, f in league.fixtures.items() if i != game.index})


def decided(league: League, outcomes: Mapping[int, Outcome]) -> League:
    """For games that had no outcome, by index."""
    if not outcomes:
        return league
    games = {i: league.fixtures[i]._replace(outcome=outcome) for i, outcome in outcomes.items()}
    return league.changed(fixtures={**league.fixtures, **games}, over=league.over + len(games))


def corrected(
    league: League, index: int, was: Fixture, outcome: Outcome, result: Result | None
) -> League:
    """`was` is the finished game, in case the league no longer holds it, and `result` its own."""
    before, was = league, league.fixtures.get(index, was)
    if was.outcome == outcome:
        return league
    if index not in league.fixtures:
        if len(league.corrected) >= limits.ARENA_CORRECTIONS:
            raise Full(f"At most {limits.ARENA_CORRECTIONS} games of an arena can be corrected.")
        for seat, place in enumerate(was.seats):
            past = league.entrants[place].past or Past()
            league = league.with_entrant(place, past=past.without(was, seat))
    game = was._replace(outcome=outcome)
    league = _with_fault(_with_fault(league, was, result, -1), game, result, 1)
    league = league.changed(
        fixtures=dict(sorted({**league.fixtures, index: game}.items())),
        corrected=sorted({*league.corrected, index}),
    )
    return _with_bracket_mended(before, league, game)


def _with_bracket_mended(before: League, league: League, game: Fixture) -> League:
    """A knockout's match may now have another winner, or none, unless the old one has played on."""
    old, new = before.rules, league.rules
    if not (isinstance(old, Knockout) and isinstance(new, Knockout)):
        return league
    if old.match_of(game).winner == new.match_of(game).winner:
        return league
    theirs = {i: f for i, f in league.fixtures.items() if set(f.seats) & set(game.seats)}
    for index, fixture in theirs.items():
        if fixture.round > game.round and not league.is_pending(index):
            raise Forbidden(
                "This would change who won the match, and the winner's next match has begun."
            )
        if fixture.round == game.round and league.pairing_at(index):
            raise Forbidden("This would decide a match whose next game is running; award that.")
    league = _called_off(league, [index for index in theirs if league.is_pending(index)])
    return league.changed(status="running")


def _called_off(league: League, indexes: Collection[int]) -> League:
    fixtures = {i: fixture for i, fixture in league.fixtures.items() if i not in indexes}
    return league.changed(fixtures=fixtures, total=league.total - len(indexes))


def _waiting_afresh(league: League, games: list[Fixture]) -> League:
    """Each round gives an entrant the whole wait, but each game of a match does not."""
    begun = {(game.round, entrant) for game in league.fixtures.values() for entrant in game.seats}
    new = {
        entrant for game in games for entrant in game.seats if (game.round, entrant) not in begun
    }
    entrants = [
        e.changed(away_since=None) if i in new else e for i, e in enumerate(league.entrants)
    ]
    return league.changed(entrants=entrants)


def _with_fault(league: League, game: Fixture, result: Result | None, times: int) -> League:
    """A fault counts while the loss that it caused stands. Only in a game of two is it known whose
    it was."""
    if result is None or game.outcome is None or len(game.seats) > 2:
        return league
    fault, winner = fault_of_loser(result), result["winner"]
    if fault is None or winner is None or winner != game.outcome.winner:
        return league
    loser = game.seats[1 - winner]
    faults = league.entrants[loser].faults
    return league.with_entrant(loser, faults=faults | {fault: max(0, faults.get(fault, 0) + times)})


def _with_pairing(league: League, game_id: str, **fields: Any) -> League:
    pairings = [g.changed(**fields) if g.id == game_id else g for g in league.pairings]
    return league.changed(pairings=pairings)
