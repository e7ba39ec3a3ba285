"""How a service declares its collections for backups: as `COLLECTIONS` in its module `backup`.

A lone mongod has no snapshots. So that a backup is a state which the services can carry on from,
as they do after a crash, each collection is read before those that it follows from.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from hexzones.service.settings import SERVICES
from hexzones.service.store import Document

Notes = defaultdict[str, set[object]]
"""What was learnt from the documents read so far, by subject."""

UNSTARTED_GAMES = "unstarted games"
"""A subject that two services share: the ids of the rooms that were saved as waiting."""


class Collection(NamedTuple):
    follows_from: tuple[str, ...] = ()
    """Collections of any service."""
    is_history: bool = False
    """A restore asks before it deletes this."""
    keep: Callable[[Document, Notes], bool] = lambda document, notes: True
    """Whether to save a document. It may mend the document first."""
    shard_key: Mapping[str, int | str] | None = None
    """What `hexzones admin shard` spreads it by. A restore keeps it so."""


def declared_collections() -> Mapping[str, Collection]:
    modules = [f"hexzones_{service}.backup" for service in SERVICES]
    return {
        name: collection
        for module in filter(find_spec, modules)
        for name, collection in import_module(module).COLLECTIONS.items()
    }
