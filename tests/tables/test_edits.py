import pytest

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.errors import Refusal
from designlab.playtests.patches.making import Target
from designlab.tables import edits, play
from designlab.tables.log import reading
from designlab.tables.next_table import play_again
from designlab.tables.play import Tap
from designlab.tables.replay import TableRecord
from games.engine import SetValue
from tests.factories import make_draft, make_version
from tests.tables.helpers import fresh, high_card_version, play_on, started

POWER = Target("list", "k1", "Power")
DECK = """players 2
row offer from Cards
each player has
  counter score
take turns
  ask for a card from offer
  add card's Points to score
"""
TEAMS = """players 4
teams Red, Blue
grid board 2 by 2
flag night
each team has
  counter score
each space has
  counter height
ask for points
"""


def power_of_first_card(table):
    with reading(table) as game:
        return game.rules.lists["Cards"][0].values["Power"]


def test_the_referee_obeys_a_patch_until_it_is_undone(game, version):
    table, _ = started(game, version)
    edits.patch_table(table, Tap(0), POWER, " 35 ", "Too weak")
    patch = table.playtest.patches.get()
    assert (str(patch), patch.reason, patch.is_obeyed) == ("Moth1x: Power 1 → 35", "Too weak", True)
    assert (power_of_first_card(table), fresh(table).playtest.is_patched) == (35, True)

    play.undo(table, Tap(0))
    assert (power_of_first_card(table), fresh(table).playtest.is_patched) == (1, False)
    play_on(table)
    assert not fresh(table).playtest.is_patched
    assert not table.playtest.patches.exists()


def test_a_patched_parameter_shortens_the_game(game, version):
    table, _ = started(game, version)
    edits.patch_table(table, Tap(0), Target(key="rounds"), "1")
    play_on(table, moves=2)
    assert table.finished_at
    assert fresh(table).playtest.is_patched


def test_a_parameter_patches_the_cells_that_show_it(game, monkeypatch):
    base = high_card_version(game, monkeypatch, power=lambda n: "{{might}}" if n == 1 else str(n))
    content = Content(
        card_lists=base.content.card_lists,
        parameters=(Parameter("might", "4"),),
        referee=base.content.referee,
    )
    table, _ = started(game, make_version(game, "2.0", content=content))
    edits.patch_table(table, Tap(0), Target(key="might"), "9")
    assert (power_of_first_card(table), table.playtest.patches.get().is_obeyed) == (9, True)


def test_the_sheet_takes_a_patch_of_a_card_that_it_does_not_read(game):
    cards = CardList("list", "Cards", ("Power",), (Card("k1", "Moose", 1, {"Power": "30"}),))
    version = make_version(game, "1.0", content=Content(card_lists=(cards,)))
    table, _ = started(game, None)
    table.playtest.version = version
    edits.patch_table(table, Tap(0), POWER, "35")
    edits.patch_table(table, Tap(0), POWER, "40")
    assert [(str(patch), patch.is_obeyed) for patch in table.playtest.patches.all()] == [
        ("Moose: Power 30 → 35", False),
        ("Moose: Power 35 → 40", False),
    ]


def test_typed_words_stay_out_of_the_log(game):
    table, _ = started(game)
    edits.patch_table(table, Tap(0), Target(), "Zoe deals", "Zoe asked")
    edits.override(table, Tap(0), SetValue("score.1", "7.5"), "Zoe miscounted")
    assert "Zoe" not in "".join(table.entries.values_list("document", flat=True))
    with reading(table) as played:
        lines = edits.worded(played.log(1), table.playtest.patches.all())
    assert [line.text for line in lines] == [
        "From now on… Zoe deals (Zoe asked)",
        "⟦1⟧’s Score is set to 7.5 by hand. (Zoe miscounted)",
    ]


def test_a_patch_sent_twice_counts_once(game, version):
    table, _ = started(game, version)
    for _ in range(2):
        edits.patch_table(table, Tap(0, "same"), POWER, "35")
    assert (table.playtest.patches.count(), table.length) == (1, 2)


def test_what_the_referee_refuses_can_be_left_to_the_players(game, version):
    table, _ = started(game, version)
    with pytest.raises(edits.CannotObey, match="Enter a number"):
        edits.patch_table(table, Tap(0), POWER, "a die roll")
    assert (table.playtest.patches.count(), fresh(table).length) == (0, 1)
    edits.patch_table(table, Tap(0), POWER, "a die roll", players_only=True)
    assert (power_of_first_card(table), table.playtest.patches.get().is_obeyed) == (1, False)


@pytest.mark.parametrize(
    ("target", "text", "complaint"),
    [
        (Target(), " ", "Type the new rule"),
        (POWER, "1", "what it is now"),
        (Target("list", "k1", "Quantity"), "-1", "whole number"),
        (Target("list", "k1", "Colour"), "red", "no column"),
        (Target("list", "gone", "Power"), "2", "no such card"),
        (Target(key="speed"), "2", "no such parameter"),
        (Target(), "x" * 20_001, "at most 20,000"),
    ],
)
def test_a_bad_patch_changes_nothing(game, version, target, text, complaint):
    table, _ = started(game, version)
    with pytest.raises(Refusal, match=complaint):
        edits.patch_table(table, Tap(0), target, text)
    assert (fresh(table).length, fresh(table).playtest.is_patched) == (1, False)


def test_a_designers_own_sheet_scores_a_card_by_its_patched_value(game):
    cards = tuple(Card(f"k{n}", f"Moth {n}", 1, {"Points": "1", "Art": ""}) for n in range(9))
    card_list = CardList("list", "Cards", ("Points", "Art"), cards)
    table, _ = started(game, make_draft(game, content=Content(card_lists=(card_list,), sheet=DECK)))
    with reading(table) as played:
        offer = played.offers(0)[0]
    name, pick = next(iter(offer.fields.items()))
    token = next(iter(pick.options))
    for column in ("Points", "Art"):
        edits.patch_table(table, Tap(0), Target("list", "k0", column), "35")
    play.move(table, Tap(0), offer.action(**{name: token}))
    play.end_early(table, Tap(0))

    assert [patch.is_obeyed for patch in table.playtest.patches.all()] == [True, False]
    record = TableRecord(table)
    assert record.history(record.counters()[0])[-1] == [35, 0]


def test_teams_share_one_chart_and_play_again_on_their_sheet(game):
    draft = make_draft(game, content=Content(sheet=TEAMS))
    table, _ = started(game, draft, names=("Ana", "Ben", "Cy", "Di"))
    play.end_early(table, Tap(0))
    record = TableRecord(table)
    [counter] = record.counters()
    assert counter.label == "Score"
    assert record.holders(counter) == ["Red", "Blue"]
    assert play_again(table).plugin_key == table.plugin_key
