import pytest

from designlab.designs.cards.editing import CellEdit, edit_cells, remove_cards
from designlab.designs.cards.fields import stamp
from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.rules.markdown import render_markdown
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions.drafts import draft_from
from designlab.errors import Refusal
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.patches.making import Target, note_patch, remove_patch
from designlab.playtests.patches.patch_drafts import draft_patches
from tests.factories import make_version

MOOSE = Target("list", "moose", "Points")


@pytest.fixture
def playtest(game):
    cards = (Card("moose", "Moose", 1, {"Points": "30"}), Card("duck", "Duck", 2, {"Points": "5"}))
    content = Content(
        card_lists=(CardList("list", "Animals", ("Points",), cards),),
        parameters=(Parameter("target", "100", "Points to win", ("50", "100")),),
    )
    content = with_rules(content, "# Hunt\n\n## Play\n\nPass a card.\n")
    return create_playtest(game, make_version(game, "1.0", content=content))


def take_all(playtest):
    return draft_patches(playtest, [patch.pk for patch in playtest.patches.all()])


def test_patches_become_a_draft_with_its_note_and_repeating_that_changes_nothing(playtest):
    note_patch(playtest, MOOSE, "40")
    note_patch(playtest, MOOSE, "35", "Nobody went for it")
    note_patch(playtest, Target("list", "duck", "Quantity"), "0")
    note_patch(playtest, Target(key="target"), "80")
    note_patch(playtest, Target(), "The dealer\npasses last")
    note_patch(playtest, Target(), "Aces are high!")
    take_all(playtest)
    draft, notices = take_all(playtest)

    assert (draft.parent, draft.is_draft, notices) == (playtest.version, True, [])
    assert draft.content.card_lists[0].cards == (Card("moose", "Moose", 1, {"Points": "35"}),)
    assert draft.content.parameters == (
        Parameter("target", "80", "Points to win", ("50", "100", "80")),
    )
    assert draft.content.rules.endswith(
        "Pass a card.\n\n## Rules added in play\n\n- The dealer passes last\n- Aces are high!\n"
    )
    assert draft.content.section_keys[:2] == playtest.version.content.section_keys
    assert draft.change_note.splitlines() == [
        "Moose: Points 30 → 35. Nobody went for it.",
        "Duck is out of the game.",
        "Points to win: 100 → 80.",
        "New rule: The dealer passes last.",
        "New rule: Aces are high!",
    ]


def test_only_the_chosen_patches_are_taken(playtest):
    note_patch(playtest, MOOSE, "35")
    note_patch(playtest, Target(), "No ducks")
    draft, _ = draft_patches(playtest, [playtest.patches.first().pk])
    assert draft.content.rules == playtest.version.content.rules
    assert [patch.taken_into for patch in playtest.patches.all()] == [draft, None]
    with pytest.raises(Refusal, match="Tick at least one"):
        draft_patches(playtest, [])


def test_a_waiting_draft_keeps_its_edits_and_clashes_are_named(playtest):
    waiting = draft_from(playtest.version)
    cards = edit_cells(waiting, "list", [CellEdit("moose", "Points", "30", "32")])
    remove_cards(waiting, "list", ["duck"], stamp(cards))
    note_patch(playtest, MOOSE, "35")
    note_patch(playtest, Target("list", "duck", "Points"), "6")
    draft, notices = take_all(playtest)
    assert draft == waiting
    assert "Removed cards: Duck." in draft.change_note
    assert notices == [
        "“Moose: Points 30 → 35” replaced “32”, which the draft had.",
        "The draft no longer has what “Duck: Points 5 → 6” changes, so it is left out.",
    ]


@pytest.mark.parametrize("words", ["2*3*4 is _the_ [most](x)", "# of cards: 3", "1. Draw", "<b>a"])
def test_a_rule_in_words_reads_in_the_rules_as_it_was_typed(game, words):
    playtest = create_playtest(game)
    note_patch(playtest, Target(), words)
    html = render_markdown(take_all(playtest).draft.content.rules)
    assert f"<li>{words.replace('<', '&lt;').replace('>', '&gt;')}</li>" in html


def test_a_patch_noted_by_hand_counts_once_and_can_be_removed(playtest):
    for _ in range(2):
        note_patch(playtest, MOOSE, "35", key="same")
    assert playtest.is_patched
    remove_patch(playtest.patches.get())
    playtest.refresh_from_db()
    assert not playtest.is_patched
