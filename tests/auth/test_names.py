import pytest

from hexzones.protocol.errors import Invalid
from hexzones.protocol.names import name_key
from hexzones_auth.names import display_name, relayed_name

SHAPED = [
    "Ева \u2764\ufe0f",
    "علی\u200cپور",
    "ශ්\u200dරී",
    "Bo \U0001f469\U0001f3fd\u200d\U0001f680",
    "Bo \U0001f3f3\ufe0f\u200d\U0001f308",
    "Bo 1\ufe0f\u20e3",
]


@pytest.mark.parametrize(
    "name", ["Bo", "x" * 32, "Σοφία 7", "山田taro", "मनीष", "نور", "<b>&'", *SHAPED]
)
def test_a_name_in_any_script_is_kept_as_written(name):
    assert display_name(name) == relayed_name(name) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("B", "2 to 32"),
        ("x" * 33, "2 to 32"),
        ("    ", "2 to 32"),
        ("Bo\u200bb", "invisible"),
        ("Bo\u200cb", "invisible"),
        ("Bo\u200db", "invisible"),
        ("Bob\ufe0f", "invisible"),
        ("Bo \u2764\ufe0f\ufe0f", "invisible"),
        ("علی\u200c\u200cپور", "invisible"),
        ("Bob\u3164", "invisible"),
        ("Bob\u202e", "invisible"),
        ("Bo\nb", "invisible"),
        ("Bo\u00a0b", "invisible"),
        ("B\u043eb", "mix"),
        ("\u0392ob", "mix"),
        ("computer (HARD)", "computer"),
    ],
)
def test_a_refused_name_is_told_why(name, cause):
    with pytest.raises(Invalid, match=cause):
        display_name(name)


@pytest.mark.parametrize(
    "spellings",
    [
        ("Bob", "bOB", " Bob ", "\uff22ob"),
        ("Ren\u00e9", "Rene\u0301"),
        ("Stra\u00dfe", "STRASSE"),
        ("Ева \u2764\ufe0f", "ева \u2764"),
        ("علی\u200cپور", "علیپور"),
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len({name_key(display_name(name)) for name in spellings}) == 1


def test_a_gateways_name_is_tidied_instead_of_refused():
    assert [relayed_name(n) for n in ("a", "a\u200b\n b", "\u200b")] == ["a", "a b", "Anonymous"]
