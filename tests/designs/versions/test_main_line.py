from importlib import import_module

import pytest
from django.apps import apps

from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.rules.sections import with_rules
from designlab.designs.team import set_visibility
from designlab.designs.versions.drafts import (
    draft_from,
    edit_draft,
    new_draft,
    next_draft,
    working_draft,
)
from designlab.designs.versions.history import latest_version, main_line_of, versions_of
from designlab.designs.versions.main_line import make_latest, settle_history
from designlab.designs.versions.past_versions import (
    add_past_version,
    finish_filling_in,
    start_filling_in,
)
from designlab.designs.versions.publishing import publish, reopen
from designlab.errors import Refusal
from designlab.library.bin import bin_version, restore
from designlab.library.format import read_game, write_game
from designlab.playtests.log.progress import progress_of
from tests.designs.versions.test_versions import correct, labels
from tests.factories import make_version


def follow(parent, label):
    return make_version(parent.game, label, parent=parent, rules=f"Rules of {label}")


def latest(game):
    return latest_version(game).label


def migrate(game):
    import_module("designlab.designs.migrations.0003_mark_main_lines").mark_main_lines(apps, None)


@pytest.fixture
def second(version):
    return follow(version, "2.0")


@pytest.fixture
def branch(version, second):
    return follow(version, "solo")


def test_a_branch_is_not_the_latest_for_readers_home_or_the_next_draft(client, game, branch):
    follow(follow(branch, "solo-2"), "solo-3")
    set_visibility(game, "public")
    assert "Rules of 2.0" in client.get(f"/games/{game.slug}/rules/").text
    assert progress_of(Game.objects.all())[0].latest.label == "2.0"
    assert working_draft(game).parent.label == "2.0"
    draft_from(branch)
    assert next_draft(game).parent.label == "2.0"


def test_one_tap_moves_the_main_line_and_it_carries_on_from_there(as_owner, game, second, branch):
    address = f"{branch.get_absolute_url()}make-latest/"
    assert address in as_owner.get(branch.get_absolute_url()).text
    as_owner.post(address)
    follow(branch, "solo-2")
    follow(second, "2.1")
    assert labels(main_line_of(versions_of(game))) == ["1.0", "solo", "solo-2"]


def test_the_main_line_can_go_back_from_a_dead_end(game, version, second):
    make_latest(version)
    follow(second, "2.1")
    assert latest(game) == "1.0"
    follow(version, "3.0")
    assert latest(game) == "3.0"


def test_a_draft_cannot_be_made_the_latest(version):
    with pytest.raises(Refusal, match="Publish it first"):
        make_latest(draft_from(version))


def test_a_label_alone_is_not_the_latest_until_it_is_filled_in(game, second):
    add_past_version(game, "lost")
    third = add_past_version(game, "3.0", parent=second)
    assert latest(game) == "2.0"
    draft = start_filling_in(third)
    edit_draft(draft, lambda content: with_rules(content, "Found"))
    finish_filling_in(draft)
    assert latest(game) == "3.0"


def test_the_main_line_passes_through_a_label_and_never_falls_back_on_it(game, second):
    fourth = follow(add_past_version(game, "3.0", parent=second), "4.0")
    assert latest(game) == "4.0"
    bin_version(fourth)
    assert latest(game) == "2.0"


def test_a_game_of_labels_alone_has_a_latest_until_one_has_content(game):
    first_draft = new_draft(game, None, with_rules(Content(), "Rules"))
    second = add_past_version(game, "b", parent=add_past_version(game, "a"))
    add_past_version(game, "between", child=second)
    add_past_version(game, "unplaced")
    assert latest(game) == "b"
    publish(first_draft, "1.0")
    assert latest(game) == "1.0"


def test_binning_the_latest_hands_back_to_its_parent_until_it_is_restored(game, second, branch):
    bin_version(second)
    assert latest(game) == "1.0"
    restore(second)
    assert latest(game) == "2.0"


def test_a_restored_version_is_a_branch_if_the_line_has_moved_on(game, version, second):
    bin_version(second)
    follow(version, "3.0")
    restore(second)
    assert latest(game) == "3.0"


def test_a_reopened_version_goes_back_to_where_it_was(game, second, branch):
    reopen(branch)
    publish(branch, "solo")
    reopen(second)
    assert latest(game) == "1.0"
    publish(second, "2.0")
    assert latest(game) == "2.0"


def test_the_latest_takes_the_line_with_it_to_another_parent(game, second, branch):
    third = follow(second, "3.0")
    correct(third, parent=branch)
    assert labels(main_line_of(versions_of(game))) == ["1.0", "solo", "3.0"]
    bin_version(third)
    assert latest(game) == "solo"


def test_a_branch_that_is_based_on_the_latest_carries_the_line_on(game, second, branch):
    follow(branch, "solo-2")
    correct(branch, parent=second)
    assert latest(game) == "solo-2"


def test_the_main_line_travels_with_the_game(owner, game, branch):
    make_latest(branch)
    assert latest(read_game(write_game(game), owner)) == "solo"


@pytest.mark.parametrize("settle", [migrate, settle_history])
def test_an_unmarked_game_gets_its_longest_line_or_else_the_first(game, second, branch, settle):
    def settled():
        game.versions.update(is_main=False)
        settle(game)
        return latest(game)

    add_past_version(game, "label", parent=branch)
    assert settled() == "2.0"
    follow(branch, "solo-2")
    assert settled() == "solo-2"


@pytest.mark.parametrize("settle", [migrate, settle_history])
def test_a_stored_version_that_follows_a_draft_stops_showing_it(client, game, second, settle):
    reopened = game.versions.get(label="1.0")
    Version.objects.filter(pk=reopened.pk).update(is_draft=True)
    edit_draft(reopened, lambda content: with_rules(content, "Secret plan"))
    set_visibility(game, "public")
    settle(game)
    page = client.get(second.get_absolute_url())
    assert (page.status_code, "Secret" in page.text) == (200, False)


def test_a_version_cannot_be_reopened_under_one_that_is_in_the_bin(version, second):
    bin_version(second)
    with pytest.raises(Refusal, match=r"2\.0, which is in the bin, is built on 1\.0"):
        reopen(version)


def test_a_restored_draft_cannot_be_published_on_top_of_a_draft(version):
    draft = draft_from(version)
    bin_version(draft)
    reopen(version)
    restore(draft)
    with pytest.raises(Refusal, match="Publish that one first"):
        publish(draft, "2.0")


def test_a_version_restored_into_a_shared_game_cannot_be_reopened(game, second):
    bin_version(second)
    set_visibility(game, "public")
    restore(second)
    with pytest.raises(Refusal, match="shared"):
        reopen(second)
