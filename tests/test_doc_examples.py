"""The Python in the docs runs. The blocks of one page make one script."""

import asyncio
import doctest
import re
import subprocess
import sys

import pytest

from tests.test_docs import PAGES, ROOT

BLOCKS = {
    page.name: blocks
    for page in PAGES
    if (blocks := re.findall(r"^```python\n(.*?)^```", page.read_text(), re.M | re.S))
}
AROUND = {
    "plugins.md": (ROOT / "examples/hex/hexzones_hex.py").read_text(),
    "secrets.md": (ROOT / "examples/goofspiel.py").read_text(),
}
"""Each page shows parts of its file, which need its imports and must not replace its classes."""
AFTER = """
import hexzones.bot, hexzones.games, math
for name, defined in list(globals().items()):
    if name.startswith("test_"):
        defined()
    if name == "move" and callable(defined):
        match = hexzones.games.Match.start(hexzones.games.new_game("othello"), "")
        match.play(defined(hexzones.bot.Position(match.game, match.position, math.inf)))
"""


@pytest.mark.parametrize("page", BLOCKS)
async def test_a_pages_examples_run(page, server, tmp_path):
    blocks = [block.replace("http://127.0.0.1:8080", server.url) for block in BLOCKS[page]]
    for block in (block for block in blocks if block.startswith(">>>")):
        example = doctest.DocTestParser().get_doctest(block, {}, page, page, 0)
        assert doctest.DocTestRunner().run(example).failed == 0
    if scripts := [block for block in blocks if not block.startswith(">>>")]:
        (tmp_path / "my_bot.py").write_text(scripts[0])
        around = AROUND.get(page, "")
        (tmp_path / "page.py").write_text("\n".join([around, *scripts, around, AFTER]))
        command = sys.executable, tmp_path / "page.py"
        ran = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (0, "")
