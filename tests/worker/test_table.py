import weakref
from unittest.mock import MagicMock

from hexzones_worker.table import Table


def test_a_closed_table_is_freed_without_the_cycle_collector():
    table = Table(MagicMock(), MagicMock(id="abc"), MagicMock())
    table.on_commit.append(table.state)
    table.on_close.append(table.close)
    table.close()
    left = weakref.ref(table)
    del table
    assert left() is None
