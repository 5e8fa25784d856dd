"""In 0.1.0 a sheet's default bot played at random. Its runs now say so, under Earlier runs."""

import json
from typing import Any

from django.db import migrations


def name_the_random_bot(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("simulations", name)._base_manager.using(
            schema_editor.connection.alias
        )

    for pk in list(rows("Simulation").filter(bot="default").values_list("pk", flat=True)):
        run = rows("Simulation").get(pk=pk)
        content = json.loads(run.snapshot)
        if content.get("sheet") in (None, "") or content.get("referee"):
            continue
        if not run.experiment_id:
            run.experiment = rows("Experiment").create(
                version_id=run.version_id, title="Simulation"
            )
            rows("Experiment").filter(pk=run.experiment_id).update(created_at=run.created_at)
        run.bot = "random"
        run.save()


class Migration(migrations.Migration):
    dependencies = [("simulations", "0004_balance_runs")]

    operations = [migrations.RunPython(name_the_random_bot, migrations.RunPython.noop)]
