import csv

import pytest
from rich.console import Console

from hexzones.cli.league import printing
from hexzones_league.faults import fault_of_loser
from tests.league.entrants import Club
from tests.rig.players import eventually

COUNTS = "crashes", "illegalMoves", "timeouts", "forfeits"


@pytest.mark.parametrize(
    ("reason", "detail", "fault"),
    [
        ("rules", None, None),
        ("resign", None, None),
        ("resign", "crash", "crash"),
        ("resign", "illegal", "illegal"),
        ("timeout", None, "timeout"),
        ("abandoned", None, "forfeit"),
        ("abandoned", "withdrawn", "forfeit"),
        ("abandoned", "organiser", None),
    ],
)
def test_only_a_loss_of_the_losers_own_making_is_a_fault(reason, detail, fault):
    assert fault_of_loser({"winner": 0, "reason": reason, "detail": detail}) == fault


async def test_the_table_and_the_csv_count_each_entrants_faults(players):
    club = await Club.open(players, rounds=6)
    shaky, steady = club.entrants
    await club.call("start")
    for number, fault in enumerate(["crash", "illegal", "crash", None], 1):
        for entrant in club.entrants:
            await club.call_as(entrant, "ready")
        [game] = await eventually(lambda: club.games("running"))
        result = (await shaky.call(f"game.{game['id']}.resign", fault))["result"]
        assert (result["reason"], result.get("detail")) == ("resign", fault)
        await club.until(lambda league, number=number: league["finished"] == number)
    await club.call_as(shaky, "withdraw")

    league = await club.finished()
    counts = {row["user"]["id"]: [row[name] for name in COUNTS] for row in league["standings"]}
    assert counts == {steady.id: [0, 0, 0, 0], shaky.id: [2, 1, 0, 2]}
    last = list(csv.DictReader(printing.as_csv(league).splitlines()))[-1]
    assert [last[name] for name in COUNTS] == ["2", "1", "0", "2"]
    console = Console(width=200, record=True)
    console.print(printing.table(league))
    assert "2 crashes, 1 illegal move, 2 forfeits" in console.export_text()
