from pathlib import Path

import pytest
from django.core.management import CommandError

from designlab.errors import Refusal
from tests.guards.damage import check, corrupted, repacked

BACKUP = Path(__file__).parents[2] / "releases/0.1.0/backup.zip"


@pytest.mark.slow
def test_a_damaged_backup_is_restored_or_refused(new_site):
    def restore(data):
        site = new_site()
        path = site.folder.with_suffix(".zip")
        path.write_bytes(data)
        try:
            site.run("restore", path)
        except CommandError as error:
            raise Refusal(str(error)) from error

    check(restore, repacked(BACKUP.read_bytes()) | corrupted(BACKUP.read_bytes()), 40)
