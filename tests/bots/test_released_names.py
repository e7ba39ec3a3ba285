"""What programs import from the bot command's module."""

import pytest

from hexzones.cli.bot_play import locally, rules_for_two
from hexzones.games import BadOptions


async def test_two_functions_play_a_plain_match(capsys):
    bot = "first", lambda position: position.legal[0]
    assert await locally([bot, bot], rules_for_two("tictactoe", "{}"), 2, 30, 0)
    assert capsys.readouterr().out.endswith("first won 1, drew 0 and lost 1 against first 2.\n")


def test_options_that_are_no_object_are_bad_options():
    with pytest.raises(BadOptions, match="JSON object"):
        rules_for_two("othello", "size=6")
