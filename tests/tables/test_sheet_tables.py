"""What a sheet's table needs of the site: seating without bots, erasing, and the log of a patch."""

import json
from textwrap import dedent

import pytest

from designlab.designs.content import Content, Parameter
from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.playtests.patches.making import Target
from designlab.tables import edits, play, seating, starting, swapping, typed_words
from designlab.tables.log import reading
from designlab.tables.play import Tap
from games.engine import TABLE, with_names
from tests.factories import make_version
from tests.tables.helpers import fresh, lobby, log_of, started

CLUES = """
    players 2 to 4
    note password
    ask for a clue, in words
    take turns
      choose
        "Whisper"
          set password to clue
        "Shout"
          say "{player} shouts {clue}!"
        "Go with the flow"
"""


def sheet_version(game, text, *parameters):
    return make_version(game, "1.0", content=Content(sheet=dedent(text), parameters=parameters))


def tap(table, verb, **values):
    with reading(table) as played:
        seat = played.awaited[0]
        offer = next(offer for offer in played.offers(seat) if offer.verb == verb)
    play.move(table, Tap(seat), offer.action(**values))


def test_short_typed_words_are_erased_wherever_later_moves_repeat_them(game):
    table, _ = started(game, sheet_version(game, CLUES))
    tap(table, "answer", clue="Zed")
    for verb in ("whisper", "shout", "shout"):
        tap(table, verb)
    play.undo(table, Tap(0), is_host=True)
    [typed] = typed_words.typed_in(Playtest.objects.all())
    typed_words.reword(typed, "[erased]")
    table = fresh(table)
    assert "Zed" not in json.dumps(list(table.entries.values_list("document")))
    tap(table, "shout")
    assert log_of(table)[-1] == "Ana shouts [erased]!"


def test_erasing_a_word_that_the_table_also_uses_spoils_nothing_else(game):
    table, _ = started(game, sheet_version(game, CLUES))
    tap(table, "answer", clue="flow")
    [typed] = typed_words.typed_in(Playtest.objects.all())
    typed_words.reword(typed, "[erased]")
    table = fresh(table)
    tap(table, "go_with_the_flow")
    assert log_of(table) == [
        "Ana chooses “[erased]” as the clue.",
        "Ana chooses “Go with the flow”.",
    ]


def test_a_sheet_that_needs_people_seats_no_bots_and_leaves_empty_seats_out(game):
    table, _ = lobby(game, sheet_version(game, CLUES), seats=4, bots=1)
    with pytest.raises(Refusal, match="needs people"):
        seating.seat_bot(table, seating.seats_at(table)[3])
    starting.begin(table)
    seats = seating.seats_at(fresh(table))
    assert [seat.is_bot for seat in seats] == [False, False]
    with pytest.raises(Refusal, match="needs people"):
        swapping.hand_to_bot(table, seats[0])


def test_the_log_tells_what_a_patch_led_to(game):
    text = 'players 2\nwhenever goal = 0\n  finish "Met", player wins\nask for n from 1 to 2'
    table, _ = started(game, sheet_version(game, text, Parameter("goal", "5")))
    edits.patch_table(table, Tap(0), Target("", "goal", ""), "0")
    with reading(table) as played:
        lines = edits.worded(played.log(TABLE), table.playtest.patches.all())
    assert [with_names(line.text) for line in lines] == [
        "From now on… goal: 5 → 0",
        "The game is over: Met. Seat 1 wins.",
    ]
    assert fresh(table).playtest.ending == "Met"
