"""Opening a table's lobby, and beginning its game."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import design_of, table_options
from designlab.errors import Refusal
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import IN_PLAY, record_table_result
from designlab.playtests.models import Playtest
from designlab.tables import clock, seating
from designlab.tables.bots import nudge
from designlab.tables.changes import bring_up_to_date, changing
from designlab.tables.log import begin_log, until_stored
from designlab.tables.models import Table
from games import engine

CODE_DIGITS = 6


def open_table(
    game: Game,
    version: Version | None,
    plugin: engine.Plugin,
    *,
    mode: str,
    seats: int,
    bots: int = 0,
    options: Mapping[str, str] | None = None,
) -> Table:
    """Creates the playtest. The last `bots` seats are bots; `options` replace the usual picks."""
    return store_lobby(tried_table(game, version, plugin, mode, seats, options or {}), seats, bots)


def tried_table(
    game: Game,
    version: Version | None,
    plugin: engine.Plugin,
    mode: str,
    seats: int,
    options: Mapping[str, str],
) -> Table:
    """Unsaved, after a trial deal, so that nobody joins a table that cannot start.

    The referee may be slow, so call this outside any transaction.
    """
    content = version.content if version else Content()
    usual = {option.name: option.value for option in table_options(content)}
    playtest = Playtest(game=game, version=version, mode=mode, options={**usual, **options})
    trial = Table(playtest=playtest, plugin_key=plugin.key)
    with suppress(engine.ChanceNeeded):
        _deal(trial, seats, ())
    return trial


@transaction.atomic
def store_lobby(trial: Table, seats: int, bots: int = 0) -> Table:
    playtest = create_playtest(
        trial.playtest.game,
        trial.playtest.version,
        [""] * seats,
        source=Playtest.Source.TABLE,
        date=timezone.localdate(),
        mode=trial.playtest.mode,
        options=trial.playtest.options,
    )
    record_table_result(playtest, IN_PLAY)
    table = Table.objects.create(playtest=playtest, plugin_key=trial.plugin_key, code=unused_code())
    if bots and seating.takes_bots(table):
        playtest.seats.filter(number__gt=seats - bots).update(is_bot=True)
    return table


@until_stored
def begin(table: Table, answers: Sequence[Any] = (), *, teach: bool = False) -> None:
    """With real dice or cards, this may raise `ChanceNeeded`."""
    bring_up_to_date(table)
    if table.started_at:
        return
    game = _deal(table, len(seating.seats_that_play(table)), answers)
    with changing(table, table.revision):
        seating.settle_empty_seats(table)
        begin_log(table, game)
        if teach:
            clock.begin_stretch(table, clock.TEACHING, table.started_at)
    nudge(table)


def cancel(table: Table) -> None:
    with seating.arranging(table):
        table.playtest.move_to_bin()


def _deal(table: Table, players: int, answers: Sequence[Any]) -> engine.Game:
    playtest = table.playtest
    content = playtest.version.content if playtest.version else Content()
    design = design_of(content, playtest.options)
    picked = {name: v for name, v in playtest.options.items() if v != design.params.get(name)}
    try:
        return engine.Game.start(
            seating.plugin_at(table),
            playtest.mode,
            design,
            players,
            options=picked,
            answers=answers,
        )
    except (engine.Unplayable, engine.RefereeFault) as error:
        raise Refusal(str(error)) from error


def unused_code() -> str:
    """Digits can be said in any language and typed on a keypad. A crowded site gets more."""
    tries = count()
    while True:
        lowest = 10 ** (CODE_DIGITS - 1 + next(tries) // 3)
        code = str(lowest + secrets.randbelow(9 * lowest))
        if not Table.objects.filter(code=code).exists():
            return code
