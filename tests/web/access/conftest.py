import pytest
from django.db import transaction

from tests.web.access.world import World


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db):
    built_world.game.refresh_from_db()
    return built_world
