import csv
import textwrap

import pytest

from hexzones.records import BadRecord, replay_file
from tests.games.playing import ground_truth, played, random_game, seen

OPENING = "f5 d6 c3 d3 c4"
BLACK_IS_STUCK = "d3 c3 b3 b2 f5 a3 a1 c1"
WIPEOUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
WHOLE_GAMES = [[match.last_move for match in random_game("othello", n)[1:]] for n in range(3)]


def read(text, encoding="utf-8"):
    """Each game's number of moves, or its fault."""
    games = replay_file(text.encode(encoding))
    return [str(game) if isinstance(game, BadRecord) else game.match.ply for game in games]


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4",
        "F5D6c3D3C4\n",
        "f5, d6, c3, d3, c4",
        "f5;d6;c3;d3;c4",
        "f5-d6-c3-d3-c4",
        '["f5", "d6", "c3", "d3", "c4"]',
        "f5\nd6\nc3\nd3\nc4",
        "f5\n\nd6\n\nc3\n\nd3\n\nc4",
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f5d62.c3d33.c4",
        "1. f5 1... d6 2. c3 2... d3 3. c4 *",
        "1) f5 2) d6 3) c3 4) d3 5) c4",
        "1 f5 d6\r\n\r\n2 c3 d3\r\n\r\n3 c4\r\n",
        "1. f5 d6\r2. c3 d3\r3. c4",
        "\ufefff5\u00a0d6\tc3\u200b d3 \uff43\uff14",
        "f5! d6?! $2 c3 {or c5,\nor c4} d3 (2... g5 (f4) 3. c6) c4 ; e3 is next",
        "# from a1 to h8\nGame 12: f5d6c3d3c4",
        '[Event "Group A1"]\n[Site "a \\"b2\\" [c3]"]\n\n1. F5 D6\n2. C3 D3\n3. C4 1/2-1/2',
    ],
)
def test_a_game_is_read_however_it_is_written(text):
    [game] = replay_file(text.encode())
    assert game.match.position == played("othello", OPENING).position


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_come_from_tags_in_the_usual_encodings(encoding):
    [game] = replay_file('[Black "Noël"]\r\n[White "Zoë"]\r\nf5'.encode(encoding))
    assert game.players == ("Noël", "Zoë")


@pytest.mark.parametrize(
    "written", ["", "pass", "PASS", "pa", "PS", "p", "--", "5. pass", "(pass)"]
)
@pytest.mark.parametrize("space", [" ", ""])
def test_a_pass_may_be_written_or_left_out(written, space):
    assert read(space.join([*BLACK_IS_STUCK.split(), written, "e3"])) == [9]


def test_passes_after_the_last_move_are_harmless():
    assert read(f"{WIPEOUT} pass pass") == [9]


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("f5d6c3\nf5f6", [3, 2]),
        ("f5d6c3\n\nd3c5", [3, 2]),
        ("1. f5 d6 2. c3\n1. d3", [3, 1]),
        ("f5 d6 * f5 0-1 c4", [2, 1, 1]),
        ('[Round "1"]\nf5 d6\n\n[Round "2"]\n\n[Round "3"]\nd3', [2, 0, 1]),
        (f"{WIPEOUT}\nf5", [9, 1]),
    ],
)
def test_several_games_are_told_apart(text, lengths):
    assert read(text) == lengths


@pytest.mark.parametrize("width", [2, 4, 6, 20, 72, 200])
def test_whole_games_are_told_apart_however_they_are_wrapped(width):
    text = "\n".join(textwrap.fill("".join(moves), width) for moves in WHOLE_GAMES)
    assert read(text) == [len(moves) for moves in WHOLE_GAMES]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("f5 d6\na1 c3", "Move 3 (a1, line 2): A disc on a1 would flip nothing."),
        ("f5\nd6\nf5", "Move 3 (f5, line 3): f5 is taken."),
        ("f5 pass d6", "Move 2 (pass, line 1): White has a move, and so cannot pass."),
        (f"{BLACK_IS_STUCK} pass pass", "White has a move"),
        (f"{WIPEOUT} a1", "Move 10 (a1, line 1): The game is over."),
        ("f5 d9", "Move 2 (d9, line 1): A move is a square from a1 to h8."),
        ("f5 d66", "Move 2 (d66, line 1)"),
        ("f5 66", "Move 2 (66, line 1)"),
        ("f5 d", "Move 2 (d, line 1)"),
        ("f5 {d6 c3", "Move 2 ({d6, line 1)"),
        ("f5\n(d6 c3", "bracket that opens on line 2 is never closed"),
        ('[FEN "8/8"] f5', "set-up position"),
        (f'[Result "30-34"] {WIPEOUT}', "claims 30-34, but the moves give 64-0"),
        (f"{WIPEOUT} 12-0", "claims 12-0"),
        ("f5\x00", "not a text file"),
    ],
)
def test_a_fault_is_reported_with_its_place(text, fault):
    [reported] = read(text)
    assert fault in reported


def test_a_bad_game_hides_neither_of_its_neighbours():
    first, second, third = read("f5d6c3\nf5f6a1e6\nc4c3")
    assert (first, second[:18], third) == (3, "Move 3 (a1, line 2", 2)


@pytest.mark.parametrize("result", ["64-0", "13-0", "1-0", "*"])
def test_a_result_may_count_the_empty_squares_or_not(result):
    [game] = replay_file(f"{WIPEOUT} {result}".encode())
    assert (seen(game.match, "scores"), game.note[-4:]) == ([13, 0], "64-0")


def test_tournament_games_agree_with_their_recorded_results():
    rows = list(csv.DictReader(ground_truth("othello_games.tsv"), delimiter="\t"))
    text = "".join(f'[Result "{row["recorded_result"]}"]\n{row["moves"]}\n' for row in rows)
    assert read(text) == [len(row["moves"]) // 2 for row in rows]
