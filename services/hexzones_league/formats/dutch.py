"""FIDE's Dutch system, by py4swiss. Nothing else imports that, since some machines lack it."""

from collections.abc import Collection, Sequence

from py4swiss.engines import DutchEngine
from py4swiss.engines.common import PairingError
from py4swiss.trf import ParsedTrf
from py4swiss.trf.results import RoundResult
from py4swiss.trf.sections import PlayerSection, XSection

from hexzones_league.formats.cards import Card, Seats


def pair(
    cards: Sequence[Card], free: Collection[int], rounds: int, again: Collection[Seats] = ()
) -> list[Seats] | None:
    """The next round from the top board down, or None if the rules allow none.

    `again` holds the pairs who may meet again, lower number first, and those who may have a bye
    though they have had a point without playing.
    """
    terms = XSection(
        number_of_rounds=rounds,
        zeroed_ids={entrant + 1 for entrant in range(len(cards)) if entrant not in free},
        configuration={"by_rank": True},  # So that an absence does not upset the seats of round 1.
    )
    players = [_player(entrant, card, again) for entrant, card in enumerate(cards)]
    try:
        boards = DutchEngine.generate_pairings(ParsedTrf(player_sections=players, x_section=terms))
    except PairingError:
        return None
    return [tuple(number - 1 for number in (b.white, b.black) if number) for b in boards]


def _player(entrant: int, card: Card, again: Collection[Seats]) -> PlayerSection:
    results = []
    for turnout in card:
        opponent = turnout.opponent
        if opponent is not None and tuple(sorted((entrant, opponent))) in again:
            opponent = entrant  # The result stands, and rules out nobody.
        number = 0 if opponent is None else opponent + 1
        if turnout.is_free_point and (entrant,) in again:
            results.append(RoundResult(id=0, color="-", result="F"))  # It rules out no bye.
        else:
            results.append(RoundResult(id=number, color=turnout.colour, result=turnout.code))
    return PlayerSection(
        code="001",
        starting_number=entrant + 1,
        rank=entrant + 1,
        points_times_ten=round(10 * sum(turnout.points for turnout in card)),
        results=results,
    )
