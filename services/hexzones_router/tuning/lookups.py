"""Finding the registrations, subscriptions and permissions that match a URI."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from crossbar.router.wildcard import WildcardTrieMatcher


class Prefixes(dict[str, Any]):
    """Stands in for Crossbar's trie, which takes a step and a node for each letter.

    Our prefixes have only a few different lengths, and each length costs one look-up.
    """

    def __init__(self, trie: Any) -> None:
        self._lengths: Counter[int] = Counter()
        self._longest_first: list[int] = []
        for prefix, value in trie.items():
            self[prefix] = value

    def __setitem__(self, prefix: str, value: Any) -> None:
        if prefix not in self:
            self._count(len(prefix), 1)
        super().__setitem__(prefix, value)

    def __delitem__(self, prefix: str) -> None:
        super().__delitem__(prefix)
        self._count(len(prefix), -1)

    def longest_prefix_value(self, uri: str) -> Any:
        for length in self._longest_first:
            if (prefix := uri[:length]) in self:
                return self[prefix]
        raise KeyError(uri)

    def iter_prefix_values(self, uri: str) -> Iterator[Any]:
        for length in reversed(self._longest_first):
            if length <= len(uri) and (prefix := uri[:length]) in self:
                yield self[prefix]

    def _count(self, length: int, change: int) -> None:
        self._lengths[length] += change
        if self._lengths[length] <= 1:
            self._longest_first = sorted(+self._lengths, reverse=True)


def wildcard_matches(matcher: Any, uri: str) -> list[Any]:
    """Crossbar's own search leaves a reference cycle behind for each event."""
    nodes = [matcher._root] if matcher._values else []
    for part in uri.split(".") if nodes else ():
        nodes = [node[key] for node in nodes for key in (part, "") if key in node]
    return [node.value for node in nodes if hasattr(node, "value")]


def install(routers: Iterable[Any]) -> None:
    WildcardTrieMatcher.iter_matches = wildcard_matches
    for router in routers:
        for observations in (router._dealer._registration_map, router._broker._subscription_map):
            observations._observations_prefix = Prefixes(observations._observations_prefix)
        for role in router._roles.values():
            if hasattr(role, "_permissions"):
                role._permissions = Prefixes(role._permissions)
