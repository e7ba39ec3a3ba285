"""What an organiser may do to single games: start them, put them back, decide and correct them."""

from hexzones.protocol.errors import GameOver, Invalid, NotFound, Unavailable
from hexzones.protocol.league_requests import Award, Correct, Pair, Unpair
from hexzones.protocol.messages import leagues as messages
from hexzones.service.calls import Caller
from hexzones_league import control, results, views
from hexzones_league.editor import Editor
from hexzones_league.formats.fixtures import Outcome
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.listing import Listing
from hexzones_league.organiser import Organiser
from hexzones_league.views import Views


class Arbiter:
    def __init__(
        self, editor: Editor, games: Games, listing: Listing, organiser: Organiser, views: Views
    ) -> None:
        self._editor, self._games, self._listing = editor, games, listing
        self._authorize, self._views = organiser.authorize, views

    async def award(self, league_id: str, caller: Caller, request: Award) -> messages.League:
        seen = await self._authorize(league_id, caller, request.secret)
        outcome = _outcome(seen, request.winner, None, played=False)
        index, _ = await self._listing.named(seen, request.game)

        def award_if_pending(newest: League) -> League:
            _check_same_run(seen, newest)
            return results.decided(newest, {index: outcome} if newest.is_pending(index) else {})

        league = await self._editor.change(league_id, award_if_pending)
        if game := league.pairing_at(index):
            if game.started_at is None:
                raise Unavailable("The game is just starting; try again.")
            reason = "agreement" if request.winner is None else "abandoned"
            await self._games.end(league, game, request.winner, reason, "organiser")
        league = await self._editor.find(league_id)
        _check_same_run(seen, league)
        _, ((_, _, stands), _) = await self._listing.named(league, index + 1)
        if stands is None:
            raise Unavailable("The game was aborted and is starting again; try again.")
        if stands.winner != request.winner or not any(stands.points):
            raise GameOver("The game is over, with another result.")
        return self._views.league(league)

    async def correct(self, league_id: str, caller: Caller, request: Correct) -> messages.League:
        seen = await self._authorize(league_id, caller, request.secret)
        index, _ = await self._listing.named(seen, request.game)
        if game := seen.pairing_at(index):
            await self._games.attend(seen, game)
        league = await self._editor.find(league_id)
        _, (was, played) = await self._listing.named(league, index + 1)
        if was.outcome is None:
            raise Invalid("This game is not over; award it instead.", field="game")
        outcome = _outcome(league, request.winner, request.ranks, played=played is not None)

        def correct(newest: League) -> League:
            _check_same_run(seen, newest)
            result = played["result"] if played else None
            return results.corrected(newest, index, was, outcome, result)

        return self._views.league(await self._editor.change(league_id, correct))

    async def pair(self, league_id: str, caller: Caller, request: Pair) -> messages.LeagueGame:
        """It answers with the game alone, since a large league's table is slow to work out."""
        league, index = await self._authorize(league_id, caller, request.secret), request.game - 1
        await self._attend_games_of(league, index)
        seen = await self._editor.change(league_id, lambda x: control.paired(x, index))
        await self._attend_games_of(seen, index)
        league = await self._editor.find(league_id)
        _check_same_run(seen, league)
        game = views.game(league, index, *(await self._listing.named(league, request.game))[1])
        if game["status"] == "pending":
            raise Unavailable("The game is just starting; try again.")
        return game

    async def unpair(self, league_id: str, caller: Caller, request: Unpair) -> messages.League:
        await self._games.attend_all(await self._authorize(league_id, caller, request.secret))
        return self._views.league(await self._editor.change(league_id, control.unpaired))

    async def _attend_games_of(self, league: League, index: int) -> None:
        """Those of this game's two entrants, who hear of a game's end before the league does."""
        entrants = set(league.fixtures[index].seats if index in league.fixtures else ())
        for game in league.pairings:
            if not entrants.isdisjoint(league.fixtures[game.index].seats):
                await self._games.attend(league, game)


def _outcome(
    league: League, winner: int | None, ranks: list[int] | None, *, played: bool
) -> Outcome:
    if winner is not None and winner >= league.seats:
        raise Invalid(f"This game has seats 0 to {league.seats - 1}.", field="winner")
    if ranks is None:
        return Outcome.won_by(winner, league.seats, played=played)
    if winner is not None:
        raise Invalid("Give 'winner' or 'ranks', and not both.", field="ranks")
    if len(ranks) != league.seats:
        raise Invalid(f"Give a place for each of the {league.seats} seats.", field="ranks")
    return Outcome.ranked(ranks, played=played)


def _check_same_run(seen: League, newest: League) -> None:
    if newest.seed != seen.seed or newest.status == "waiting":
        raise NotFound("The league has been reset since that game.", field="game")
