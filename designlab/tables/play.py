"""What people do at a table. Seats count from 0 here, as in the engine."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from designlab import limits
from designlab.errors import Refusal
from designlab.tables import pad
from designlab.tables.bots import nudge
from designlab.tables.log import Write, appending, until_stored
from designlab.tables.models import Table
from designlab.tables.next_table import next_table
from designlab.tables.room import room_of
from designlab.tables.thinking import bots_move
from games.engine import TABLE, Action, Game, RefereeFault, Refused, Repeated, listed, who

logger = logging.getLogger(__name__)


class Tap(NamedTuple):
    """Who asks, and from which page."""

    seat: int
    # The same for a double tap or a retry, which therefore counts once.
    key: str = ""
    # How many entries the page had shown, if known.
    seen: int | None = None


@until_stored
def move(
    table: Table,
    tap: Tap,
    action: Action,
    answers: Sequence[Any] = (),
    *,
    typed: Action | None = None,
) -> None:
    """With real dice or cards, this may raise `ChanceNeeded`.

    `typed` is a form that was filled in but not sent when this move ended the game. It goes first.
    """
    with playing(table) as game:
        missed = _missed(game, tap)
        if typed and _ends_with(table, game, tap, typed, answers):
            return
        _submit_all(table, game, tap, action, () if typed else answers)
        if table.is_shared and any(e.get("input", {}).get("verb") == action.verb for e in missed):
            raise Refusal("Someone else has just done that. Check the table, then try again.")


@until_stored
def move_for_bot(table: Table, tap: Tap, answers: Sequence[Any] = ()) -> None:
    """With real dice or cards a bot chooses its move, but a person rolls and draws for it."""
    with playing(table) as game:
        chosen = bots_move(game, room_of(table).bots(table))
        if not chosen or _missed(game, tap):
            raise Repeated("That bot has moved already.")
        _submit(table, game, tap._replace(seat=chosen[0]), chosen[1], answers, by_bot=True)


@until_stored
def undo(table: Table, tap: Tap, *, is_host: bool = False) -> None:
    """Takes back the last person's move and the bots' moves since. Players undo only their own."""
    with playing(table) as game:
        game.refuse_repeat(tap.key)
        bots = room_of(table).bots(table)
        _refuse_if_overtaken(tap, _missed(game, tap), bots)
        if game.result and not is_host:
            raise Refusal("Only the host can undo the end of the game.")
        if next_table(table):
            raise Refusal(
                "The players have gone on to the next table, so this game stays over. "
                "Correct its result on the playtest’s page."
            )
        first = game.next_to_undo(bots)
        if first is not None and not is_host:
            _refuse_others_work(table, tap, game.entries(first)[0])
        patch = first and table.playtest.patches.filter(entry=first).first()
        game.undo(tap.seat, bots=bots, key=tap.key, quote=str(patch) if patch else "")


def _refuse_if_overtaken(tap: Tap, missed: list[dict[str, Any]], bots: list[int]) -> None:
    """An undo is meant for what its page showed, and not for whatever is last by now."""
    for entry in missed:
        if entry["kind"] == "undo":
            if entry.get("seat", TABLE) == tap.seat:
                raise Repeated("That has been taken back already.")
            raise Refusal("Someone else has just taken that back.")
        if entry["kind"] != "move" or not (entry.get("by_bot") or entry.get("seat") in bots):
            raise Refusal("Someone else has just acted. Check the table, then try again.")


def _refuse_others_work(table: Table, tap: Tap, entry: dict[str, Any]) -> None:
    if entry.get("seat") == tap.seat:
        return
    if entry["kind"] != "move":
        raise Refusal("The host has changed something since the last move. Ask them to undo.")
    if not table.is_shared:
        raise Refusal("Someone has moved since you did. Ask them or the host to undo.")


@until_stored
def end_early(
    table: Table,
    tap: Tap,
    winners: Sequence[Any] = (),
    reason: str = "",
    *,
    typed: Action | None = None,
    answers: Sequence[Any] = (),
) -> None:
    """`typed` and `answers` are as for `move`."""
    if len(reason) > limits.TEXT_CHARACTERS:
        raise Refusal(f"A reason has at most {limits.TEXT_CHARACTERS:,} characters.")

    def note_reason() -> None:
        table.end_reason = reason.strip()

    with playing(table, [note_reason]) as game:
        if not (typed and _ends_with(table, game, tap, typed, answers)):
            game.end(tap.seat, winners, key=tap.key)


def _ends_with(table: Table, game: Game, tap: Tap, typed: Action, answers: Sequence[Any]) -> bool:
    """Sends what was typed, and tells whether that alone has ended the game."""
    game.refuse_repeat(tap.key)
    waiting = _columns(game, tap) if typed.verb == pad.VERB else {}
    try:
        _submit_all(table, game, tap._replace(key=tap.key and f"{tap.key} typed"), typed, answers)
        if missing := [waiting[column] for column in _columns(game, tap) if column in waiting]:
            raise Refused(f"Type the numbers of {listed(map(who, missing))} too.")
    except Repeated:
        raise
    except Refused as refused:
        raise Refusal(f"What is typed cannot be counted, so nothing changed. {refused}") from None
    return bool(game.result)


def _submit_all(table: Table, game: Game, tap: Tap, form: Action, answers: Sequence[Any]) -> None:
    """A scorepad's grid is a move for each player. If one is refused, none is stored."""
    if form.verb != pad.VERB:
        _submit(table, game, tap, form, answers)
        return
    game.refuse_repeat(tap.key)
    actions, seats = pad.actions_in(form), _columns(game, tap)
    if not actions:
        raise Refused("Type at least one player’s numbers.")
    for place, action in enumerate(actions):
        if (seat := seats.get((action.verb, action.window))) is None:
            raise Refused("Someone else has just entered some of these. Check, then try again.")
        key = f"{tap.key} {place}" if tap.key and place else tap.key
        try:
            _submit(table, game, tap._replace(key=key), action, answers)
        except Refused as refused:
            raise Refused(f"{who(seat)} · {refused}") from None


def _columns(game: Game, tap: Tap) -> dict[tuple[str, str], int]:
    """The players whose numbers are still to come, by their offers' verbs and windows."""
    return {
        (offer.verb, offer.window): offer.for_seat
        for offer in game.offers(tap.seat)
        if offer.for_seat is not None and not offer.optional
    }


def _submit(
    table: Table,
    game: Game,
    tap: Tap,
    action: Action,
    answers: Sequence[Any],
    *,
    by_bot: bool = False,
) -> None:
    now = room_of(table).clock(table)
    game.submit(tap.seat, action, key=tap.key, answers=answers, seconds=now.seconds, by_bot=by_bot)
    # Asked after the move, so that the retry of one that was stored is not refused.
    if now.is_paused:
        raise Refusal("The table is paused. Tap Carry on first.")


@contextmanager
def playing(table: Table, writes: Sequence[Write] = ()) -> Iterator[Game]:
    """`appending`, for what a person does. Use it in a function that is tried `until_stored`."""
    try:
        with appending(table, writes) as game:
            yield game
    except Repeated:
        pass
    except Refused as refused:
        raise Refusal(str(refused)) from refused
    except RefereeFault as fault:
        logger.exception("The referee of %s has failed.", table)
        raise Refusal(f"{fault} Nothing has changed. You can undo, or end the game.") from fault
    nudge(table)


def _missed(game: Game, tap: Tap) -> list[dict[str, Any]]:
    """What has been done since the page was drawn."""
    return [] if tap.seen is None else game.entries(tap.seen)
