"""What happens to this release's data once a later one has more migrations."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import override_settings

from designlab import journal, limits
from designlab.errors import Refusal
from designlab.server.prepare import prepare_database

SHOUT = """
    migrations.RenameField("problem", "title", "headline"),
    migrations.RunSQL("UPDATE journal_problem SET headline = UPPER(headline)"),
    migrations.AddField("problem", "votes", models.IntegerField(default=7)),
"""
BREAK = SHOUT + 'migrations.RunSQL("SELECT nothing FROM nowhere"),'
KINDS = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]


@contextmanager
def later_release(tmp_path, operations):
    package = tmp_path / "later_migrations"
    package.mkdir()
    real = str(Path(journal.__file__).with_name("migrations"))
    (package / "__init__.py").write_text(f"__path__.append({real!r})")
    (package / "9999_later.py").write_text(
        "from django.db import migrations, models\n"
        "class Migration(migrations.Migration):\n"
        f"    dependencies = {MigrationLoader(None).graph.leaf_nodes('journal')}\n"
        f"    operations = [{operations}]\n"
    )
    with (
        pytest.MonkeyPatch.context() as patch,
        override_settings(MIGRATION_MODULES={"journal": package.name}),
    ):
        patch.syspath_prepend(tmp_path)
        try:
            yield
        finally:
            for name in [name for name in sys.modules if name.startswith(package.name)]:
                del sys.modules[name]


def is_upgraded(site):
    with site.entered(), connection.cursor() as cursor:
        cursor.execute("SELECT headline, votes FROM journal_problem")
        return ("SLOW", 7) in cursor.fetchall()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_later_release_restores_this_ones_backup(archive, new_site, tmp_path, kind):
    site = new_site(kind)
    with later_release(tmp_path, SHOUT):
        site.run("restore", archive)
    assert is_upgraded(site)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
@pytest.mark.parametrize("start", [prepare_database, lambda: call_command("migrate", verbosity=0)])
def test_an_upgrade_is_backed_up_first_and_can_be_gone_back_on(
    full_site, new_site, tmp_path, kind, start
):
    site = full_site(kind)
    before = site.rows() | {"printshop.printjob": []}
    with later_release(tmp_path, SHOUT), site.entered():
        start()
    assert is_upgraded(site)
    with site.entered(), pytest.raises(Refusal, match="upgraded by a later release"):
        prepare_database()
    [backup] = (site.folder / "backups").iterdir()
    earlier = new_site(kind)
    earlier.run("restore", backup)
    assert earlier.rows() == before


@pytest.mark.parametrize("kind", KINDS)
def test_an_upgrade_that_fails_changes_nothing(full_site, tmp_path, kind):
    site = full_site(kind)
    before, folder = site.rows(), site.folder / "backups"
    folder.mkdir()
    for day in range(1, 9):
        (folder / f"upgrade-2020-01-0{day}-120000.zip").touch()
    with later_release(tmp_path, BREAK), site.entered(), pytest.raises(Refusal, match="unchanged"):
        prepare_database()
    assert site.rows() == before
    sizes = [path.stat().st_size for path in sorted(folder.iterdir())]
    assert (len(sizes), sizes[-1] > 0) == (limits.UPGRADE_BACKUPS, True)


def test_nothing_is_upgraded_without_a_backup(full_site, tmp_path):
    site = full_site()
    before = site.rows()
    (site.folder / "backups").write_text("A file is in the way.")
    with later_release(tmp_path, SHOUT), site.entered(), pytest.raises(Refusal, match="without a"):
        prepare_database()
    assert site.rows() == before
