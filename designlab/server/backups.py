"""What `serve` does about backups as it starts and as it stops."""

from collections.abc import Callable

from django.db import Error, connections

from designlab.errors import Refusal
from designlab.library.backup import folders
from designlab.library.backup.automatic import back_up_changes


def where_backups_go() -> str:
    return folders.trouble() or f"Backups go to {folders.folders()[0]}."


def back_up_before_stopping(say: Callable[[str], None]) -> None:
    try:
        if path := back_up_changes(at_once=True):
            say(f"Backed up to {path}.")
    except (Refusal, Error, OSError) as error:
        say(f"The latest changes were not backed up. {error}")
    finally:
        connections.close_all()
