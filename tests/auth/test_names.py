import pytest

from hexzones.protocol.errors import Invalid
from hexzones_auth.names import display_name, name_key, relayed_name


@pytest.mark.parametrize("name", ["Bo", "x" * 32, "Σοφία 7", "山田taro", "मनीष", "نور", "<b>&'"])
def test_a_name_in_any_script_is_kept_as_written(name):
    assert display_name(name) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("B", "2 to 32"),
        ("x" * 33, "2 to 32"),
        ("    ", "2 to 32"),
        ("Bo\u200bb", "invisible"),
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
    [("Bob", "bOB", " Bob ", "\uff22ob"), ("Ren\u00e9", "Rene\u0301"), ("Stra\u00dfe", "STRASSE")],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len({name_key(display_name(name)) for name in spellings}) == 1


def test_a_gateways_name_is_tidied_instead_of_refused():
    assert [relayed_name(n) for n in ("a", "a\u200b\n b", "\u200b")] == ["a", "a b", "Anonymous"]
