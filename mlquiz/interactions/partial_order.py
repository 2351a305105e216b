"""Algorithms on a dependency graph, given as the indices that must precede each index."""

from collections.abc import Sequence
from functools import cache
from math import comb

type Dependencies = Sequence[Sequence[int]]


def sort_topologically(dependencies: Dependencies) -> tuple[int, ...]:
    """Return the valid order that takes the lowest available index first. There is no cycle."""
    order: list[int] = []
    remaining = list(range(len(dependencies)))
    while remaining:
        order.append(next(index for index in remaining if set(dependencies[index]) <= set(order)))
        remaining.remove(order[-1])
    return tuple(order)


def find_ancestors(dependencies: Dependencies) -> dict[int, set[int]]:
    """Return the direct and indirect dependencies of each index."""
    ancestors: dict[int, set[int]] = {}
    for index in sort_topologically(dependencies):
        parents = dependencies[index]
        ancestors[index] = set(parents).union(*(ancestors[parent] for parent in parents))
    return ancestors


def count_valid_orders(dependencies: Dependencies) -> int:
    """Count the linear extensions, by splitting off a connected component or an extreme element."""
    indices = range(len(dependencies))
    parents = [frozenset(items) for items in dependencies]
    children = [frozenset(i for i in indices if index in parents[i]) for index in indices]

    @cache
    def count_orders(subset: frozenset[int]) -> int:
        if len(subset) <= 1:
            return 1
        component: frozenset[int] = frozenset()
        frontier = frozenset({min(subset)})
        while frontier:
            component |= frontier
            neighbors = frozenset().union(*(parents[i] | children[i] for i in frontier))
            frontier = (neighbors & subset) - component
        if rest := subset - component:
            return comb(len(subset), len(rest)) * count_orders(component) * count_orders(rest)
        sources = [index for index in subset if parents[index].isdisjoint(subset)]
        sinks = [index for index in subset if children[index].isdisjoint(subset)]
        return sum(count_orders(subset - {index}) for index in min(sources, sinks, key=len))

    return count_orders(frozenset(indices))
