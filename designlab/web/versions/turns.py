from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest

from designlab.designs.models import Game
from designlab.designs.versions.drafts import lock_history


@contextmanager
def in_turn(request: HttpRequest, game: Game) -> Iterator[None]:
    """For a post, nobody else changes the game between reading it in here and writing to it."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        lock_history(game)
        yield
