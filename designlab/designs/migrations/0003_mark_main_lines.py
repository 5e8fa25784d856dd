"""Each game's main line is its longest line of versions with content; of two, the first begun."""

import json
from typing import Any

from django.db import migrations


def mark_main_lines(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("designs", "Version")._base_manager
    contents = apps.get_model("designs", "VersionContent")._base_manager
    for game in set(versions.values_list("game", flat=True)):
        by_id = {version.pk: version for version in versions.filter(game=game)}
        published = [version for version in by_id.values() if not version.is_draft]
        for version in published:
            _base_on_a_published_version(version, by_id)
        documents = contents.filter(version__game=game).values_list("version", "document")
        entered = {pk for pk, document in documents if any(json.loads(document).values())}
        lines = [_line_to(version, by_id) for version in published if not version.binned_at]
        with_content = [[pk for pk in line if pk in entered] for line in lines]
        lines = [line for line in with_content if line] or lines
        main = min(lines, key=lambda line: (-len(line), line), default=[])
        versions.filter(pk__in=main).update(is_main=True)


def _base_on_a_published_version(version: Any, by_id: dict[int, Any]) -> None:
    """A parent could be reopened while its child was in the bin."""
    while version.parent_id and by_id[version.parent_id].is_draft:
        version.parent_id = by_id[version.parent_id].parent_id
        version.save(update_fields=["parent"])


def _line_to(version: Any, by_id: dict[int, Any]) -> list[int]:
    line = [version.pk]
    while parent := by_id[line[0]].parent_id:
        line.insert(0, parent)
    return line


class Migration(migrations.Migration):
    dependencies = [("designs", "0002_version_is_main")]

    operations = [migrations.RunPython(mark_main_lines, migrations.RunPython.noop)]
