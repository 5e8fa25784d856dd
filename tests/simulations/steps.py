from unittest.mock import patch

from django_tasks_db.models import DBTaskResult

from designlab.designs.models import Game
from designlab.library.copying import own_copy
from designlab.library.samples import load_samples, notebook_folders

FOLDERS = notebook_folders()


def sample(slug):
    """Loads only this one: all of them take seconds."""
    name = f"games/{slug.replace('-', '_')}/notebook"
    with patch("designlab.library.samples.notebook_folders", lambda: {name: FOLDERS[name]}):
        load_samples()
    return Game.objects.get(slug=slug)


def copy_of(slug, user):
    return own_copy(sample(slug), user)


def work(most=None):
    """Do what the worker would, in its order."""
    for queued in DBTaskResult.objects.ready()[:most]:
        queued.claim("test")
        queued.set_successful(queued.task.call(*queued.args_kwargs["args"]))
