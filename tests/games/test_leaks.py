import pytest

from hexzones.games import HIDDEN, Options, new_game
from hexzones.games.conformance import ConformanceError, check_game
from hexzones.games.hearts import Hearts, HeartsOptions
from hexzones.games.interface import Game
from tests.rig.goofspiel import Goofspiel


def test_the_example_and_hearts_keep_their_secrets():
    check_game(Goofspiel(Options()), games=4)
    check_game(InTurns(Options()), games=2)
    check_game(new_game("hearts", {"deals": 2}), games=1)


class InTurns(Goofspiel):
    """Sealed bids, made one after the other."""

    def movers(self, position):
        return super().movers(position)[:1]


class NoSample(Goofspiel):
    sample = Game.sample


class HidesNothing(Goofspiel):
    observe, observe_move = Game.observe, Game.observe_move


class BidInTheMoveList(Goofspiel):
    observe_move = Game.observe_move


class BidOnTheBoard(Goofspiel):
    def observe(self, position, viewer):
        return super().observe(position, viewer)._replace(bids=position.bids)


class BidOnTheBoardInTurns(BidOnTheBoard, InTurns):
    pass


class BidToWatchers(Goofspiel):
    def observe_move(self, played, viewer, now):
        return played.move if viewer is None else super().observe_move(played, viewer, now)


class AllToWatchers(Goofspiel):
    def observe(self, position, viewer):
        return position if viewer is None else super().observe(position, viewer)


class NextPrizeShows(Goofspiel):
    def observe(self, position, viewer):
        view, shown = super().observe(position, viewer), position.round + 2
        return view._replace(prizes=position.prizes[:shown] + view.prizes[shown:])

    def sample(self, view, viewer, rng):
        return super().sample(super().observe(view, viewer), viewer, rng)


class DealOnTheObject(Goofspiel):
    def start(self, rng):
        self.deal = super().start(rng)
        return self.deal

    def info(self, position):
        return {"last": self.deal.prizes[-1]}


class HidesAgain(Goofspiel):
    def observe_move(self, played, viewer, now):
        return HIDDEN if now.round > 3 else super().observe_move(played, viewer, now)


class HidesOwnCards(Goofspiel):
    def observe(self, position, viewer):
        return super().observe(position, viewer)._replace(seat=0)


class MovesDependOnTheOther(Goofspiel):
    has_secrets = False

    def legal(self, position):
        moves = super().legal(position)
        return moves[:1] if len(self.movers(position)) == 1 else moves


class NoForMover(Goofspiel):
    for_mover = Game.for_mover


@pytest.mark.parametrize(
    ("leaky", "complaint"),
    [
        (NoSample, "needs sample"),
        (HidesNothing, "no seat is ever kept from knowing anything"),
        (BidInTheMoveList, "the move list gives away a secret: .* observe_move tells them"),
        (BidOnTheBoard, r"the sealed move '\d' of seat \d shows in the view of .* cells\["),
        (BidOnTheBoardInTurns, r"the sealed move '\d' of seat 0 shows in the view of"),
        (BidToWatchers, "but tells a watcher, and any player can watch"),
        (AllToWatchers, "a watcher can tell the real position from .* seat 0 does not know"),
        (NextPrizeShows, r"can tell the real position from .* cells\['prizes'\]"),
        (DealOnTheObject, "keep no deal on the game object"),
        (HidesAgain, "must not hide"),
        (HidesOwnCards, "the view of seat 1 must give it the turn and its legal moves"),
        (MovesDependOnTheOther, "must not depend on another mover's"),
        (NoForMover, "for_mover must give the turn to seat 1"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_leak_is_named(leaky, complaint):
    with pytest.raises(ConformanceError, match=complaint):
        check_game(leaky(Options()))


def test_a_hand_that_only_the_dump_holds_is_found():
    class Careless(Hearts):
        def observe(self, position, viewer):
            return (
                super().observe(position, viewer)._replace(last_trick=((0, position.hands[0][0]),))
            )

        def sample(self, view, viewer, rng):
            return super().sample(view._replace(last_trick=()), viewer, rng)

        def cells(self, position):
            return {}

        def info(self, position):
            return {}

    with pytest.raises(ConformanceError, match=r"can tell the real .* dump\['last_trick'\]"):
        check_game(Careless(HeartsOptions(deals=1)))
