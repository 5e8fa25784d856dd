from django_tasks_db.models import DBTaskResult

from designlab.designs.models import Game
from designlab.library.copying import own_copy
from designlab.library.samples import load_samples


def copy_of(slug, user):
    load_samples()
    return own_copy(Game.objects.get(slug=slug), user)


def work(most=None):
    """Do what the worker would, in its order."""
    for queued in DBTaskResult.objects.ready()[:most]:
        queued.claim("test")
        queued.set_successful(queued.task.call(*queued.args_kwargs["args"]))
