"""The main line: the versions that lead to the latest. A branch does not take it over.

Several versions on it are marked `is_main`, and the latest is the last of those that is published.
So binning, restoring and reopening the latest need no step here.
"""

from django.db import transaction

from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import encode, lock_history
from designlab.designs.versions.history import latest_version, lineage, versions_of
from designlab.errors import Refusal


@transaction.atomic
def make_latest(version: Version) -> None:
    lock_history(version.game)
    version.refresh_from_db()
    if version.binned_at:
        raise Refusal(f"{version} is in the bin. Restore it first.")
    if version.is_draft:
        raise Refusal("A draft cannot be the latest version. Publish it first.")
    Version.with_binned.filter(game=version.game, is_main=True).update(is_main=False)
    _mark_line_to(version)


def carries_on(version: Version) -> bool:
    """Whether it follows the latest, with only labels between. A mere label displaces no rules."""
    latest, labels = latest_version(version.game), _only_labels(version.game)
    if not latest:
        return True
    if version.pk in labels and latest.pk not in labels:
        return False
    if version.is_draft and version.is_main:
        return True
    if version.pk not in labels and all(each.pk in labels for each in lineage(latest)):
        return True
    before = version.parent
    while before and before != latest and before.pk in labels:
        before = before.parent
    return before == latest


def redraw(latest: Version, *, changed: Version | None = None) -> None:
    """After the tree has changed. The latest stays so, unless `changed` now carries on from it."""
    _mark_line_to(latest)
    if not changed or changed.is_draft or changed == latest:
        return
    changed.refresh_from_db()
    if carries_on(changed):
        make_latest(_end_of_longest_line(changed.game, start=changed) or changed)


def settle_history(game: Game) -> None:
    """For a game read from files, which need not mark a main line and may build on a draft."""
    for version in versions_of(game):
        if version.parent and version.parent.is_draft:
            version.parent = next((v for v in lineage(version.parent) if not v.is_draft), None)
            version.save(update_fields=["parent"])
    is_marked = game.versions.filter(is_draft=False, is_main=True).exists()
    if latest := latest_version(game) if is_marked else _end_of_longest_line(game):
        _mark_line_to(latest)


def _mark_line_to(latest: Version) -> None:
    """Labels that follow real content are passed over, so that the line never falls back on one."""
    game, labels = latest.game, _only_labels(latest.game)
    listed = next(version for version in versions_of(game) if version == latest)
    marked, has_content = [latest.pk], False
    for version in reversed(lineage(listed)):
        has_content = has_content or version.pk not in labels
        if version.pk not in labels or not has_content:
            marked.append(version.pk)
    published = game.versions.filter(is_draft=False)
    published.exclude(pk__in=marked).update(is_main=False)
    published.filter(pk__in=marked).update(is_main=True)
    latest.is_main = True


def _end_of_longest_line(game: Game, start: Version | None = None) -> Version | None:
    """Counted in versions that have content. Of two equal lines, the one begun first."""
    labels = _only_labels(game)
    lines: dict[int | None, list[Version]] = {} if start else {None: []}
    for version in versions_of(game):
        if version == start or version.parent_id in lines:
            lines[version.pk] = [*lines.get(version.parent_id, []), version]
    if with_content := [line for line in lines.values() if line and line[-1].pk not in labels]:
        candidates = [[each for each in line if each.pk not in labels] for line in with_content]
    else:
        candidates = [line for line in lines.values() if line]
    best = min(candidates, key=lambda line: (-len(line), [each.pk for each in line]), default=None)
    return best[-1] if best else None


def _only_labels(game: Game) -> set[int]:
    empty = game.versions.filter(stored_content__document__in=["{}", encode(Content())])
    return set(empty.values_list("pk", flat=True))
