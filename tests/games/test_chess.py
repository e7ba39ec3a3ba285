from random import Random

import chess
import pytest

from hexzones.games import IllegalMove, Match, UnreadableMove, new_game
from tests.games.playing import played, random_game, seen


def arranged(fen, moves=""):
    game = new_game("chess")
    match = Match(game, "test", game.load([fen]))
    for move in moves.split():
        match = match.play(move)
    return match


def test_a_mate_is_named_and_shows_the_king():
    match = played("chess", "f2f3 e7e5 g2g4")
    assert match.game.name_move(match.position, "d8h4") == "Qh4#"
    match = match.play("D8-H4")
    assert (match.outcome.winner, seen(match, "ending")) == (1, "checkmate")
    assert seen(match, "info")["check"] == "e1"
    assert seen(match, "cells")["h4"] == {"owner": 1, "piece": "queen"}


def test_castling_is_the_move_of_the_king():
    match = played("chess", "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5")
    assert match.game.name_move(match.position, "e1g1") == "O-O"
    assert seen(match.play("e1g1"), "cells")["f1"]["piece"] == "rook"
    with pytest.raises(IllegalMove):
        match.play("e1h1")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a7a8", "as a7a8q"),
        ("e1d1q", "Only a pawn"),
        ("e2d3", "leave your king in check"),
        ("e2e4", "bishop on e2 cannot"),
        ("e8e7", "no piece on e8"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        arranged("4r2k/P7/8/8/8/8/4B3/4K3 w - - 0 1", move)


@pytest.mark.parametrize("text", ["Nf3", "0000", "e7e8k"])
def test_only_uci_is_a_move(text):
    with pytest.raises(UnreadableMove, match="g1f3"):
        played("chess", [text])


@pytest.mark.parametrize(
    ("fen", "moves", "ending"),
    [
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "g5g6", "stalemate"),
        ("7k/8/8/8/8/8/1r6/KB6 w - - 0 1", "a1b2", "insufficient material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "b1b2 h8h7", "fifty-move rule"),
        (chess.STARTING_FEN, "g1f3 g8f6 f3g1 f6g8 " * 2, "threefold repetition"),
    ],
)
def test_a_draw_needs_no_claim_and_survives_a_dump(fen, moves, ending):
    *earlier, last = moves.split()
    match = arranged(fen, " ".join(earlier))
    match = Match(match.game, "test", match.game.load(seen(match, "dump"))).play(last)
    assert (seen(match, "ending"), match.outcome.ranks) == (ending, (1, 1))


def test_a_lone_king_cannot_win_on_time():
    match = arranged("7k/8/8/8/8/8/P7/K7 w - - 0 1")
    assert [match.game.can_win_on_time(match.position, seat) for seat in (0, 1)] == [True, False]


def test_games_end_just_when_a_board_with_its_whole_history_says():
    board = chess.Board()
    for match in random_game("chess", Random(1).random())[1:]:
        board.push_uci(match.last_move)
        over = board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
        assert (seen(match, "info")["fen"], match.turn is None) == (board.fen(), over)
        assert len(seen(match, "dump")) == board.halfmove_clock + 1
