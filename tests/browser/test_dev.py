"""A designer at work with `hexzones dev`."""

import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.crowd import Crowd
from tests.rig.players import eventually
from tests.rig.server import HEXZONES, environment, free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")

HEX = (Path(__file__).parents[2] / "examples" / "hex" / "hexzones_hex.py").read_text()
APPLY = "        seat = len(position.stones) % 2\n"
LINE = HEX[: HEX.index(APPLY)].count("\n") + 1


class Designer:
    def __init__(self, folder):
        self.file, self.output, self.port = folder / "My Game.py", folder / "out.txt", free_port()
        self.save()

    def save(self, old="", new=""):
        assert old in HEX
        self.file.write_text(HEX.replace(old, new, 1))

    async def reads(self, text):
        async def is_printed():
            return text in self.output.read_text()

        await eventually(is_printed)


@pytest.fixture
def designer(tmp_path):
    designer = Designer(tmp_path)
    command = [*HEXZONES, "dev", designer.file.name, "--port", str(designer.port)]
    with designer.output.open("w") as out:
        process = subprocess.Popen(command, cwd=tmp_path, env=environment(), stdout=out, stderr=out)
    yield designer
    process.terminate()
    assert process.wait(60) == 0


async def test_one_tab_plays_every_seat_while_the_file_changes(chromium, designer):
    await designer.reads("Hex passes")
    async with Crowd(chromium, f"http://127.0.0.1:{designer.port}") as crowd:
        tab = await crowd.tab(None, "/dev")
        alert = tab.page.get_by_role("alert")
        for seat, cell in enumerate(("a1", "b2")):
            await expect(tab.page.get_by_role("radio", name=f"Seat {seat}")).to_be_checked()
            await tab.cell(cell).click()
        stones = {"a1": {"owner": 0}, "b2": {"owner": 1}}
        await tab.shows(stones)

        await tab.choose("Watcher")
        await expect(tab.targets).to_have_count(0)
        await tab.shows(stones)
        await audit(tab, "dev")

        designer.save("enumerate(position.stones)", "enumerate(position.stones[1:])")
        await tab.shows({"b2": {"owner": 0}})

        designer.save(APPLY, "        seat = = 0\n")
        await expect(alert).to_have_text(f"My Game.py:{LINE}: SyntaxError: invalid syntax")
        await designer.reads(f"My Game.py:{LINE}: SyntaxError")

        designer.save(APPLY, "        seat = {}[move]\n")
        await expect(alert).to_contain_text(f"My Game.py:{LINE}: KeyError: 'a1'")

        designer.save()
        await tab.shows(stones)
        await tab.page.reload()
        await tab.shows(stones)

        await tab.button("New game").click()
        await tab.page.get_by_text("Hex options").click()
        await tab.submit("Start", {"Board size": "3"})
        await expect(tab.targets).to_have_count(9)
    assert set(designer.file.parent.iterdir()) == {designer.file, designer.output}
