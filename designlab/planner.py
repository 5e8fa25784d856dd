"""Keeping PostgreSQL's query planner informed of bulk loads."""

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model


def recount_on_commit(*models: type[Model]) -> None:
    """With no model named, every table is recounted.

    A vacuum during a load cannot see its rows, and records the tables as empty. Until they are
    counted again, a join over them is planned as nested scans and can run for minutes.
    """
    if connection.vendor != "postgresql":
        return
    loaded = models or apps.get_models(include_auto_created=True)
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in loaded)

    def recount() -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {tables}")

    # Robust, because the rows are saved by then, and their import must not be reported as failed.
    transaction.on_commit(recount, robust=True)
