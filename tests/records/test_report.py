import pytest

from hexzones.records.report import scores_text


@pytest.mark.parametrize(("scores", "text"), [([13, 0], "13-0"), ([1, -1.5], "1 : -1.5")])
def test_a_minus_sign_is_never_next_to_a_dash(scores, text):
    assert scores_text(scores) == text
