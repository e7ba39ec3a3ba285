import codecs
import struct

import pytest
import typer
from typer.testing import CliRunner

from hexzones.cli.replay import replay
from hexzones.records import replay_file
from hexzones.records.report import report
from tests.games.playing import played
from tests.records.test_transcripts import BLACK_IS_STUCK, WIPEOUT, read

BOARD = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"


def tree(moves, facts="GM[Othello]"):
    turns = (f"{'BW'[ply % 2]}[{move}]" for ply, move in enumerate(moves.split()))
    return f"(;{facts}{''.join(turns)};)"


def wthor(*games, count=None, names=0, size=8):
    header = struct.pack("<4BIHH4B", 20, 26, 3, 9, count or len(games), names, 2025, size, 0, 22, 0)
    return header + b"".join(
        struct.pack("<3H2B60s", 7, 1, 0, score, 32, bytes(moves)) for score, moves in games
    )


WTHOR_WIPEOUT = (64, [65, 46, 35, 66, 57, 64, 75, 56, 53])


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[Othello]B[F5]W[D6]B[C3];)",
        f"1 (;GM[Othello]PC[a (b)]TY[8]RE[?]\n{BOARD}B[f5//0.01]W[d6/-1.5/2]B[c3/0];)",
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6];B[c3])",
        "Club night\n\n(\n;GM[2]\n;B[fe]C[not W[a1\\] :)]\n(;W[df];B[cc])\n(;W[ff](;B[ef])))",
        "(;GaMe[2];Black[f5];White[d6];Black[c3])",
        "(;gm[othello]b[f5]w[d6]b[c3];)",
        "(;SZ[8];B[f5];W[d6];B[c3])",
    ],
)
def test_ggf_and_sgf_give_their_main_line(text):
    [game] = replay_file(text.encode())
    assert game.match.position == played("othello", "f5 d6 c3").position


@pytest.mark.parametrize("written", ["PA", "pass//0.1", "tt"])
def test_a_pass_in_ggf_or_sgf_is_no_move(written):
    assert read(tree(f"{BLACK_IS_STUCK} {written} e3")) == [9]


@pytest.mark.parametrize(
    ("moves", "result", "last_lines"),
    [
        (WIPEOUT, "+64.000", ["Ann [2] wins."]),
        (WIPEOUT, "B+13", ["Ann [2] wins."]),
        (WIPEOUT, "-64:t", ["Recorded result: -64:t", "Ann [2] wins."]),
        ("f5", "-64.000:r", ["White wins by resignation."]),
        ("f5", "B+Time", ["Ann [2] wins on time."]),
        ("f5", "-12", ["Recorded result: -12", "Unfinished: White is to move."]),
    ],
)
def test_ggf_and_sgf_give_names_and_results(moves, result, last_lines):
    [game] = replay_file(tree(moves, f"GM[2]PB[Ann [2\\]]RE[{result}]").encode())
    assert report(game)[-len(last_lines) :] == last_lines


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("(;GM[4]SZ[15];B[hh])", "an SGF record of gomoku"),
        ("(;GM[Amazons]B[d1-d7-g7];)", "a GGF record of Amazons"),
        ("(;GM[2]SZ[10];B[f5])", "8 by 8"),
        (tree("f5", "GM[Othello]TY[8a]"), "anti-Othello"),
        (tree("f5", BOARD.replace("8 -", "8 O")), "set-up position"),
        (tree("f5", "GM[2]AB[a1]"), "set-up position"),
        (tree(WIPEOUT, "RE[W+2]"), "claims W+2, but the moves give 64-0"),
        (tree("f5 a1"), "Move 2 (a1, line 1): A disc on a1 would flip nothing."),
        ("(;GM[2]\n;B[f5]\n;B[d6])", "Move 2 (d6, line 3): It is White's turn."),
        ("\n(;GM[2];B[f5]", "starts on line 2 is cut short"),
        ("(;GM[2];B[f5];W[d", "is cut short"),
        ("(;GM[2];B[f5];[d6])", "The [ on line 1 has no name"),
    ],
)
def test_what_cannot_be_replayed_is_named(text, fault):
    [reported] = read(text)
    assert fault in reported


