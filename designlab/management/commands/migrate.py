from typing import Any

from django.core.management.commands import migrate

from designlab.server.prepare import back_up_if_behind, database_to_ourselves


class Command(migrate.Command):
    """Django's own, which a host may well run by habit. It too backs up first."""

    def handle(self, *args: Any, **options: Any) -> None:
        with database_to_ourselves():
            if not (options["plan"] or options["check_unapplied"]):
                back_up_if_behind()
            super().handle(*args, **options)
