from django.urls import reverse

from designlab.journal.notes import write_note
from designlab.journal.problems import name_attempt, open_problem
from tests.factories import make_version
from tests.web.page_forms import form_in, open_form


def two_tabs(client, name, *arguments):
    return [open_form(client, reverse(name, args=arguments)) for _ in range(2)]


def test_a_note_keeps_the_changes_from_both_tabs(game, owner, as_owner):
    note = write_note(game, owner, text="Too slow")
    first, second = two_tabs(as_owner, "edit_note", note.pk)
    first.send(text="Far too slow")
    second.send(tags="pace")
    note.refresh_from_db()
    assert (note.text, note.tags) == ("Far too slow", "pace")


def test_a_clash_in_a_note_shows_both_before_either_is_lost(game, owner, as_owner):
    note = write_note(game, owner, text="Too slow")
    first, second = two_tabs(as_owner, "edit_note", note.pk)
    first.send(text="Far too slow")
    answer = second.send(text="A little slow")
    note.refresh_from_db()
    assert note.text == "Far too slow"
    assert answer.context["form"].clashes == (("Note", "A little slow", "Far too slow"),)
    form_in(as_owner, answer).send()
    note.refresh_from_db()
    assert note.text == "A little slow"


def test_a_problem_and_its_verdict_keep_the_changes_from_both_tabs(game, version, as_owner):
    problem = open_problem(game, "Slow")
    first, second = two_tabs(as_owner, "edit_problem", game.slug, problem.pk)
    first.send(title="Slow start", version=version.pk)
    second.send(text="Nobody acts in round 1.")
    problem.refresh_from_db()
    assert (problem.title, problem.version) == ("Slow start", version)
    assert problem.text == "Nobody acts in round 1."

    attempt = name_attempt(problem, version)
    first, second = two_tabs(as_owner, "verdict", game.slug, problem.pk, attempt.pk)
    first.send(verdict="fixed")
    second.send(result="Quicker now.")
    attempt.refresh_from_db()
    assert (attempt.verdict, attempt.result) == ("fixed", "Quicker now.")


def test_a_note_and_a_problem_stay_with_a_version_in_the_bin(game, version, owner, as_owner):
    binned = make_version(game, "2.0")
    note = write_note(game, owner, text="Too slow", version=binned)
    problem = open_problem(game, "Slow", version=binned)
    binned.move_to_bin()
    open_form(as_owner, reverse("edit_note", args=[note.pk])).send(text="Changed")
    open_form(as_owner, reverse("edit_problem", args=[game.slug, problem.pk])).send(text="Changed")
    for each in (note, problem):
        each.refresh_from_db()
        assert (each.text, each.version_id) == ("Changed", binned.pk)


def test_words_typed_into_a_note_that_was_binned_meanwhile_are_shown_back(game, owner, as_owner):
    note = write_note(game, owner, text="Too slow", title="Old title")
    form = open_form(as_owner, reverse("edit_note", args=[note.pk]))
    note.move_to_bin()
    answer = form.send(text="Far <b>too</b> slow")
    assert answer.status_code == 409
    assert "Far &lt;b&gt;too&lt;/b&gt; slow" in answer.text
    assert "Old title" not in answer.text
