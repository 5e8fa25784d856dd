import json
from typing import Any

from django.db import migrations


def note_old_boxes(apps: Any, schema_editor: Any) -> None:
    """Any version that exists now may have been printed, with its codes as typed."""
    alias = schema_editor.connection.alias
    versions = apps.get_model("designs", "Version")._base_manager.using(alias)
    setups = apps.get_model("printshop", "PrintSetup")._base_manager.using(alias)
    by_game: dict[int, list[str]] = {}
    for game_id, uuid in versions.order_by("pk").values_list("game_id", "uuid"):
        by_game.setdefault(game_id, []).append(str(uuid))
    for game_id, uuids in by_game.items():
        setup, _ = setups.get_or_create(game_id=game_id)
        setup.document = json.dumps(json.loads(setup.document) | {"old_boxes": uuids})
        setup.save(update_fields=["document"])


class Migration(migrations.Migration):
    dependencies = [("printshop", "0004_carry_on_queued_prints")]

    operations = [migrations.RunPython(note_old_boxes, migrations.RunPython.noop)]
