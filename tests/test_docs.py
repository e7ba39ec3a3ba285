import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    titles = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_one_page_lists_every_setting():
    sources = [*ROOT.glob("services/**/*.py"), *ROOT.glob("shared/**/*.py")]
    text = "\n".join(source.read_text() for source in sources)
    classes = re.findall(
        r"^class \w+\((?:FromEnvironment|Settings)\):\n((?:    .*\n|\n)+)", text, re.MULTILINE
    )
    fields = re.findall(r"^    (\w+): ", "".join(classes), re.MULTILINE)
    used = {f"HEXZONES_{name.upper()}" for name in fields} | set(re.findall(r"HEXZONES_\w+", text))
    assert set(re.findall(r"HEXZONES_\w+", (ROOT / "docs/settings.md").read_text())) == used


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\]\(docs/(\w+\.md)\)", (ROOT / "README.md").read_text()))
    assert listed == {page.name for page in PAGES[1:]}


def test_the_architecture_gives_each_service_its_collections():
    page = (ROOT / "docs/architecture.md").read_text()
    for backup in ROOT.glob("services/*/backup.py"):
        package = backup.parent.name
        [cell] = re.findall(rf"^\| `{package.removeprefix('hexzones_')}` \|.*\|(.*)\|$", page, re.M)
        declared = import_module(f"{package}.backup").COLLECTIONS
        assert set(re.findall(r"`(\w+)`", cell)) == set(declared), package
