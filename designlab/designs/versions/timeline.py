"""Laying versions out as a tree: a row each, with a lane for every branch that is open."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from designlab.designs.models import Version
from designlab.designs.versions.history import latest_of, lineage


class TreeRow(NamedTuple):
    version: Version
    lane: int
    has_parent: bool
    # The lanes in which its children's lines leave it, and those that only pass by.
    to_children: list[int]
    passing: list[int]


def tree_rows(in_order: Sequence[Version]) -> list[TreeRow]:
    """The line that leads to the latest version keeps its lane."""
    trunk = set(lineage(latest_of(in_order)))
    children = defaultdict(list)
    for version in in_order:
        children[version.parent_id].append(version)
    awaited: dict[Version, int] = {}
    rows = []
    for version in in_order:
        has_parent = version in awaited
        lane = awaited.pop(version) if has_parent else _free_lane(awaited)
        passing = sorted(awaited.values())
        heir_first = sorted(children[version.pk], key=lambda child: child not in trunk)
        for index, child in enumerate(heir_first):
            awaited[child] = _free_lane(awaited) if index else lane
        lanes = [awaited[child] for child in heir_first]
        rows.append(TreeRow(version, lane, has_parent, lanes, passing))
    return rows


def _free_lane(awaited: dict[Version, int]) -> int:
    return min(set(range(len(awaited) + 1)) - set(awaited.values()))
