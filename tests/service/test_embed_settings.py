import pytest
from pydantic import ValidationError

from hexzones.service.settings import Settings


def test_sites_are_taken_as_people_paste_them():
    typed = " HTTPS://School.example/ ,https://*.school.example, http://localhost:*,,*"
    assert Settings(embed_origins=typed).embed_origins == (
        "https://school.example",
        "https://*.school.example",
        "http://localhost:*",
        "*",
    )
    assert Settings().embed_origins == ()


@pytest.mark.parametrize(
    "typed",
    [
        "school.example",
        "https://school.example/chess",
        "https://a.example https://b.example",
        "https://a.example;script-src",
        "https://a.example\r\nSet-Cookie: a=b",
        "https://a.example\n/",
        "https://sch\u00fcle.example",
        "data:",
    ],
)
def test_what_is_no_site_never_reaches_a_header(typed):
    with pytest.raises(ValidationError, match="is not a site such as"):
        Settings(embed_origins=typed)


@pytest.mark.parametrize(
    ("guests", "asked", "is_open"),
    [(True, None, True), (False, None, False), (False, True, True), (True, False, False)],
)
def test_watching_is_open_where_guests_are_unless_the_operator_says_otherwise(
    guests, asked, is_open
):
    assert Settings(guests=guests, anonymous_watching=asked).anyone_may_watch is is_open
