import ast
import sys
from pathlib import Path

OUTSIDE = Path(__file__).parent / "outside"


def test_the_outside_clients_import_none_of_our_code():
    imported = set()
    for path in OUTSIDE.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add(node.module)

    assert imported - sys.stdlib_module_names == {"aiohttp"}
