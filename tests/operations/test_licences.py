import json
import re
from importlib.metadata import distribution
from pathlib import Path

import aiohttp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def installed_with(name):
    """The metadata of every package that installing `name` brings, by name."""
    found, seen, waiting = {}, set(), [Requirement(name)]
    while waiting:
        wanted = waiting.pop()
        if (key := (canonicalize_name(wanted.name), frozenset(wanted.extras))) not in seen:
            seen.add(key)
            package = distribution(wanted.name)
            found[key[0]] = package.metadata
            for needed in map(Requirement, package.requires or ()):
                extras = [{"extra": extra} for extra in ("", *wanted.extras)]
                if not needed.marker or any(map(needed.marker.evaluate, extras)):
                    waiting.append(needed)
    return found


def is_copyleft(metadata):
    stated = [metadata.get(field, "")[:80] for field in ("License-Expression", "License")]
    return re.search("GPL|EUPL|MPL|SSPL", " ".join(stated + metadata.get_all("Classifier", [])))


def test_the_page_lists_every_copyleft_package():
    listed = re.findall(r"^\| `(.+?)`", (ROOT / "docs/licences.md").read_text(), re.MULTILINE)
    packages = installed_with("hexzones") | installed_with("chess")
    assert set(listed) == {name for name in packages if is_copyleft(packages[name])}


async def test_the_client_comes_with_the_notices_of_its_packages_and_font(server):
    async with aiohttp.request("GET", f"{server.url}/licences.txt") as response:
        notices = await response.text()
    packages = json.loads((ROOT / "web/package.json").read_text())["dependencies"]
    assert [name for name in packages if f"## {name} - " not in notices] == []
    assert "SIL OPEN FONT LICENSE" in notices
