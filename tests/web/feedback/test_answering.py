import re
from pathlib import Path
from uuid import uuid4

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from designlab import limits
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.feedback.questions import FORMS
from designlab.playtests.models import Answer


def stored():
    return {a.question: (a.text, a.value, a.origin) for a in Answer.objects.all()}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_light_with_nothing_preselected(client, playtest, shared, form):
    playtest.feedback_links.update(form=form)
    page = client.get(shared)
    assert all(question.wording in page.text for question in FORMS[form].questions)
    assert " checked" not in page.text
    files = [Path(finders.find(name)) for name in re.findall(r'"/static/([^"]+)"', page.text)]
    assert len(page.content) + sum(file.stat().st_size for file in files) < 100_000


def test_words_are_kept_exactly_and_values_know_their_origin(client, shared):
    words = "\n  <b>So</b> good 🎲 \n"
    client.post(shared, {"fun": words, "pick_fun": "5", "learn_time": "5-10 min", "favorite": ""})
    assert stored() == {"fun": (words, 5, "picked"), "learn_time": ("5-10 min", 7.5, "parsed")}


def test_the_thanks_page_corrects_a_parsed_value(client, shared):
    page = client.post(shared, {"learn_time": "10", "play_again": "Yep"}, follow=True)
    assert [field.value() for field in page.context["form"]] == [10, "yes"]
    client.post(page.request["PATH_INFO"], {"learn_time": "", "play_again": "yes"})
    assert stored() == {
        "learn_time": ("10", None, "edited"),
        "play_again": ("Yep", "yes", "parsed"),
    }


def test_a_seats_link_is_joined_and_edits_its_one_response(client, seated, playtest):
    assert "You played seat 2 of Lantern Moths 1.0 and won." in client.get(seated).text
    thanks = client.post(seated, {"pick_fun": "2", "favorite": "The end", "learn_time": "10"}).url
    client.post(thanks, {"learn_time": "12"})
    page = client.get(seated).text
    assert "The end" in page
    assert re.search(r'name="pick_fun" value="2"[^>]* checked', page)
    client.post(seated, {"pick_fun": "4", "learn_time": "10"})
    response = playtest.responses.get()
    assert (response.tester.name, response.version) == ("Ben", playtest.version)
    assert stored() == {"fun": ("", 4, "picked"), "learn_time": ("10", 12, "edited")}


def test_the_next_person_sees_nothing_of_the_last(client, shared, seated, playtest):
    seat = playtest.seats.last()
    thanks = client.post(shared, {"learn_time": "77 ghastly", "seat": seat.pk}).url
    assert playtest.responses.get().seat == seat
    for page in (client.get(shared), client.get(thanks, follow=True), client.get(seated)):
        assert "ghastly" not in page.text
        assert "no-store" in page["Cache-Control"]
    assert client.get(thanks).url == shared


def test_a_double_submit_counts_once(client, shared, playtest):
    sending = uuid4()
    for fun in "335":
        client.post(shared, {"pick_fun": fun, "sending": sending})
    assert playtest.responses.filter(tester=None, seat=None).count() == 2


def test_skipping_everything_stores_nothing(client, shared, playtest):
    assert "skipped every question" in client.post(shared, follow=True).text
    assert not playtest.responses.exists()


def test_limits_refuse_by_name_and_keep_the_text(client, shared, playtest, monkeypatch):
    essay = "x" * (limits.TEXT_CHARACTERS + 1)
    page = client.post(shared, {"favorite": essay}).text
    assert "at most 20,000 characters" in page
    assert essay in page
    monkeypatch.setattr(limits, "RESPONSES_PER_LINK_PER_HOUR", 1)
    client.post(shared, {"favorite": "First"})
    page = client.post(shared, {"favorite": "Second"}).text
    assert "at most 1 responses an hour" in page
    assert "Second" in page
    assert playtest.responses.count() == 1


def test_closing_covers_the_seats_and_can_be_undone(client, as_owner, playtest, shared):
    switch = reverse("change_feedback_link", args=[playtest.game.slug, feedback_link(playtest).pk])
    as_owner.post(switch, {"do": "close"})
    for link in (shared, feedback_link(playtest, playtest.seats.first()).get_absolute_url()):
        assert "Feedback is closed" in client.get(link).text
        assert "Too late" in client.post(link, {"favorite": "Too late"}).text
    assert not playtest.responses.exists()
    as_owner.post(switch, {"do": "open"})
    client.post(shared, {"favorite": "In time"})
    assert playtest.responses.exists()


def test_samples_take_no_answers(client, game, shared):
    game.is_sample = True
    game.save()
    assert "samples take no answers" in client.post(shared, {"pick_fun": "1"}).text
    assert not game.responses.exists()
