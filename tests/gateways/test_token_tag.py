import pytest

from hexzones_gateway.tictactoe.pages import with_token


@pytest.mark.parametrize(
    ("page", "filled"),
    [
        ('<head><meta name="csrf-token" content=""></head>', "<head>TAG</head>"),
        ("<META content='old' NAME='csrf-token' /><p>", "TAG<p>"),
        ('<meta content="<%= token %>"\r\n name=csrf-token><p>', "TAG<p>"),
        (
            '<head id="a"><meta charset="latin-1">é',
            '<head id="a">TAG<meta charset="latin-1">é',
        ),
        ("<!doctype html><header>", "<!doctype html><header>TAG"),
    ],
)
def test_a_page_gets_one_token_and_is_otherwise_unchanged(page, filled):
    filled = filled.replace("TAG", '<meta name="csrf-token" content="7a">')
    assert with_token(page.encode("latin-1"), "7a") == filled.encode("latin-1")
