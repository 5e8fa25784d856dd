from importlib import import_module

import pytest
from django.apps import apps
from msgspec.structs import replace

from designlab.designs.diff import summarise
from designlab.designs.versions.drafts import draft_from, edit_draft
from designlab.designs.versions.history import versions_of
from designlab.designs.versions.item_history import history_of
from designlab.designs.versions.never_entered import diff_versions
from designlab.designs.versions.past_versions import (
    add_past_version,
    finish_filling_in,
    start_filling_in,
)
from designlab.designs.versions.publishing import publish, suggest_change_note
from tests.factories import make_draft, make_version
from tests.web.diffs.test_diff_page import marks, page


@pytest.fixture
def lost(game, version):
    label = add_past_version(game, "1.5", parent=version)
    rules = version.content.rules.replace("10", "12")
    make_version(game, "2.0", parent=label, content=replace(version.content, rules=rules))
    return label


def fill(version, **parts):
    draft = start_filling_in(version)
    edit_draft(draft, lambda content: replace(content, **parts))
    return finish_filling_in(draft)


@pytest.mark.parametrize(("a", "b"), [("1.0", "1.5"), ("1.5", "2.0")])
def test_nothing_is_added_or_removed_next_to_a_label(as_owner, run_json, game, lost, a, b):
    shown = page(as_owner, game, a=a, b=b)
    assert "The content of 1.5 was never entered." in shown.text
    assert marks(shown, "ins") == marks(shown, "del") == []
    assert ("See what changed from 1.0 to 2.0" in shown.text) == (a == "1.5")
    data = run_json("diff_versions", game.slug, a, b)
    assert data["not_entered"] == [{"version": "1.5", "parts": ["rules", "cards", "parameters"]}]
    assert data["rules"] == data["parameters"] == data["cards"]["lists"] == []


def test_two_labels_are_not_called_the_same(as_owner, game, lost):
    add_past_version(game, "1.6", parent=lost)
    text = page(as_owner, game, a="1.5", b="1.6").text
    assert "No changes" not in text
    assert "are the same" not in text


def test_only_the_parts_that_both_have_entered_are_compared(version, lost):
    filled = fill(lost, rules=version.content.rules.replace("10", "11"))
    assert summarise(diff_versions(version, filled)) == (
        "1 section changed; the cards and parameters of 1.5 were never entered"
    )
    assert suggest_change_note(draft_from(filled)) == ""


def test_what_is_deleted_from_a_draft_is_removed(version):
    draft = draft_from(version)
    edit_draft(draft, lambda content: replace(content, card_lists=(), parameters=()))
    diff = diff_versions(version, publish(draft, "2.0"))
    assert summarise(diff) == "2 cards removed; 1 parameter changed"


def test_the_first_cards_are_entered_rather_than_added(game):
    make_version(game, "1.0", rules="Play.")
    draft = make_draft(game, rules="Play.", cards={"Moth": 2}, parameters={"hand": "5"})
    assert suggest_change_note(draft) == "New parameters: hand (5).\nEntered the cards."
    key = draft.content.card_lists[0].cards[0].key
    steps = history_of("card", key, versions_of(game, drafts=True))
    assert [step.event for step in steps] == ["First entered"]


def test_a_label_has_no_removals_to_take(as_owner, version, lost):
    address = f"{draft_from(version).get_absolute_url()}take/?source=1.5"
    assert "Take this" not in as_owner.get(address).text


def test_past_versions_that_were_stored_unmarked_are_found(game, version, lost):
    fill(lost, rules="Old rules.")
    add_past_version(game, "0.9", child=version, date=version.date)
    game.versions.update(is_past=False)
    migration = import_module("designlab.designs.migrations.0005_mark_past_versions")
    migration.mark_past_versions(apps, None)
    assert {each.label for each in game.versions.filter(is_past=True)} == {"0.9", "1.5"}


def test_putting_back_is_offered_only_for_what_is_not_there(as_owner, game, version):
    rules = version.content.rules
    make_version(game, "2.0", content=replace(version.content, rules=rules.replace("10", "12")))
    make_draft(game, content=version.content)
    shown = as_owner.get(f"/games/{game.slug}/history/section/{version.content.section_keys[1]}/")
    assert shown.text.count("Put this back") == 1
    assert 'name="source" value="2.0"' in shown.text
