"""The worker's thread for simulations. Prints have another, so they never wait for a game."""

import logging
import time

from django.db import Error, close_old_connections, connections

from designlab.simulations.turns import Bots

IDLE_SECONDS = 1
RETRY_SECONDS = 5

logger = logging.getLogger(__name__)


def keep_bots_playing() -> None:
    bots = Bots()
    while True:
        try:
            close_old_connections()
            if not bots.take_turn():
                time.sleep(IDLE_SECONDS)
        except Error as error:
            logger.warning("The bots have lost the database, and will try again: %s", error)
            connections.close_all()
            time.sleep(RETRY_SECONDS)
