import pytest

from games.engine import TABLE, MoveCard, Refused, Replay, SetCard, SetParam, SetValue
from games.sheet import OWN_SHEET
from games.sheet.table import waiting_line
from tests.games.sheet.table.played import Played, cards, design_for

SHOP = """
    players 2
    pile supply from Goods where Cost > 0
    track road from Road
    each player has
      row stall from Goods where Cost = 0
      row used
      counter gold = 3
    each card has
      counter wear = 2
    play rounds until round = length
      one turn each
        ask for a card from stall where Cost < gold
        move card to used
        add card's wear to gold
        do card's Effect
    gather stall
    finish, highest gold wins
"""
GOODS = cards(
    ("Fig", 2, {"Cost": "0", "Effect": "ask for a tip from 1 to 2; add tip to gold"}),
    ("Nut", 0, {"Cost": "0", "Effect": ""}),
    ("Gem", 3, {"Cost": "5", "Effect": ""}),
)
DESIGN = design_for(SHOP, {"length": "9", "bonus": "50"}, Goods=GOODS, Road=cards(("Lane", 3)))


@pytest.fixture
def table():
    return Played(DESIGN, 2)


def test_a_patched_parameter_is_obeyed(table):
    table.game.edit(TABLE, SetParam("length", "1"))
    for answer in ("Fig", "1", "Fig", "2"):
        table.answer(answer)
    assert table.game.result.scores == [6, 7]


def test_a_patch_that_breaks_the_sheet_is_refused_with_the_line(table):
    with pytest.raises(Refused, match="Effect of “Fig” in Goods, line 2"):
        table.game.edit(TABLE, SetCard("Goods", "fig", {"Effect": "go again\nadd 1 to glod"}))
    with pytest.raises(Refused, match="Line 3"):
        table.game.edit(TABLE, SetCard("Goods", "gem", {"Cost": "dear"}))
    with pytest.raises(Refused, match="cannot add or remove Road"):
        table.game.edit(TABLE, SetCard("Road", "lane", quantity=4))
    assert table.game.edits == []


def test_an_effect_that_is_patched_while_it_waits_is_finished_as_it_began(table):
    table.answer("Fig")
    table.game.edit(TABLE, SetCard("Goods", "fig", {"Effect": "add bonus to gold"}))
    table.reopen()
    cell, line = waiting_line(table.game)
    assert (cell.card_name, cell.column, line) == ("Fig", "Effect", 1)
    table.answer("2")
    table.answer("Fig")
    assert table.counters("gold") == ["7", "55"]
    assert table.game.verify() is None


def test_new_copies_go_where_their_row_began_and_start_with_their_values(table):
    table.game.edit(TABLE, SetCard("Goods", "nut", quantity=1))
    table.game.edit(TABLE, SetCard("Goods", "gem", quantity=4))
    assert [table.names_in(f"stall.{seat}") for seat in (0, 1)] == [["Fig", "Fig", "Nut"]] * 2
    assert table.names_in("supply") == ["Gem"] * 4
    table.answer("Nut")
    assert table.counters("gold") == ["5", "3"]


def test_a_card_keeps_its_home_when_a_patch_changes_what_would_start_there(table):
    table.answer("Fig")
    table.answer("1")
    table.game.edit(TABLE, SetCard("Goods", "fig", {"Cost": "1"}))
    table.game.edit(TABLE, SetParam("length", "1"))
    table.tap("End round 1")
    assert (table.names_in("stall.0"), table.names_in("supply")) == (["Fig"] * 2, ["Gem"] * 3)


@pytest.mark.parametrize(
    "edits",
    [[SetValue("gold.0", "0")], [MoveCard("stall.0", "supply"), MoveCard("stall.0", "")]],
)
def test_after_an_override_a_move_without_an_answer_is_skipped(table, edits):
    for edit in edits:
        table.game.edit(TABLE, edit)
    assert (table.game.awaited, table.options()) == ((1,), ["Fig", "Fig"])
    table.game.undo(TABLE)
    assert table.game.awaited == (0,)


def test_an_undone_move_can_be_made_again_and_the_replay_has_every_step(table):
    table.answer("Fig")
    action = table.action(None, "2")
    table.game.submit(0, action)
    table.game.undo(0)
    assert table.counters("gold") == ["5", "3"]
    table.game.submit(0, action)
    table.game.end(0)
    replay = Replay(table.game.header, table.game.entries(), OWN_SHEET)
    assert [replay.screen(step, 0).status for step in replay.steps] == ["Round 1"] * 3 + [""]
