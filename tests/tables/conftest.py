import pytest

from tests.tables.helpers import high_card_version


@pytest.fixture
def version(game, monkeypatch):
    return high_card_version(game, monkeypatch)
