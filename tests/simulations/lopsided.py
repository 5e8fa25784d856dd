"""A tiny game whose first seat has a head start, and a worker that takes short turns at it."""

from functools import cache
from unittest.mock import patch

import msgspec

from designlab.designs.content import Content, Parameter
from designlab.simulations.balance_turns import BalanceTurns
from designlab.simulations.models import BalanceRun

SHEET = """\
players 2 to 3
each player has
  counter score
for each player
  add head_start to score if Seat = 1
all at once
  choose
    "Dig"
      roll a d6 as pips
      add pips to score
    "Sift"
      roll a d4 as pips
      add pips + 1 to score
finish "Dusk", highest score wins
"""
_finished = {}


@cache
def lopsided(head_start=4):
    return Content(sheet=SHEET, parameters=(Parameter("head_start", str(head_start)),))


def play_until(run, is_enough, worker=None):
    worker = worker or BalanceTurns(0.05)
    while run.is_playing and not is_enough(run):
        worker.play(run.pk)
        run.refresh_from_db()
    assert not run.error
    return run


def as_if_played(run, is_enough=lambda run: False):
    """Really played the first time that it is asked for, and copied after that."""
    key = (run.fingerprint, run.players, run.knob, run.aim, is_enough)
    if key not in _finished:
        run.refresh_from_db()
        with patch("designlab.simulations.balance_turns.token_hex", lambda _: "seed"):
            play_until(run, is_enough)
        _finished[key] = {name: getattr(run, name) for name in ("evidence", "progress", "state")}
    BalanceRun.objects.filter(pk=run.pk).update(**_finished[key])
    run.refresh_from_db()
    return run


def with_head_start(value):
    return lambda content: msgspec.structs.replace(content, parameters=lopsided(value).parameters)
