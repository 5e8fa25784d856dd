"""What `serve` does about backups as it starts and as it stops."""

from collections.abc import Callable
from contextlib import suppress

from django.db import Error, connections

from designlab.errors import Refusal
from designlab.library.backup import folders
from designlab.library.backup.automatic import back_up_changes


def where_backups_go() -> str:
    return folders.trouble() or f"Backups go to {folders.folders()[0]}."


def back_up_before_stopping(say: Callable[[str], None]) -> None:
    try:
        path = back_up_changes(at_once=True)
        news = f"Backed up to {path}." if path else ""
    except (Refusal, Error, OSError) as error:
        news = f"The latest changes were not backed up. {error}"
    finally:
        connections.close_all()
    if news:
        # The terminal may have closed.
        with suppress(OSError):
            say(news)
