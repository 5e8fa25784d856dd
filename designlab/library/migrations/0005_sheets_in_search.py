from typing import Any

from django.db import migrations, models


def index_again(apps: Any, schema_editor: Any) -> None:
    """A version without an outline is indexed once the migrations are done."""
    outlines = apps.get_model("library", "Outline")._base_manager
    outlines.using(schema_editor.connection.alias).all().delete()


class Migration(migrations.Migration):
    dependencies = [("library", "0004_samples_in_their_folder")]

    operations = [
        migrations.AlterField(
            "passage",
            "kind",
            models.CharField(
                choices=[("section", "Section"), ("card", "Card"), ("sheet", "Sheet")],
                max_length=10,
            ),
        ),
        migrations.RunPython(index_again),
    ]
