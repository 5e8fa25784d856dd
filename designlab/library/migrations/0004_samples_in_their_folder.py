from typing import Any

from django.db import migrations


def follow_the_notebooks(apps: Any, schema_editor: Any) -> None:
    """A sample is known by its folder. Under the old name it would be loaded a second time."""
    model = apps.get_model("library", "LoadedSample")
    samples = model._base_manager.using(schema_editor.connection.alias)
    for sample in samples.filter(folder__startswith="games/"):
        folder = sample.folder.replace("games/", "games/samples/", 1)
        samples.filter(pk=sample.pk).update(folder=folder)


class Migration(migrations.Migration):
    dependencies = [("library", "0003_passages")]

    operations = [migrations.RunPython(follow_the_notebooks)]
