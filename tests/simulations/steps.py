from itertools import islice
from unittest.mock import patch

from django_tasks_db.models import DBTaskResult

from designlab.designs.models import Game
from designlab.library.copying import own_copy
from designlab.library.samples import load_samples, notebook_folders
from designlab.simulations.turns import TURN_SECONDS, BotTurns

FOLDERS = notebook_folders()


def sample(slug):
    """Loads only this one: all of them take seconds."""
    name = f"games/samples/{slug.replace('-', '_')}/notebook"
    with patch("designlab.library.samples.notebook_folders", lambda: {name: FOLDERS[name]}):
        load_samples()
    return Game.objects.get(slug=slug)


def copy_of(slug, user):
    return own_copy(sample(slug), user)


class OneChunkATurn(BotTurns):
    """Its clock stands still during a chunk, and a turn's time is up after one."""

    def __init__(self):
        self.now = 0
        super().__init__(lambda: self.now)

    def _play_chunk(self, *arguments):
        super()._play_chunk(*arguments)
        self.now += TURN_SECONDS


def work(most=None):
    """Do what the worker would: its tasks, and up to `most` turns of the bots."""
    for queued in DBTaskResult.objects.ready():
        queued.claim("test")
        queued.set_successful(queued.task.call(*queued.args_kwargs["args"]))
    for _ in islice(iter(OneChunkATurn().take_turn, False), most):
        pass
