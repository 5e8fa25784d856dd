"""What people do at a table. Seats count from 0 here, as in the engine."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from designlab import limits
from designlab.errors import Refusal
from designlab.tables import clock
from designlab.tables.bots import bot_seats, nudge
from designlab.tables.log import appending
from designlab.tables.models import Table
from games.engine import Action, Game, RefereeFault, Refused, Repeated

logger = logging.getLogger(__name__)


class Tap(NamedTuple):
    """Who asks, and from which page."""

    seat: int
    # The same for a double tap or a retry, which therefore counts once.
    key: str = ""
    # How many entries the page had shown, if known.
    seen: int | None = None


def move(table: Table, tap: Tap, action: Action, answers: Sequence[Any] = ()) -> None:
    """With real dice or cards, this may raise `ChanceNeeded`."""
    with playing(table) as game:
        missed = _missed(game, tap)
        _submit(table, game, tap, action, answers)
        if table.is_shared and any(e.get("input", {}).get("verb") == action.verb for e in missed):
            raise Refusal("Someone else has just done that. Check the table, then try again.")


def move_for_bot(table: Table, tap: Tap, answers: Sequence[Any] = ()) -> None:
    """With real dice or cards a bot chooses its move, but a person rolls and draws for it."""
    with playing(table) as game:
        chosen = game.bot_move(dict.fromkeys(bot_seats(table), "default"))
        if not chosen or _missed(game, tap):
            raise Repeated("That bot has moved already.")
        _submit(table, game, tap._replace(seat=chosen[0]), chosen[1], answers)


def undo(table: Table, tap: Tap, *, is_host: bool = False) -> None:
    """Takes back the last person's move and the bots' moves since. Players undo only their own."""
    with playing(table) as game:
        bots, was_over, missed = bot_seats(table), bool(game.result), _missed(game, tap)
        first = game.undo(tap.seat, bots=bots, key=tap.key)["input"]["from"]
        if any(entry.get("seat") not in bots for entry in missed):
            raise Refusal("Someone else has just acted. Check the table, then try again.")
        if was_over and not is_host:
            raise Refusal("Only the host can undo the end of the game.")
        if not (is_host or table.is_shared or game.entries(first)[0].get("seat") == tap.seat):
            raise Refusal("Someone has moved since you did. Ask them or the host to undo.")


def end_early(table: Table, tap: Tap, winners: Sequence[Any] = (), reason: str = "") -> None:
    if len(reason) > limits.TEXT_CHARACTERS:
        raise Refusal(f"A reason has at most {limits.TEXT_CHARACTERS:,} characters.")
    with playing(table) as game:
        game.end(tap.seat, winners, key=tap.key)
        table.end_reason = reason.strip()


def _submit(table: Table, game: Game, tap: Tap, action: Action, answers: Sequence[Any]) -> None:
    """The first move ends the teaching, so that nobody has to remember the clock."""
    now = clock.clock_of(table)
    game.submit(tap.seat, action, key=tap.key, answers=answers, seconds=now.seconds)
    # Asked after the move, so that the retry of one that was stored is not refused.
    if now.is_paused:
        raise Refusal("The table is paused. Tap Carry on first.")
    if now.is_teaching:
        clock.begin_stretch(table, clock.PLAYING)


@contextmanager
def playing(table: Table) -> Iterator[Game]:
    try:
        with appending(table) as game:
            yield game
    except Repeated:
        table.refresh_from_db()
    except Refused as refused:
        raise Refusal(str(refused)) from refused
    except RefereeFault as fault:
        logger.exception("The referee of %s has failed.", table)
        raise Refusal(f"{fault} Nothing has changed. You can undo, or end the game.") from fault
    nudge(table)


def _missed(game: Game, tap: Tap) -> list[dict[str, Any]]:
    """What has been done since the page was drawn."""
    return [] if tap.seen is None else game.entries(tap.seen)
