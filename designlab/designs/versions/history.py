"""Reading the tree of versions."""

import datetime
from collections import defaultdict
from collections.abc import Iterable

from designlab.designs.models import Game, Version


def versions_of(game: Game, *, drafts: bool = False) -> list[Version]:
    """Oldest first: every version follows its parent, and branches go by date."""
    versions = in_tree_order(game.versions.all())
    return [version for version in versions if drafts or not version.is_draft]


def in_tree_order(versions: Iterable[Version]) -> list[Version]:
    by_id = {version.pk: version for version in versions}
    children: dict[int | None, list[Version]] = defaultdict(list)
    for version in sorted(by_id.values(), key=_age, reverse=True):
        if version.parent_id in by_id:
            # Saves a query for each parent that a page goes on to name.
            version.parent = by_id[version.parent_id]
        children[version.parent_id if version.parent_id in by_id else None].append(version)
    ordered, waiting = [], children[None]
    while waiting:
        version = waiting.pop()
        ordered.append(version)
        waiting.extend(children[version.pk])
    return ordered


def latest_of(versions: Iterable[Version]) -> Version | None:
    """The end of the main line, which `main_line.py` keeps. Failing that, the newest branch's."""
    published = [version for version in in_tree_order(versions) if not version.is_draft]
    if main := [version for version in published if version.is_main]:
        return main[-1]
    parents = {version.parent_id for version in published}
    return max((v for v in published if v.pk not in parents), key=_age, default=None)


def latest_version(game: Game) -> Version | None:
    return latest_of(game.versions.all())


def main_line_of(versions: Iterable[Version]) -> list[Version]:
    """From the first version to the latest."""
    return lineage(latest_of(versions))[::-1]


def newest_draft(game: Game) -> Version | None:
    return game.versions.filter(is_draft=True, fills_parent=False).order_by("-edited_at").first()


def lineage(version: Version | None) -> list[Version]:
    """The version, then its parent, and so on. Free of queries for one from `versions_of`."""
    line = []
    while version:
        line.append(version)
        version = version.parent
    return line


def playing_alike(version: Version, in_order: Iterable[Version]) -> list[Version]:
    """The version and all that differ from it in wording only. Their playtests count together."""
    return families_of(in_order)[version.pk]


def families_of(in_order: Iterable[Version]) -> dict[int | None, list[Version]]:
    """`playing_alike` for each version, by its id."""
    families: dict[int | None, list[Version]] = {}
    for version in in_order:
        family = families.get(version.parent_id, []) if version.wording_only else []
        family.append(version)
        families[version.pk] = family
    return families


def descendants_of(version: Version) -> list[Version]:
    family = {version.pk: version}
    for other in versions_of(version.game, drafts=True):
        if other.parent_id in family:
            family[other.pk] = other
    return list(family.values())[1:]


def _age(version: Version) -> tuple[bool, datetime.date, int]:
    return version.is_draft, version.date or datetime.date.min, version.pk
