import pytest

from tests.tables.conftest import version  # noqa: F401
from tests.web.tables.live import Site


@pytest.fixture
def site(transactional_db, monkeypatch):
    site = Site(monkeypatch)
    yield site
    site.close()
