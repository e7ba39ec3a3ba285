"""A roster's personal codes, and seeds, with no server."""

import pytest

from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, Full, Taken, WrongPassword
from hexzones_league.entering import joined, with_roster
from hexzones_league.roster import Listed
from tests.league.leagues import begun, finish_games, league_of, user

CLASS = [Listed("Amber", "a1", 2), Listed("Blue", "b2", 1), Listed("Coral")]


def listed(entrants=0, closed=None, **terms):
    league = with_roster(league_of(entrants, **terms), CLASS, closed)
    return league, {row.name: row.code for row in league.roster}


def names(league):
    return [entrant.user["username"] for entrant in league.entrants]


def test_a_listed_name_takes_its_code_however_that_is_typed():
    league, codes = listed()
    with pytest.raises(Taken, match="on the roster"):
        joined(league, user(0, "AMBER"))
    with pytest.raises(WrongPassword):
        joined(league, user(0), "BCDFGHJKMNPé")
    league = joined(league, user(0), f" {codes['Amber'][:4].lower()}-{codes['Amber'][4:]}")
    assert (names(league), league.entrants[0].code) == (["Amber"], codes["Amber"])
    assert joined(league, user(0), codes["Amber"]) is joined(league, user(0)) is league
    with pytest.raises(Taken, match="as Amber"):
        joined(league, user(0), codes["Blue"])


def test_a_closed_roster_takes_nobody_else_and_an_open_one_keeps_its_places():
    with pytest.raises(Forbidden, match="personal link"):
        joined(listed(closed=True)[0], user(0))
    league, codes = listed(limits.LEAGUE_ENTRANTS - len(CLASS))
    with pytest.raises(Full, match="kept"):
        joined(league, user("new"))
    assert names(joined(league, user("new"), codes["Blue"]))[-1] == "Blue"


def test_a_code_moves_its_entry_to_another_device_between_games():
    league, codes = listed(1)
    league = begun(joined(league, user(1), codes["Amber"]))
    with pytest.raises(Taken, match="in a game"):
        joined(league, user(2), codes["Amber"])
    league = joined(finish_games(league), user(2), codes["Amber"])
    assert (league.place_of("1"), league.place_of("2"), league.over) == (None, 1, 1)


def test_a_code_takes_its_name_back_from_one_who_joined_before_the_roster():
    league = with_roster(joined(league_of(0), user(0, "amber")), CLASS, None)
    league = joined(league, user(1), league.roster[0].code)
    assert [entrant.user["id"] for entrant in league.entrants] == ["1"]


def test_a_new_roster_keeps_the_codes_of_the_rows_that_stay():
    league, codes = listed()
    league = joined(league, user(0), codes["Amber"])
    assert with_roster(league, CLASS, None) is league
    league = with_roster(league, [Listed("Ochre", "a1"), Listed("coral", "c3")], None)
    assert [row.code for row in league.roster] == [codes["Amber"], codes["Coral"]]
    assert names(league) == ["Ochre"]
    with pytest.raises(WrongPassword):
        joined(league, user(1), codes["Blue"])


def test_seeds_follow_the_roster_then_the_rating_then_the_order_of_joining():
    league, codes = listed(2, format="knockout")
    league = joined(joined(league, user(2), rating=1400), user(3), rating=1600)
    for name in ("Coral", "Amber", "Blue"):
        league = joined(league, user(name), codes[name])
    assert names(league) == ["Blue", "Amber", "Bot 3", "Bot 2", "Bot 0", "Bot 1", "Coral"]
