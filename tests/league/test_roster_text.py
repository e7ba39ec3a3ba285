import pytest

from hexzones.protocol.errors import Invalid
from hexzones_league.roster import Listed
from hexzones_league.roster_text import read_roster

CLASS = [Listed("Zoë Ng", "007", 2), Listed("Ann O'Hara", "s12", None), Listed("Bo Li", None, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "name,id,seed\nZoë Ng,007,2\nAnn O'Hara,s12,\nBo Li,,1\n",
        "Zoë Ng,007,2\nAnn O'Hara,s12\nBo Li,,1",
        "Zoë Ng\t007\t2\r\nAnn O'Hara\ts12\t\r\nBo Li\t\t1\r\n",
        "\ufeffsep=;\r\nNAME;Id;Seed\r\nZoë Ng;007;2,0\r\n;;\r\nAnn O'Hara;s12;\r\nBo Li;;1\r\n",
        "Class 4b, spring\r\r,Seed,Student ID,Full name,Room\r,2,007,Zoë Ng,3\r"
        ",,s12,Ann O'Hara\r,1,,Bo Li",
        '"name", "id", "seed"\n" Zoe\u0308  Ng", "=""007""", 2.0\n'
        "Ann\u00a0O'Hara\u200b, s12\nname, id, seed\nBo Li, , 1\n\x1a",
        "First name,Last name,ID number,Seed\nZoë,Ng,'007,2\nAnn,O'Hara,s12,\nBo,Li,,1",
        "Student;ID;Seed\nZoë Ng;007;2\nAnn O'Hara;s12\nBo Li;;1\nTotal;;3",
        "```csv\nname,id,seed\nZoë Ng,007,2\nAnn O'Hara,s12,\nBo Li,,1\n```",
        "| name | id | seed |\n|---|---|---|\n| Zoë Ng | 007 | 2 |\n"
        "| Ann O'Hara | s12 | |\n| Bo Li | | 1 |",
    ],
)
def test_a_roster_is_the_same_however_it_was_saved(text):
    assert read_roster(text) == CLASS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", []),
        ("name\n", []),
        ("Ann\n\n  Bo  \nPlayer\n42\n", ["Ann", "Bo", "Player", "42"]),
        ('Name\nDoe, Jane\n"Roe, Rex"', ["Doe, Jane", "Roe, Rex"]),
        ("name,,\nAnn,,\n,,\nBo,,", ["Ann", "Bo"]),
        ('"Doe, Jane"\n"Roe, Rex"', ["Doe, Jane", "Roe, Rex"]),
        ("Doe, Jane\t1\nRoe, Rex\t2", ["Doe, Jane", "Roe, Rex"]),
        ("Surname,Name\nDoe,Jane", ["Jane Doe"]),
    ],
)
def test_names_alone_are_a_roster(text, names):
    assert [row.name for row in read_roster(text)] == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Doe, Jane\nRoe, Rex", "Line 1 .* which cell is the name"),
        ("17,Ann\n18,Bo", "Line 1 .* row of headings"),
        ("name,id\nAnn,1\n\nDoe, Jane,2", "Line 4 .* more cells"),
        ("name,id\nAnn,1\n,2", "Line 3 .* no name"),
        ('name,id\n"Ann,1\nBo,2\n', "Line 2 .* quote"),
        ("Ann\nBo\nANN", "Line 3 .* name ANN is on line 1"),
        ("Ann,s1\nBo,S1", "Line 2 .* id S1 is on line 1"),
        ("name,id\nAnn,1.23457E+11", "Line 2 .* rounded"),
        ("name,seed\nAnn,1850", "Line 2 .* not 1850"),
        ("name,seed\nAnn,1.5", "Line 2 .* not 1.5"),
        ("Zo\ufffd", "UTF-8"),
        ("PK\x03\x04\x00", "not text"),
        ("x" * 65, "at most 64"),
        ("\n".join(f"Bot {n}" for n in range(1001)), "at most 1000"),
    ],
    ids=lambda value: value[:20].encode("unicode_escape").decode(),
)
def test_a_doubtful_roster_is_refused_with_its_line(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_roster(text)
