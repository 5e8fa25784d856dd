"""The worker's thread for simulations. Prints have another, so they never wait for a game."""

import logging
import time

from django.db import Error, close_old_connections, connections
from django_tasks_db.models import DBTaskResult

from designlab.simulations.turns import BotTurns

IDLE_SECONDS = 1
RETRY_SECONDS = 5
GIVE_WAY_SECONDS = 8

logger = logging.getLogger(__name__)


def keep_bots_playing(name: str) -> None:
    bots = BotTurns()
    while True:
        try:
            close_old_connections()
            give_way_to_prints(name)
            if not bots.take_turn():
                time.sleep(IDLE_SECONDS)
        except Error as error:
            logger.warning("The bots have lost the database, and will try again: %s", error)
            connections.close_all()
            time.sleep(RETRY_SECONDS)


def give_way_to_prints(name: str) -> None:
    """Threads share a core, and someone is standing by the printer. Bots slow down, but go on."""
    for _ in range(GIVE_WAY_SECONDS):
        claims = DBTaskResult.objects.running().values_list("worker_ids", flat=True)
        if not any(workers[-1:] == [name] for workers in claims):
            return
        time.sleep(1)
