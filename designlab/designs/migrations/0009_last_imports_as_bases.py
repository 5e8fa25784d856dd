"""Each list's last import becomes a base, so that the next import still merges with it."""

import json
from typing import Any

from django.db import migrations


def keep_last_imports(apps: Any, schema_editor: Any) -> None:
    parents = dict(apps.get_model("designs", "Version")._base_manager.values_list("pk", "parent"))
    bases = apps.get_model("designs", "CardBase").objects
    memories = apps.get_model("designs", "CardMemory").objects.exclude(imports="")

    def depth(version: int | None) -> int:
        steps = 0
        while version:
            version, steps = parents[version], steps + 1
        return steps

    # The newest base of a branch is the one that counts, so parents go first.
    for version in sorted(memories.values_list("pk", flat=True), key=depth):
        memory = memories.get(pk=version)
        for list_key, last in json.loads(memory.imports).items():
            bases.create(
                version_id=version,
                list_key=list_key,
                document=json.dumps(last),
                created_at=memory.version.edited_at,
            )


class Migration(migrations.Migration):
    dependencies = [("designs", "0008_card_bases")]

    operations = [migrations.RunPython(keep_last_imports, migrations.RunPython.noop)]
