import pytest
from django.core.management import CommandError

from designlab.errors import Refusal
from tests.guards.damage import check, corrupted, repacked


@pytest.mark.slow
def test_a_damaged_backup_is_restored_or_refused(archive, new_site):
    def restore(data):
        site = new_site()
        path = site.folder.with_suffix(".zip")
        path.write_bytes(data)
        try:
            site.run("restore", path)
        except CommandError as error:
            raise Refusal(str(error)) from error

    check(restore, repacked(archive.read_bytes()) | corrupted(archive.read_bytes()), 40)
