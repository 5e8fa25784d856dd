import pytest
from msgspec.structs import replace

from designlab.designs.diff import diff_content
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions.drafts import edit_draft
from designlab.designs.versions.history import latest_version, versions_of
from designlab.designs.versions.item_history import differences, history_of
from designlab.designs.versions.past_versions import (
    add_past_version,
    finish_filling_in,
    start_filling_in,
)
from designlab.designs.versions.publishing import changes_in
from designlab.designs.versions.putting_back import take_from
from designlab.errors import Refusal
from tests.factories import make_content, make_draft, make_version

LATER = {
    "rules": "# Set-up\n\nDeal 6 cards each.\n\n# Trading\n\nSwap with a neighbour.\n",
    "cards": {"Lantern": 4, "Bat": 1},
    "parameters": {"hand_size": "6", "rounds": "3"},
}


def test_a_past_version_goes_between_two_others(game, version):
    second = make_version(game, "2.0", **LATER)
    past = add_past_version(game, "1.5", child=second)
    assert [each.label for each in versions_of(game)] == ["1.0", "1.5", "2.0"]
    assert past.date is None
    assert changes_in(second) == diff_content(version.content, second.content)


def test_a_past_branch_does_not_become_the_latest_version(game, version):
    make_version(game, "2.0")
    add_past_version(game, "old idea", parent=version)
    assert latest_version(game).label == "2.0"


def test_an_empty_part_is_filled_in_once_and_shares_its_neighbours_keys(game, version):
    past = add_past_version(game, "0.9", child=version)
    draft = start_filling_in(past)
    edit_draft(draft, lambda _: make_content("# Set-up\n\nDeal 4.", cards={"Moth": 1}))
    filled = finish_filling_in(draft).content
    assert filled.section_keys == version.content.section_keys[:1]
    assert filled.card_lists[0].cards[0].key == version.content.card_lists[0].cards[1].key

    past.refresh_from_db()
    again = start_filling_in(past)
    edit_draft(again, lambda content: with_rules(content, "Other rules"))
    with pytest.raises(Refusal, match="already has its rules"):
        finish_filling_in(again)


def test_a_history_lists_only_the_versions_that_touched_the_item(game, version):
    make_version(game, "1.1", content=replace(version.content, parameters=()))
    second = make_version(game, "2.0", "Bigger hands.", **LATER)
    add_past_version(game, "1.5", child=second)
    set_up, winning = version.content.section_keys
    moth = version.content.card_lists[0].cards[1].key

    def told(kind, key):
        return [(s.version.label, s.event) for s in history_of(kind, key, versions_of(game))]

    assert told("section", set_up) == [("1.0", "Added"), ("2.0", "Changed")]
    assert told("section", winning) == [("1.0", "Added"), ("2.0", "Removed")]
    assert told("card", moth) == [("1.0", "Added"), ("2.0", "Removed")]
    assert told("parameter", "rounds") == [("2.0", "Added")]


def test_each_difference_can_be_taken_alone_until_none_is_left(game, version):
    draft = make_draft(game, **LATER)

    def remaining():
        return list(differences(diff_content(draft.content, version.content)))

    assert len(remaining()) == 8
    for count in reversed(range(8)):
        piece = remaining()[0]
        take_from(version, draft, piece.kind, piece.key)
        assert len(remaining()) == count
    assert draft.content.rules == version.content.rules
    assert draft.content.section_keys == version.content.section_keys


def test_taking_what_the_draft_already_has_is_no_failure(game, version):
    draft = make_draft(game, content=version.content)
    take_from(version, draft, "section", version.content.section_keys[0])
    assert draft.content == version.content