def test_a_bad_tree_hides_neither_of_its_neighbours():
    first, second, third = read(f"2 {tree('f5')}{tree('a1')}\n1 {tree('d3 c5')}")
    assert (first, second[:6], third) == (1, "Move 1", 2)


def test_wthor_games_are_replayed_and_their_scores_checked():
    content = wthor(WTHOR_WIPEOUT, (30, WTHOR_WIPEOUT[1]), (20, [56, 99]), (20, [56]), count=5)
    won, misscored, damaged, unfinished, rest = replay_file(content + b"\7\0")
    assert won.match.position == played("othello", WIPEOUT).position
    assert won.players == ("Player 1", "Player 0")
    assert "claims 30-34" in str(misscored) and str(damaged).startswith("Move 2 (byte 99):")
    assert unfinished.note == "Recorded result: 20-44"
    assert "holds 4 of its 5 games" in str(rest)


def test_wthor_players_are_named_by_the_list_beside_the_file(tmp_path):
    names = wthor(names=2) + struct.pack("20s20s", "Noël".encode("latin-1"), b"Ann")
    (tmp_path / "WTHOR.JOU").write_bytes(names)
    (tmp_path / "WTH_2025.wtb").write_bytes(wthor(WTHOR_WIPEOUT))
    app = typer.Typer()
    app.command()(replay)
    assert "Ann (X) v Noël (O)" in CliRunner().invoke(app, [str(tmp_path / "WTH_2025.wtb")]).stdout
    assert "list of players" in CliRunner().invoke(app, [str(tmp_path / "WTHOR.JOU")]).stderr
    assert "not 8 by 8" in str(*replay_file(wthor(WTHOR_WIPEOUT, size=10)))


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_a_repeated_tag_starts_no_new_game(gap):
    game = gap.join(['[Event "?"]', '[Date "2026.??.??"]', '[Date "0.0.0"]', "1. f5 *\n"])
    assert read(game * 2) == [1, 1]
    assert read('[Date "2026.??.??"]\n[Date "0.0.0"]\n\n1. f5 *') == [1]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("top", ["", "id,black,moves\n", "Club games\n\nid,black,moves\n"])
def test_a_table_of_games_gets_one_hint(separator, top):
    rows = "".join(f'{1000 + n},"Lee {n}",f5d6c3d3\n' for n in range(500))
    [hint] = read((top + rows).replace(",", separator))
    assert "table (CSV) with moves in column 3" in hint


def test_transcripts_with_separators_are_no_table():
    assert read("f5d6c3,34-30\nf5f6e6,20-44\n") == [3, 3]
    assert read("f5d6c3 ; sharp\nf5f6e6 ; quiet\n") == [3, 3]


@pytest.mark.parametrize("form", ['[Black "{}"] f5', "(;GM[Othello]PB[{}]B[f5];)"])
def test_control_characters_in_names_and_faults_are_spelt_out(form):
    [game] = replay_file(form.format("A\x1bc\x07\x9b\u202e").encode())
    assert game.players[0] == r"A\x1bc\x07\x9b\u202e"
    assert r"(\x1bc, line 1)" in read("f5 \x1bc")[0]


@pytest.mark.parametrize(
    "content",
    [
        b"f5\x1a",
        b"f5 {\x81}",
        codecs.BOM_UTF8 + "f5 {é}".encode("cp1252"),
        "f5 {é}".encode("utf-16"),
        codecs.BOM_UTF16_BE + "f5".encode("utf-16-be"),
    ],
)
def test_stray_bytes_do_not_hide_a_game(content):
    [game] = replay_file(content)
    assert game.match.ply == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_into_a_file_is_read_right(encoding):
    [game] = replay_file(("# a remark\n" * 30_000 + '[Black "Zoë"] f5').encode(encoding))
    assert game.players[0] == "Zoë"


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_a_short_windows_file_keeps_its_accents_before_a_dos_end_mark(mark):
    [game] = replay_file(mark + '[Black "Zoë"]\r\n1. f5 *\x1a'.encode("cp1252"))
    assert game.players[0] == "Zoë"
