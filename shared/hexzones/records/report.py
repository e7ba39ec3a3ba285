"""A replayed game in words."""

from collections.abc import Sequence

from hexzones.games.optional import ending_of
from hexzones.records.diagram import diagram, mark
from hexzones.records.replayed import Replayed

_HOW = {
    "resign": " by resignation",
    "timeout": " on time",
    "agreement": " by agreement",
    "abandoned": ", as the game was abandoned",
}


def report(replayed: Replayed) -> list[str]:
    """The lines that give the players, the final board, the score and the result."""
    match = replayed.match
    game = match.game
    players = " v ".join(f"{name} ({mark(seat)})" for seat, name in enumerate(replayed.players))
    return [
        f"{game.title}, {match.ply} {'move' if match.ply == 1 else 'moves'}: {players}",
        "",
        *diagram(game, match.position),
        "",
        f"Score: {scores_text(game.scores(match.position))}",
        *([replayed.note] if replayed.note else []),
        _result(replayed),
    ]


def scores_text(scores: Sequence[float]) -> str:
    """`13-0`, or `1 : -1` where a dash could be taken for a minus."""
    return (" : " if min(scores) < 0 else "-").join(f"{score:g}" for score in scores)


def _result(replayed: Replayed) -> str:
    match = replayed.match
    outcome, turn, how = replayed.outcome, match.turn, _HOW.get(replayed.reason, "")
    if replayed.reason == "aborted":
        return "The game was aborted."
    if outcome is None:
        assert turn is not None
        return f"Unfinished: {replayed.players[turn]} is to move."
    if replayed.reason == "rules" and (ending := ending_of(match.game, match.position)):
        how = f": {ending}"
    if outcome.winner is None:
        return f"Drawn{how}."
    return f"{replayed.players[outcome.winner]} wins{how}."
