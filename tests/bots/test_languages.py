"""Bots in any language: how they are found and built, and the lines that they are sent."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from hexzones.bot import Position
from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import BadBot
from hexzones.bot.programs import open_bot
from hexzones.bot.recipes import find_recipe
from hexzones.bot.sources import java_names
from hexzones.games import installed_games, new_game
from hexzones.protocol.messages.games import State
from hexzones.service.errors import StartError
from tests.bots.commands import RECORDER, run, write

pytestmark = pytest.mark.usefixtures("in_a_folder")

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="It needs a JDK.")
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="It needs a C++ compiler.")
needs_c = pytest.mark.skipif(not shutil.which("gcc"), reason="It needs a C compiler.")

SHORT_HEXAMMON = "--kind", "hexammon", "--options", '{"rows": 4, "columns": 4, "maxMoves": 6}'
IN_C = """
#include <stdio.h>
#include <string.h>
#include "answer.h"
int main(void) {
    static char line[99999];
    while (fgets(line, sizeof line, stdin))
        if (!strncmp(line, "go ", 3)) { puts("move " ANSWER); fflush(stdout); }
}
"""


@pytest.mark.parametrize(
    "language",
    ["python", pytest.param("java", marks=needs_java), pytest.param("cpp", marks=needs_cpp), "js"],
)
def test_each_starter_plays_at_once_and_leaves_the_folder_clean(language):
    file = re.search(r"hexzones bot (\S+)\n", run("--new", language).output)[1]
    done = run(file, "--games", 2, *SHORT_HEXAMMON)
    assert (done.exit_code, done.stderr) == (0, "")
    assert [path.name for path in Path().iterdir()] == [file]


@pytest.mark.parametrize("kind", [k for k in installed_games() if new_game(k).seats == 2])
def test_the_lines_tell_the_whole_game(kind):
    write({"mine.sh": RECORDER})
    game = SHORT_HEXAMMON if kind == "hexammon" else ("--kind", kind)
    assert run("mine.sh", *game, "--games", 1, "--random-moves", 2, "--save", "game").exit_code == 0
    heard = [line.split(" ", 1) for line in Path("heard").read_text().splitlines()]
    record = json.loads(Path("game").read_text())
    words = " ".join(word for word, _ in heard)
    assert re.fullmatch("game seat options( played|( cell)*( legal)+ state go)+ over", words)
    assert [rest for _, rest in heard[:2]] == [kind, "0"]
    assert json.loads(heard[2][1]) == record["options"]
    assert [rest[2:] for word, rest in heard if word == "played"] == record["moves"]
    assert heard[-1][1] == {0: "win", None: "draw", 1: "loss"}[record["result"]["winner"]]
    turn = heard[: words.split().index("go") + 1]
    state = TypeAdapter(State).validate_json(turn[-2][1])
    position = Position.load(kind, state["position"], **state["options"])
    assert [rest for word, rest in turn if word == "legal"] == position.legal
    cells = [rest.split() for word, rest in turn if word == "cell"]
    assert state["cells"] == {
        name: {"owner": int(owner)} | {k: json.loads(v) for k, v in (m.split("=") for m in more)}
        for name, owner, *more in cells
    }
    assert 0 < int(turn[-1][1]) <= 30_000


def test_other_output_goes_to_the_log_and_a_bot_may_exit_after_each_game():
    script = RECORDER.replace("go) ", r"over) exit;; go) printf 'moves: 3\r\n'; ")
    write({"mine.sh": script})
    done = run("exec:sh mine.sh", "--kind", "tictactoe", "--games", 4)
    assert (done.exit_code, set(done.stderr.splitlines())) == (0, {"moves: 3"})
    assert "Game 4: random v mine" in done.stdout


def test_a_python_file_may_speak_lines_too():
    source = """
import sys
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word == "legal": last = rest
    if word == "go": print("move", last)
