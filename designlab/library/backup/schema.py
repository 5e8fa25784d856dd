"""The database's tables as its migrations made them, which may be behind this release's models."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

# An app's label and a migration's name.
Step = tuple[str, str]
# Model classes by their label in lower case, such as `designs.game`.
Models = dict[str, Any]

CHANGES_A_TABLE = re.compile(r"\b(ALTER|CREATE|DROP) (TABLE|(UNIQUE )?INDEX)\b")


def applied_steps() -> list[Step]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown_steps(steps: Collection[Step]) -> list[Step]:
    on_disk = MigrationLoader(None).disk_migrations
    replaced = {tuple(step) for migration in on_disk.values() for step in migration.replaces}
    return sorted(set(steps) - set(on_disk) - replaced)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def stored_models() -> Models:
    loader = MigrationLoader(connection)
    steps = [step for step in loader.applied_migrations if step in loader.graph.nodes]
    return _models_of(loader.project_state(steps))


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction that may also change tables, which SQLite allows only with keys unchecked."""
    with (
        connection.constraint_checks_disabled(),
        transaction.atomic(),
        connection.execute_wrapper(_checking_keys_first),
    ):
        yield
        connection.check_constraints()


def migrate_to_this_release() -> None:
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    emit_post_migrate_signal(0, False, connection.alias)


def migrate_afresh(steps: Collection[Step]) -> Models:
    """Drop the tables that there are, and make empty ones as exactly these migrations do."""
    recorder = MigrationRecorder(connection)
    if recorder.has_table():
        with connection.schema_editor() as editor:
            for model in stored_models().values():
                if not model._meta.auto_created:
                    editor.delete_model(model)
        recorder.flush()
    # Django picks between a squashed migration and its parts by what is recorded as applied.
    for step in steps:
        recorder.record_applied(*step)
    executor = MigrationExecutor(connection)
    recorder.flush()
    loader, applied = executor.loader, executor.loader.applied_migrations
    plan = [(each, False) for step, each in loader.graph.nodes.items() if step in applied]
    return _models_of(executor.migrate(None, plan, ProjectState(real_apps=loader.unmigrated_apps)))


def _checking_keys_first(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """PostgreSQL will not alter a table while checks of its changed rows are still put off."""
    if connection.vendor == "postgresql" and CHANGES_A_TABLE.search(sql):
        connection.check_constraints()
    return execute(sql, *rest)


def _models_of(state: ProjectState) -> Models:
    state.clear_delayed_apps_cache()
    models = state.apps.get_models(include_auto_created=True)
    return {m._meta.label_lower: m for m in models if m._meta.managed and not m._meta.proxy}
