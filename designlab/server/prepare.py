import hashlib
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import DatabaseError, connection

from designlab.errors import Refusal
from designlab.library.backup import schema
from designlab.library.backup.automatic import back_up_before_upgrading
from designlab.library.backup.manifest import kept_steps
from designlab.locks import one_at_a_time

# Parts of plotly's and django-htmx's packages that no page loads.
UNUSED_FILES = ["datasets", "templates", "widgetbundle.js", "htmax*", "*-4.js", "*-4.min.js"]

logger = logging.getLogger(__name__)


def prepare_database(*, upgrade: bool = True) -> None:
    """Without `upgrade`, only a database that has no tables yet is migrated."""
    with database_to_ourselves():
        steps = schema.applied_steps()
        if schema.unknown_steps(kept_steps(steps)):
            raise Refusal(
                "This database was upgraded by a later release of Designlab. Update Designlab, or "
                f"restore one of the backups in {settings.DATA_FOLDER / 'backups'}."
            )
        if not steps or (upgrade and back_up_if_behind()):
            try:
                with schema.all_or_nothing():
                    schema.migrate_to_this_release()
            except DatabaseError as error:
                raise _refusal("cannot be brought up to date, and is unchanged", error) from error


@contextmanager
def database_to_ourselves() -> Iterator[None]:
    """Several processes may start at once, and only the first is to do what a start needs."""
    with ExitStack() as stack:
        try:
            stack.enter_context(one_at_a_time("database"))
            connection.ensure_connection()
        except (DatabaseError, OSError) as error:
            raise _refusal("cannot be opened", error) from error
        yield


def back_up_if_behind() -> bool:
    if not (schema.is_behind() and schema.applied_steps()):
        return False
    try:
        path = back_up_before_upgrading()
    except Refusal as refusal:
        raise Refusal(f"The database is not upgraded without a backup. {refusal}") from refusal
    logger.warning("Upgrading the database. It was backed up to %s.", path)
    return True


def _refusal(what: str, error: Exception) -> Refusal:
    cause = str(error).strip().partition("\n")[0]
    return Refusal(f"The database {what}: {cause}")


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
