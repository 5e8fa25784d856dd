from typing import Any

from django.db import migrations


def follow_the_task(apps: Any, schema_editor: Any) -> None:
    """The queue names a task by its module."""
    tasks = apps.get_model("django_tasks_database", "DBTaskResult")._base_manager
    tasks.using(schema_editor.connection.alias).filter(
        task_path="designlab.printshop.jobs.make_print_file"
    ).update(task_path="designlab.printing.jobs.make_print_file")


class Migration(migrations.Migration):
    dependencies = [
        ("printshop", "0003_keep_decks_online"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]

    operations = [migrations.RunPython(follow_the_task)]
