import hashlib

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from designlab.errors import Refusal

# Parts of plotly's and django-htmx's packages that no page loads.
UNUSED_FILES = ["datasets", "templates", "widgetbundle.js", "htmax*", "*-4.js", "*-4.min.js"]


def prepare_database() -> None:
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        cause = str(error).strip().splitlines()[0]
        raise Refusal(f"The database cannot be opened: {cause}") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


def prepare_static_files() -> None:
    """Compressing takes seconds, so it is done only when the files have changed."""
    stamp = settings.DATA_FOLDER / "static" / "fingerprint"
    fingerprint = _fingerprint_static_files()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    call_command(
        "collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=UNUSED_FILES
    )
    stamp.write_text(fingerprint)


def _fingerprint_static_files() -> str:
    files = sorted(
        (path, storage.size(path), storage.get_modified_time(path))
        for finder in get_finders()
        for path, storage in finder.list(UNUSED_FILES)
    )
    return hashlib.sha256(repr(files).encode()).hexdigest()
