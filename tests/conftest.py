import datetime
import io
import json

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from designlab.designs.games import create_game
from tests.factories import client_of, make_user, make_version


@pytest.fixture
def owner(db):
    return make_user("owner")


@pytest.fixture
def game(owner):
    return create_game(owner, "Lantern Moths")


@pytest.fixture
def version(game):
    return make_version(
        game,
        "1.0",
        rules="# Set-up\n\nDeal 5 cards each.\n\n# Winning\n\nThe first to 10 points wins.\n",
        cards={"Lantern": 3, "Moth": 2},
        parameters={"hand_size": "5"},
    )


@pytest.fixture
def as_owner(owner):
    return client_of(owner)


@pytest.fixture
def run_json(db):
    """Run a command with `--json`, and give the object that it printed."""

    def run(*arguments):
        output = io.StringIO()
        call_command(*map(str, arguments), "--json", stdout=output)
        return json.loads(output.getvalue())

    return run


@pytest.fixture
def same_queries(db):
    """Check that pages need as many queries after `grow()` as before it."""

    def count(client, address):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        return len(queries)

    def check(client, addresses, grow):
        before = {address: count(client, address) for address in addresses}
        grow()
        assert {address: count(client, address) for address in addresses} == before

    return check


def pytest_addoption(parser):
    parser.addoption("--days-ahead", type=int, default=0, help="run with the clock this far on")


def pytest_configure(config):
    if days := config.getoption("days_ahead"):
        journey = time_machine.travel(datetime.timedelta(days=days))
        journey.start()
        config.add_cleanup(journey.stop)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        uses_database = {"db", "transactional_db"} & set(item.fixturenames)
        if uses_database or item.get_closest_marker("django_db"):
            item.add_marker("database")
