from typing import Any

from designlab.management.base import DataCommand
from designlab.server.worker import run_alone


class Command(DataCommand):
    help = "Run simulations, print jobs and automatic backups, apart from the site."

    def run(self, **options: Any) -> None:
        self.stdout.write("The worker is waiting for work (Ctrl-C stops it).")
        self.stdout.flush()
        run_alone()
