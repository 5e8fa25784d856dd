import itertools
import shutil
from contextlib import ExitStack

import pytest

from designlab.server.prepare import prepare_database
from tests.library.full_site import fill_site
from tests.library.sites import Site, new_database


@pytest.fixture(scope="session")
def original(tmp_path_factory, django_db_blocker):
    """A full site on SQLite, which no test changes."""
    site = Site(tmp_path_factory.mktemp("original"))
    with django_db_blocker.unblock(), site.entered():
        prepare_database()
        fill_site()
    return site


@pytest.fixture(scope="session")
def archive(original, tmp_path_factory, django_db_blocker):
    path = tmp_path_factory.mktemp("archive") / "site.zip"
    with django_db_blocker.unblock():
        original.run("backup", path)
    return path


@pytest.fixture(autouse=True)
def any_database(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture
def new_site(tmp_path):
    numbers = itertools.count()
    with ExitStack() as stack:

        def make(kind="sqlite"):
            url = stack.enter_context(new_database(kind))
            return Site(tmp_path / f"site-{next(numbers)}", url)

        yield make


@pytest.fixture
def full_site(original, archive, new_site):
    """Makes a copy of the original, to change."""

    def make(kind="sqlite"):
        site = new_site(kind)
        if kind == "sqlite":
            shutil.copytree(original.folder, site.folder, dirs_exist_ok=True)
            # Or an erasure in the copy would be noted in the archive that every test shares.
            (site.folder / "backups-by-hand.txt").unlink()
        else:
            site.run("restore", archive)
        return site

    return make
