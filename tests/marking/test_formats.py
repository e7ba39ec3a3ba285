"""`hexzones league run` in each of the other formats."""

import pytest

from tests.marking.hand_ins import shell_bot, write
from tests.marking.test_run import records, run, sheet

CLASS = {f"{name}.sh": shell_bot() for name in ("Amber", "Blue", "Green", "Red")}
CLASS |= {"Cheats.sh": shell_bot("last=z9"), "Empty.txt": "No bot here."}


@pytest.mark.parametrize(
    "flags",
    [("swiss", "--rounds", 2), ("knockout", "--rounds", 1), ("arena", "--minutes", 0.05)],
    ids=lambda flags: flags[0],
)
async def test_a_class_is_marked_in_any_format(server, tmp_path, flags):
    write(tmp_path / "class", CLASS)
    ran = await run(tmp_path, "--url", server.url, "--no-sandbox", "--format", *flags)
    assert (ran.returncode, ran.stderr) == (0, "")
    table, games = sheet(tmp_path), records(tmp_path)
    assert (len(table), table["Empty"]["causes"], table["Empty"]["wins"]) == (6, "build", "0")
    assert games
    for name in table.keys() - {"Empty"}:
        own = [game for game in games if name in [user["username"] for user in game["players"]]]
        assert (tmp_path / "out" / "logs" / f"{name}.log").read_text().count("in seat") == len(own)
        assert int(table[name]["played"]) - len(own) in (0, 1)  # Some win by Empty's forfeit.
        assert table[name]["causes"] == (f"illegal {len(own)}" if name == "Cheats" and own else "")
    assert ("buchholzCut1" in table["Amber"]) == (flags[0] == "swiss")

    if flags[0] == "knockout":
        again = await run(tmp_path, "--url", server.url, "--no-sandbox", "--rounds", 1)
        assert "holds a league with another --format" in again.stderr
