import datetime

import pytest
from msgspec.structs import replace

from designlab.designs.lookup import find_version
from designlab.designs.rules.sections import with_rules
from designlab.designs.team import set_visibility
from designlab.designs.versions.drafts import draft_from, edit_draft, working_draft
from designlab.designs.versions.history import playing_alike, versions_of
from designlab.designs.versions.labels import suggest_label
from designlab.designs.versions.main_line import make_latest
from designlab.designs.versions.publishing import correct_version, publish, reopen, state_intent
from designlab.designs.versions.timeline import tree_rows
from designlab.errors import Refusal
from designlab.playtests.log.recording import create_playtest
from tests.factories import make_draft, make_version


def labels(versions):
    return [version.label for version in versions]


def correct(version, **changes):
    kept = {name: getattr(version, name) for name in ("label", "date", "parent", "change_note")}
    correct_version(version, **kept | changes)


@pytest.mark.parametrize("label", ["3.10", "dex-drop", "v 2 (Café)", "版本二", "a?b#c%", "x" * 40])
def test_a_label_is_kept_as_typed_and_opens_its_page(as_owner, game, label):
    version = make_version(game, label)
    assert as_owner.get(version.get_absolute_url()).context["version"].label == label


@pytest.mark.parametrize(
    ("label", "cause"),
    [("", "letter or a digit"), ("..", "letter or a digit"), ("1/2", "slash"), ("x" * 41, "40")],
)
def test_a_bad_label_is_refused_with_its_cause(game, label, cause):
    with pytest.raises(Refusal, match=cause):
        make_version(game, label)


def test_labels_are_unique_whatever_the_case_but_are_not_numbers(game):
    make_version(game, "Été 3.1")
    make_version(game, "Été 3.10")
    with pytest.raises(Refusal, match=r"already has a version Été 3\.1\."):
        make_version(game, "éTÉ 3.1")


@pytest.mark.parametrize(
    ("parent", "suggested"),
    [("1.0", "1.1"), ("3.9", "3.10"), ("v09", "v10"), ("dex-drop", "dex-drop-2")],
)
def test_the_suggested_label_follows_the_parents(game, parent, suggested):
    assert suggest_label(draft_from(make_version(game, parent))) == suggested


def test_the_suggested_label_skips_those_in_use(game, version):
    make_version(game, "1.1")
    assert suggest_label(draft_from(version)) == "1.2"


def test_published_content_cannot_be_edited_even_from_a_stale_tab(game):
    draft = make_draft(game, rules="One")
    publish(find_version(game, "draft"), "1.0")
    with pytest.raises(Refusal, match="published"):
        edit_draft(draft, lambda content: with_rules(content, "Two"))
    assert find_version(game, "1.0").content.rules == "One"


def test_edits_to_different_parts_of_a_draft_both_last(game, version):
    one_tab, other_tab = working_draft(game), working_draft(game)
    assert other_tab.content.rules == version.content.rules
    edit_draft(one_tab, lambda content: with_rules(content, "New"))
    content = edit_draft(other_tab, lambda content: replace(content, parameters=()))
    assert (content.rules, content.parameters) == ("New", ())


def test_playing_a_draft_publishes_it_with_a_label_and_a_note(game, version):
    draft = draft_from(version)
    edit_draft(draft, lambda content: with_rules(content, content.rules.replace("10", "12")))
    create_playtest(game, draft)
    assert (draft.label, draft.is_draft) == ("1.1", False)
    assert "12" in draft.change_note


def test_an_untouched_version_reopens_and_keeps_its_label(version):
    reopen(version)
    assert (version.is_draft, suggest_label(version)) == (True, "1.0")


@pytest.mark.parametrize(
    ("use", "reason"),
    [
        (lambda version: create_playtest(version.game, version).move_to_bin(), "played"),
        (lambda version: [set_visibility(version.game, v) for v in ("link", "private")], "shared"),
        (draft_from, "built on"),
    ],
)
def test_a_version_that_was_used_cannot_be_reopened(version, use, reason):
    use(version)
    with pytest.raises(Refusal, match=reason):
        reopen(version)


def test_an_old_address_survives_a_corrected_label_and_a_new_title(as_owner, game, version):
    address = version.get_absolute_url()
    correct(version, label="0.9")
    as_owner.post(f"/games/{game.slug}/details/", {"title": "Other", "status": "idea"})
    page = as_owner.get(address)
    assert (page.context["version"].label, page.context["game"].title) == ("0.9", "Other")


def test_a_current_label_wins_over_a_former_one(game, version):
    correct(version, label="0.9")
    assert make_version(game, "1.0") == find_version(game, "1.0")


def test_a_version_cannot_become_its_own_ancestor(game, version):
    make_version(game, "2.0")
    with pytest.raises(Refusal, match="does not come before"):
        correct(version, parent=make_version(game, "3.0"))


def test_versions_are_ordered_by_tree_and_then_by_date(game, version):
    late = make_version(game, "late", parent=version)
    early = make_version(game, "early", parent=version)
    make_version(game, "late-2", parent=late)
    correct(early, date=datetime.date(2001, 1, 1))
    assert labels(versions_of(game)) == ["1.0", "early", "late", "late-2"]


def test_the_line_to_the_latest_version_keeps_its_lane(game, version):
    make_version(game, "side", parent=version)
    make_latest(make_version(game, "3.0", parent=make_version(game, "2.0", parent=version)))
    make_draft(game, parent=version)
    rows = tree_rows(versions_of(game, drafts=True))
    assert [(row.version.label, row.lane, row.passing) for row in rows] == [
        ("1.0", 0, []),
        ("side", 1, [0, 2]),
        ("2.0", 0, [2]),
        ("3.0", 0, [2]),
        ("", 2, []),
    ]


def test_wording_only_versions_play_alike_with_their_parent(game, version):
    for label, wording_only in [("1.1", True), ("1.2", True), ("2.0", False)]:
        state_intent(make_version(game, label), wording_only=wording_only, target_measure="")
    versions = versions_of(game)
    assert labels(playing_alike(versions[1], versions)) == ["1.0", "1.1", "1.2"]
    assert labels(playing_alike(versions[3], versions)) == ["2.0"]


def test_the_target_measure_is_fixed_once_the_version_is_played(game, version):
    state_intent(version, wording_only=False, target_measure="fun")
    create_playtest(game, version)
    with pytest.raises(Refusal, match="has been played"):
        state_intent(version, wording_only=False, target_measure="length")