"""
    assert run("mine.py", "--kind", "tictactoe", "--games", 2, source=source).exit_code == 0


@needs_c
def test_a_build_is_reused_until_a_header_changes(tmp_path):
    write({"mine.c": IN_C, "answer.h": '#define ANSWER "first"'})
    assert "played 'first'" in run("mine.c").stderr
    [program] = tmp_path.glob("cache/hexzones/builds/*/bot")
    built = program.stat().st_mtime_ns
    assert "played 'first'" in run("mine.c").stderr
    assert (list(tmp_path.glob("cache/**/bot")), program.stat().st_mtime_ns) == ([program], built)
    write({"answer.h": '#define ANSWER "second"'})
    assert "played 'second'" in run("mine.c").stderr


@needs_c
async def test_a_build_takes_a_wrapper_and_a_folder(tmp_path):
    write({"-a b/mine.c": IN_C, "-a b/answer.h": '#define ANSWER "a1"'})
    wrapper = ["sh", "-c", f'echo "$0" >> {tmp_path}/wrapped; exec "$0" "$@"']
    for _ in range(2):
        async with open_bot("-a b", Conditions(wrapper, build_folder=tmp_path / "out")) as bot:
            await bot.start("tictactoe")
    wrapped = [Path(line) for line in (tmp_path / "wrapped").read_text().splitlines()]
    assert wrapped[1:] == [tmp_path / "out" / "bot"] * 2
    assert wrapped[0].name == os.environ.get("CC", "gcc")


@needs_cpp
def test_the_compilers_own_errors_are_shown():
    write({"mine.cpp": "int main() { return missing; }"})
    with pytest.raises(StartError, match=r"(?s)mine did not build.*mine.cpp:1:\d+: error.*missing"):
        run("mine.cpp")


def test_a_missing_compiler_is_named(monkeypatch):
    write({"Mine.java": ""})
    monkeypatch.setenv("PATH", "")
    with pytest.raises(StartError, match="needs javac, which is not installed"):
        run("Mine.java")


@needs_java
def test_a_java_folder_is_built_whole_even_if_its_main_file_was_renamed():
    main = """package ai; public class Bot { public static void main(String[] a) {
        var in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) if (in.nextLine().startsWith("go "))
            ai.deep.Search.answer(); } }"""
    search = """package ai.deep; public class Search {
        public static void answer() { System.out.println("move found"); } }"""
    write({"Zoë/src/ai/Bot (1).java": main, "Zoë/src/ai/deep/Search.java": search})
    assert "Zoë failed at move 1. The bot played 'found'" in run("Zoë").stderr


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("class A {} class B { class C {} public static void main(String[] a) {} }", ("B", None)),
        ('// public class A {\nfinal class B { String s = "}"; void main () {} }', ("B", None)),
        ("class A { void main() {} } public final class B { void main() {} }", ("B", "B")),
        ("void main() {}", ("File", None)),
    ],
)
def test_the_main_class_is_read_from_the_source(source, names):
    write({"File.java": source})
    assert java_names(Path("File.java"))[1:] == names


@pytest.mark.parametrize(
    ("files", "found"),
    [
        (
            {"a.py": "def move(p): ...", "search.py": "", "__MACOSX/a.py": "def move(p): ..."},
            "a.py",
        ),
        ({"My_Bot.py": "def move(p): ...", "old.py": "def move(p): ..."}, "My_Bot.py"),
        ({"src/a.js": "process.stdin", "src/b.js": "", "node_modules/bot.js": "stdin"}, "a.js"),
        ({"run.sh": "exec ./engine", "bot.py": "def move(p): ..."}, "run.sh"),
        ({"only.py": "def best(p): ...", "notes.txt": ""}, "only.py"),
    ],
)
def test_a_folder_starts_in_its_one_program_or_the_one_with_a_usual_name(files, found):
    write(files)
    assert Path(find_recipe(".").run[-1]).name == found


def test_a_folder_with_two_programs_is_refused_by_name():
    write({"a.py": "def move(p): ...", "b.py": "def move(p): ..."})
    with pytest.raises(BadBot, match=r"several programs \(a.py, b.py\)"):
        find_recipe(".")
