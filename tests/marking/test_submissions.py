"""Reading a course site's download."""

import os
import unicodedata
import zipfile

import pytest

from hexzones.marking.submissions import find_submissions
from hexzones.marking.unpacking import Refused, unpack
from hexzones.service.errors import StartError
from tests.marking.hand_ins import write, zipped

BOT = "def move(position): return position.legal[0]"
DECOMPOSED = unicodedata.normalize("NFD", "Équipe Bleue")
MOODLE = {
    f"{DECOMPOSED}_4711_assignsubmission_file_/final version.ZIP": zipped(
        {"src/bot.py": BOT, "__MACOSX/src/._bot.py": "", "src/.DS_Store": ""}
    ),
    f"{DECOMPOSED}_4711_assignsubmission_onlinetext_/onlinetext.html": "Good luck",
    "Red Team_12_assignsubmission_file/bot.py": BOT,
    "Red Team_13_assignsubmission_file_bot.py": BOT,
    "Red Team_13_assignsubmission_file_search.py": "",
    "__MACOSX/Red Team_12_assignsubmission_file/._bot.py": "",
    "Thumbs.db": "",
}


def read(download, tmp_path):
    """Each entrant's name and id, and the files that they end up with."""
    found = {}
    for number, each in enumerate(find_submissions(download, tmp_path / "zip", tmp_path / "out")):
        unpack(each.parts, folder := tmp_path / "unpacked" / str(number))
        files = sorted(file.name for file in folder.rglob("*") if file.is_file())
        found[each.name, each.id] = files
    return found


@pytest.mark.parametrize("form", ["folder", "zip", "zip in a folder", "folder in a zip"])
def test_moodles_download_is_one_entrant_for_each_student(form, tmp_path):
    files = {
        "folder": MOODLE,
        "folder in a zip": {"all.zip": zipped({f"AI/{n}": c for n, c in MOODLE.items()})},
    }.get(form, {"all.zip": zipped(MOODLE)})
    folder = write(tmp_path / "class", files)
    assert read(folder / "all.zip" if form == "zip" else folder, tmp_path) == {
        ("Équipe Bleue", "4711"): ["bot.py", "onlinetext.html"],
        ("Red Team (12)", "12"): ["bot.py"],
        ("Red Team (13)", "13"): ["bot.py", "search.py"],
    }


def test_canvas_files_get_back_their_own_names(tmp_path):
    names = (
        *("teamblue_501_90001_Bot.java", "teamblue_501_90002_Search-2.java"),
        *("teamred_LATE_502_90003_my_bot_v2.py", "teamgold_503_text.html"),
        "LATE_anon_a1B2c_90004_bot.c",
    )
    assert read(write(tmp_path / "class", dict.fromkeys(names, "")), tmp_path) == {
        ("anon_a1B2c", ""): ["bot.c"],
        ("teamblue", "501"): ["Bot.java", "Search.java"],
        ("teamgold", "503"): ["teamgold_503_text.html"],
        ("teamred", "502"): ["my_bot_v2.py"],
    }


def test_github_classrooms_clones_are_named_by_user(tmp_path):
    names = ("lab-3-blue-team/bot.py", "lab-3-blue-team/.git/HEAD", "lab-3-red/bot.py")
    folder = write(tmp_path / "lab-3-submissions", dict.fromkeys(names, BOT))
    assert read(folder, tmp_path) == {("blue-team", ""): ["bot.py"], ("red", ""): ["bot.py"]}


def test_any_other_file_folder_or_zip_is_an_entrant_of_its_own(tmp_path):
    files = {
        "blue.py": BOT,
        "Blue.js": "",
        "red v1.2/bot.py": BOT,
        "red v1.2/book.zip": zipped({"openings": ""}),
        "gold.zip": zipped({"inner.zip": zipped({"win\\bot.py": BOT})}),
        os.fsdecode(b"caf\xe9\n.py"): BOT,
    }
    found = read(write(tmp_path / "class", files), tmp_path)
    assert [name for name, _ in found] == ["Blue.js", "blue.py", "caf?", "gold", "red v1.2"]
    assert found["gold", ""] == ["bot.py"]
    assert found["red v1.2", ""] == ["book.zip", "bot.py"]


def test_a_link_to_a_neighbours_work_is_left_out(tmp_path):
    folder = write(tmp_path / "class", {"blue/bot.py": BOT, "red/notes.txt": ""})
    (folder / "red" / "bot.py").symlink_to("../blue/bot.py")
    (folder / "red" / "all").symlink_to("..")
    assert read(folder, tmp_path)["red", ""] == ["notes.txt"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: zipped({"bot.py": BOT, "../escaped.py": ""}), "leaves its folder, with ../esc"),
        (lambda: zipped({"..\\escaped.py": ""}), "leaves its folder"),
        (lambda: zipped({"/escaped.py": ""}), "leaves its folder"),
        (lambda: zipped({"weights": bytes(51 * 2**20)}), "is too large: over 50 MB"),
        (lambda: zipped({str(n): "" for n in range(5001)}), "is too large: over 5000 files"),
        (lambda: zipped({"a/" * 200 + "bot.py": BOT}), "has folders nested too deep"),
        (lambda: zipped({"bot.py": BOT}, zipfile.ZIP_BZIP2), "is packed by an unusual method"),
        (lambda: zipped({"bot.py": BOT})[:-30], "is damaged"),
    ],
)
def test_a_bad_zip_is_refused_by_name_and_nothing_of_it_is_written(content, why, tmp_path):
    write(tmp_path, {"blue.zip": content()})
    with pytest.raises(Refused, match=f"^blue.zip {why}"):
        unpack({"blue.zip": tmp_path / "blue.zip"}, tmp_path / "unpacked")
    assert {file.name for file in tmp_path.rglob("*")} == {"blue.zip", "unpacked"}


def test_a_download_that_cannot_be_read_says_why(tmp_path):
    write(tmp_path, {"all.zip": "<html>Please log in</html>", "bot.py": BOT})
    with pytest.raises(StartError, match=r"all\.zip is damaged, or is not a zip"):
        read(tmp_path / "all.zip", tmp_path)
    with pytest.raises(StartError, match=r"bot\.py: Not a directory"):
        read(tmp_path / "bot.py", tmp_path)
