"""A page that the Back button brings back, or that another device has left behind."""

import pytest
from django.urls import reverse

from designlab.journal.evidence import add_evidence
from designlab.journal.notes import edit_note, write_note
from designlab.journal.problems import name_attempt, open_problem
from tests.web.page_forms import open_form


@pytest.fixture
def note(game, owner):
    return write_note(game, owner, text="Too slow")


@pytest.mark.parametrize("second", ["Too slow", "Far too slow"])
def test_saving_again_from_the_same_page_replaces_its_own_change(as_owner, note, second):
    form = open_form(as_owner, reverse("edit_note", args=[note.pk]))
    form.send(text="Far too solw")
    assert form.send(text=second).status_code == 302
    note.refresh_from_db()
    assert note.text == second


def test_a_tick_can_be_taken_back_from_the_same_page(as_owner, game):
    form = open_form(as_owner, reverse("game_details", args=[game.slug]))
    for tick in ("on", None):
        form.send(is_reference=tick)
        game.refresh_from_db()
        assert game.is_reference == bool(tick)


def test_saving_again_from_the_same_page_still_respects_others(as_owner, owner, note):
    form = open_form(as_owner, reverse("edit_note", args=[note.pk]))
    form.send(text="Far too solw")
    edit_note(note, owner, text="Just right", tags="pace")
    assert "Saved meanwhile" in form.send(text="Far too slow").text


def test_a_note_or_problem_that_another_device_binned_says_so(as_owner, game, note):
    problem = open_problem(game, "Drags")
    for kind, item, args in [("note", note, []), ("problem", problem, [game.slug])]:
        edit = open_form(as_owner, reverse(f"edit_{kind}", args=[*args, item.pk]))
        item.move_to_bin()
        again = as_owner.post(reverse(f"bin_{kind}", args=[*args, item.pk]), follow=True)
        assert f"The {kind} is in the bin" in again.text
        refused = edit.send(text="New words").text
        assert f"That {kind} is in the bin" in refused
        assert "New words" in refused


def test_evidence_or_a_fix_that_another_device_removed_is_no_failure(as_owner, game, version, note):
    problem = open_problem(game, "Drags")
    for route, part in [
        ("remove_evidence", add_evidence(problem, note)),
        ("withdraw_attempt", name_attempt(problem, version, "Fewer rounds")),
    ]:
        address = reverse(route, args=[game.slug, problem.pk, part.pk])
        assert as_owner.post(address).url == as_owner.post(address).url
