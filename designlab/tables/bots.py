"""Bots at live tables. A few threads in each web process move them, one move at a time."""

import logging
import time
from collections.abc import Collection
from threading import Condition, Thread
from typing import NamedTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections
from django.utils import timezone

from designlab.designs.binning import outside_bin
from designlab.tables.changes import Overtaken
from designlab.tables.log import appending, reading
from designlab.tables.models import Table
from designlab.tables.room import room_of
from designlab.tables.thinking import bots_move, get_ready
from games.engine import TABLE, Action, ChanceNeeded, Game

# The share of the usual pause that a bot takes when there is nothing new to read, or when every
# person has been knocked out and is waiting for the end.
HURRY = 0.3
RETRY_SECONDS = 3
# More than one, so that a bot that thinks for long does not stop those of other tables.
THREADS = 3

# When each table is next to be looked at, by its id.
_due: dict[int, float] = {}
_attended: set[int] = set()
_due_changed = Condition()
logger = logging.getLogger(__name__)


class _Thought(NamedTuple):
    # The log's length, the bots' seats and when the game began.
    about: tuple[object, ...]
    move: tuple[int, Action] | None


# By the table's id, until its pause is over.
_thoughts: dict[int, _Thought] = {}


class _NoMove(Exception):
    """Leaves the table untouched."""


def bot_seats(table: Table) -> list[int]:
    return room_of(table).bots(table)


def nudge(table: Table) -> None:
    """Let the table's bots move, if they have anything to do. Repeating it does not hurry them."""
    if table.started_at and not table.finished_at and bot_seats(table):
        _look_again(table.pk, 0)


def take_turn(table: Table) -> float | None:
    """Make one bot's move if it is due. Gives the seconds until the next try, or None to rest."""
    bots = bot_seats(table)
    if not bots or not room_of(table).clock(table).is_running:
        return None
    with reading(table) as game:
        if not any(game.offers(seat, to_bot=True) for seat in bots):
            get_ready(game)
            return None
        as_it_stood = game.copy()
    # Bots think during their pause, with no lock held, so that thinking does not show in timing.
    thought, about = _thoughts.get(table.pk), (len(as_it_stood), bots, table.started_at)
    if not thought or thought.about != about:
        thought = _thoughts[table.pk] = _Thought(about, bots_move(as_it_stood, bots))
    if wait := _pause_left(table, as_it_stood, bots):
        return wait
    _thoughts.pop(table.pk, None)
    try:
        with appending(table) as game:
            # Someone may have moved, taken a seat back or paused meanwhile.
            clock = room_of(table).clock(table)
            if not clock.is_running or about != (len(game), bot_seats(table), table.started_at):
                raise Overtaken
            if not thought.move:
                raise _NoMove
            game.submit(*thought.move, seconds=clock.seconds, by_bot=True)
    except _NoMove:
        return None
    except Overtaken:
        pass
    except ChanceNeeded:
        return None  # A person rolls or draws for it: see `play.move_for_bot`.
    return 0


def start_bots() -> None:
    for _ in range(THREADS):
        Thread(target=_run, name="table bots", daemon=True).start()


def _pause_left(table: Table, game: Game, bots: Collection[int]) -> float:
    """It depends on public facts alone, or a bot's timing would give its cards away."""
    is_news = any(line.entry == len(game) - 1 for line in game.log(TABLE, last=1))
    people_are_out = bool(set(game.view(TABLE).out) - set(bots)) and all(
        seat in bots for seat in game.view(TABLE).still_in
    )
    pause: float = settings.BOT_SECONDS * (1 if is_news and not people_are_out else HURRY)
    waited = (timezone.now() - table.moved_at).total_seconds() if table.moved_at else pause
    return pause - waited if 0 <= waited < pause else 0


def _look_again(table_id: int, seconds: float) -> None:
    with _due_changed:
        when = time.monotonic() + seconds
        _due[table_id] = min(when, _due.get(table_id, when))
        _due_changed.notify()


def _next_due() -> int:
    with _due_changed:
        while True:
            waiting = _due_changed.wait_for(lambda: _due.keys() - _attended)
            table_id = min(waiting, key=_due.__getitem__)
            wait = _due[table_id] - time.monotonic()
            if wait <= 0:
                del _due[table_id]
                _attended.add(table_id)
                _due_changed.notify()
                return table_id
            _due_changed.wait(wait)


def _run() -> None:
    while True:
        _attend(table_id := _next_due())
        with _due_changed:
            _attended.remove(table_id)


def _attend(table_id: int) -> None:
    tables = Table.objects.filter(outside_bin(Table)).select_related("playtest")
    try:
        close_old_connections()
        table = tables.filter(pk=table_id).first()
        if table and (wait := take_turn(table)) is not None:
            _look_again(table_id, wait)
    except (OperationalError, InterfaceError) as error:
        logger.warning("The bots of table %s are waiting for the database: %s", table_id, error)
        _look_again(table_id, RETRY_SECONDS)
    except Exception:  # One table's trouble must not stop the bots of every other.
        logger.exception("The bots of table %s have failed.", table_id)
