import pytest
from twisted.internet.task import Clock

from hexzones_router.attendance import Attendance


@pytest.fixture
def room():
    clock, told = Clock(), []
    return Attendance(clock, 5, told.append), clock, told


def test_a_user_who_is_back_within_the_grace_was_never_away(room):
    attendance, clock, told = room
    attendance.connect("u")
    attendance.disconnect("u")
    clock.advance(4.9)
    attendance.connect("u")
    clock.advance(60)
    assert told == [{"user": "u", "online": True}]
    attendance.disconnect("u")
    clock.advance(5)
    assert told[1:] == [{"user": "u", "online": False}]


def test_a_lease_replaces_the_one_before(room):
    attendance, clock, _ = room
    attendance.lease({"short": 100, "ended": 100, "long": 1})
    attendance.lease({"short": 1, "ended": 0, "long": 100})
    clock.advance(2)
    assert attendance.snapshot()["users"] == ["long"]


def test_nobody_counts_as_away_until_they_could_have_signed_in(room):
    attendance, clock, told = room
    clock.advance(60)
    attendance.sign_in_available()
    assert not attendance.snapshot()["settled"]
    clock.advance(5)
    assert attendance.snapshot()["settled"]
    assert told == [{"settled": True}]
