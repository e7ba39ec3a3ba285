"""PGN and SGF, in and out."""

import io
import json

import chess.pgn
import pytest
from sgfmill import sgf
from typer.testing import CliRunner

from hexzones.cli.main import app
from hexzones.protocol.errors import Invalid
from hexzones.records import BadRecord, replay_file
from hexzones.records.files import export_file
from hexzones.records.report import report
from tests.games.playing import random_game, seen
from tests.rig.players import play_moves

TAGS = '[Event "Club"]\n[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n'
MOVES = "1. e4 e5 2. Bc4 Nc6 3. Nf3 Bc5 4. O-O d6"
AFTER_MOVES = "r1bqk1nr/ppp2ppp/2np4/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 0 5"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 " * 3


def read(text):
    return list(replay_file(text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        f"{TAGS}{MOVES} 1-0",
        f"Round one, 2026\n\n{TAGS}{MOVES} 1-0\n\nPrinted at the club",
        f"{TAGS}{MOVES}".replace(" 2.", "\n2.").replace("\n", "\r\n\r\n"),
        TAGS + "1.e4 { [%clk 0:03:00]\n\n} 1...e5 (1...c5 (1...e6)) 2.Bc4!? $1 Nc6 += 3.♘f3 ♝c5\n"
        "4.0-0 ; Safe\nd6 1\u20130",
        "e2e4 e7e5 Bf1-c4 b8c6 g1f3 f8c5 o-o d7d6 1:0",
    ],
)
def test_a_pgn_file_is_read_as_people_save_it(text):
    [game] = read(text)
    assert (seen(game.match, "info")["fen"], game.outcome.winner) == (AFTER_MOVES, 0)


def test_each_game_of_a_pgn_file_stands_alone():
    first, bad, mate, drawn = read(f"{TAGS}{MOVES}\n{TAGS}1. e5 *\n1.f3 e5 2.g4 Qh4#\n1. d4 ½-½")
    assert report(first)[-1] == "Ann wins."
    assert str(bad) == "Move 1. e5 (line 12): White has no such move."
    assert report(mate)[-1] == "Black wins: checkmate."
    assert "1 XR XN XB XQ XK XB XN XR" in report(mate)
    assert report(drawn)[-1] == "Drawn."


@pytest.mark.parametrize(
    ("text", "last_line"),
    [
        (f"{SHUFFLE} e4 0-1", "Black wins."),
        (f'[Termination "Time forfeit"]\n{MOVES} 0-1', "Black wins on time."),
        ('[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]\n1. Ra8# 1-0', "White wins: checkmate."),
        ("1. e4 e5 *", "Unfinished: White is to move."),
        ("(;GM[1]SZ[9]PB[Ann]RE[B+Resign];B[ee];W[cc])", "Ann wins by resignation."),
        ("(;SZ[9]KM[6.5]RE[B+0.5];B[ee];W[cc];B[];W[tt])", "Black wins."),
        ("(;B[pd];W[];B[];W[dp];B[];W[];B[])", "White wins: two passes."),
        ("(;GM[1]HA[2]AB[dp][pd];W[dd](;B[pp])(;B[aa];W[bb]))", "Unfinished: White is to move."),
    ],
)
def test_the_result_is_told(text, last_line):
    assert report(*read(text))[-1] == last_line


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1. e4 e5 2. Sf3", "Move 2. Sf3 (line 1): A move is in English SAN"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2", "More than one piece"),
        ("1. Nf3 -- 2. e4", "Move 1... --"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "does not fit the checkmate"),
        (f"{TAGS}{MOVES} 0-1", "differ"),
        (f'[Variant "Chess960"]\n{MOVES}', "a game of Chess960"),
        ('[FEN "K7/8 w"]\n*', "cannot be read"),
        ('[FEN "K7/8/8/8/8/8/8/8 w - - 0 1"]\n*', "no position"),
        ("(;GM[1]SZ[7];B[aa])", "9, 13 or 19"),
        ("(;GM[1]SZ[9];B[aa]\n;W[aa])", "Move 2 (W[aa], line 2): a9 is taken."),
        ("(;GM[1]SZ[9];B[pd])", "from a to i"),
        ("(;GM[1];B[aa];W[bb];W[cc])", "Black's turn"),
        ("(;GM[1];B[aa];AW[bb])", "mid-game"),
    ],
)
def test_what_cannot_be_replayed_is_named(text, fault):
    [reported] = read(text)
    assert isinstance(reported, BadRecord)
    assert fault in str(reported)


def test_handicap_stones_stand_but_are_no_moves():
    [game] = read("(;GM[1]SZ[9]AB[cc:cd][gg];W[ee])")
    owners = {name: cell["owner"] for name, cell in seen(game.match, "cells").items()}
    assert (owners, game.match.ply) == ({"c7": 0, "c6": 0, "g3": 0, "e5": 1}, 1)


def test_an_sgf_file_may_name_its_encoding():
    [game] = replay_file("(;GM[1]CA[Shift_JIS]PB[能]PW[白];B[pd])".encode("shift_jis"))
    assert game.players == ("能", "白")


def exported(kind, **options):
    matches = random_game(kind, 3, **options)
    end = matches[-1]
    record = {"format": "hexzones-record", "version": 1, "kind": kind, "options": options}
    record |= {
        "players": [{"username": 'A "]\\'}, {"username": "Zoë"}],
        "moves": [match.last_move for match in matches[1:]],
        "result": {"winner": end.outcome.winner, "reason": "rules"},
        "scores": seen(end, "scores"),
        "startedAt": "2026-01-31T10:00:00Z",
    }
    [text] = export_file(json.dumps(record).encode())
    [again] = read(text)
    assert (seen(again.match, "cells"), again.outcome) == (seen(end, "cells"), end.outcome)
    assert (again.players, again.note) == (('A "]\\', "Zoë"), None)
    return text, end


def test_our_pgn_is_read_by_python_chess():
    text, end = exported("chess")
    game = chess.pgn.read_game(io.StringIO(text))
    assert (game.errors, game.end().board().fen()) == ([], seen(end, "info")["fen"])
    assert (game.headers["White"], game.headers["Date"]) == ('A "]\\', "2026.01.31")
    assert max(map(len, text.splitlines())) < 80


def test_our_sgf_is_read_by_sgfmill():
    text, end = exported("go", size=13)
    game = sgf.Sgf_game.from_bytes(text.encode())
    assert (game.get_size(), game.get_komi()) == (13, 7.5)
    assert game.get_winner() == "bw"[end.outcome.winner]
    assert len(game.get_main_sequence()) == end.ply + 1


def test_the_command_line_saves_and_converts(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)))

    for name in ("games.sgf", "games.json"):
        run("bot", "random", "--kind", "go", "--games", 2, "--save", tmp_path / name)
    converted = run("replay", tmp_path / "games.json", "--export").stdout
    for text in ((tmp_path / "games.sgf").read_text(), converted):
        assert text.startswith("(;FF[4]")
        assert [game.players[0] for game in read(text)] == ["random", "random 2"]
    assert "Only a JSON record" in run("replay", tmp_path / "games.sgf", "--export").stderr


async def test_the_server_exports_a_game_in_the_format_of_its_kind(players):
    games = await players.game("chess")
    await play_moves(games, "f2f3", "e7e5", "g2g4", "d8h4")
    file = await games[0].call("export")
    assert file["name"].endswith(".pgn")
    assert file["text"].endswith("\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n")
    with pytest.raises(Invalid, match="call record"):
        await (await players.game("dots"))[0].call("export")
