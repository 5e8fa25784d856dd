"""Whole sites, each with a folder and a database of its own, that a test can step into."""

import io
import json
import os
import secrets
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from designlab.databases import database
from designlab.tables import room


class Site:
    def __init__(self, folder, url=""):
        self.folder, self.url = Path(folder), url
        self.folder.mkdir(parents=True, exist_ok=True)

    def connect(self):
        return ConnectionHandler({"default": database(self.folder, self.url)})["default"]

    @contextmanager
    def entered(self):
        """Models, commands and pages then use this site."""
        usual, connections["default"] = connections["default"], self.connect()
        _forget_what_is_cached()
        try:
            with override_settings(DATA_FOLDER=self.folder, MEDIA_ROOT=self.folder / "media"):
                yield self
        finally:
            connections["default"].close()
            connections["default"] = usual
            _forget_what_is_cached()

    def run(self, *arguments):
        output = io.StringIO()
        with self.entered():
            call_command(*map(str, arguments), "--json", stdout=output)
        return json.loads(output.getvalue())

    def rows(self):
        """Of Designlab's models and the queue of tasks, read without the backup's writer."""
        with self.entered():
            return {
                model._meta.label_lower: [
                    {k: bytes(v) if isinstance(v, memoryview) else v for k, v in row.items()}
                    for row in model._base_manager.order_by("pk").values()
                ]
                for model in apps.get_models(include_auto_created=True)
                if model._meta.app_label in {*own_apps(), "django_tasks_database"}
            }

    def media(self):
        paths = (self.folder / "media").rglob("*.*")
        return {path.name: path.read_bytes() for path in paths}


def own_apps():
    return {app.label for app in apps.get_app_configs() if app.name.startswith("designlab.")}


@contextmanager
def new_database(kind):
    """Gives its `DATABASE_URL`. PostgreSQL is the one that `.ci/with-postgres` starts."""
    if kind == "sqlite":
        yield ""
        return
    if not (url := os.environ.get("DATABASE_URL")):
        pytest.skip("This needs PostgreSQL: run it under .ci/with-postgres.")
    import psycopg

    name = f"site_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    yield f"{url.rpartition('/')[0]}/{name}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _forget_what_is_cached():
    ContentType.objects.clear_cache()
    room._rooms.clear()
