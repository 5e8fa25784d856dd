import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from designlab.journal.models import Note
from tests.factories import PASSWORD
from tests.web.page_forms import form_in, open_form


def browser(origin="http://testserver"):
    return Client(enforce_csrf_checks=True, headers={"Accept": "text/html", "Origin": origin})


def sign_in(client, address="/sign-in/"):
    return open_form(client, address).send(username="owner", password=PASSWORD)


@pytest.fixture
def client(owner):
    client = browser()
    sign_in(client)
    return client


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_note_sent_after_the_sign_in_ended_is_saved_with_its_file(client, game, in_a_game):
    jot = open_form(
        client, reverse("journal", args=[game.slug]) if in_a_game else "/", "Jot a note"
    )
    client.session.flush()
    turned_away = jot.send(text="Too slow\r\nat two", uploads=SimpleUploadedFile("a.txt", b"one"))
    waiting = client.get(sign_in(client, turned_away.url).url)
    assert "Too slow<br>at two" in waiting.text
    again = form_in(client, waiting)
    assert again.send().url == again.send().url
    note = Note.objects.get()
    assert (note.text, note.game) == ("Too slow\nat two", game if in_a_game else None)
    assert note.attachments.get().name == "a.txt"
    assert "Nothing is waiting" in client.get(reverse("send_again")).text


def test_a_page_from_before_signing_in_again_can_still_be_saved(client):
    jot = open_form(client, "/", "Jot a note")
    sign_in(client)
    open_form(client, jot.send(text="Too slow").url).send()
    assert Note.objects.get().text == "Too slow"


def test_a_form_from_another_site_is_not_offered_for_saving(client):
    answer = client.post(reverse("jot"), {"text": "Hello"}, headers={"Origin": "http://other.test"})
    assert answer.status_code == 403
    assert not client.get(reverse("send_again")).context["waiting"]


def test_being_asked_to_sign_in_does_not_tell_whether_a_game_exists(game):
    client = browser()
    form = open_form(client, reverse("sign_in"))
    answers = set()
    for slug in (game.slug, "no-such-game"):
        form.action = reverse("new_note", args=[slug])
        answers.add(form.send(text="Hello", username=None, password=None).url)
    assert len(answers) == 1


def test_a_password_is_never_held(client):
    form = open_form(client, reverse("account"), "old_password")
    client.session.flush()
    form.send(old_password=PASSWORD)
    assert not client.get(reverse("send_again")).context["waiting"]


def test_notes_from_two_tabs_are_both_kept_and_each_can_be_saved_or_left(client):
    tabs = [open_form(client, "/", "Jot a note") for _ in range(4)]
    client.session.flush()
    for tab, text in zip(tabs, ["Too slow", "Too long", "Too slow", "Too dull"], strict=True):
        turned_away = tab.send(text=text)
    waiting = sign_in(client, turned_away.url).url
    assert client.get(waiting).text.count("<blockquote") == 3
    assert open_form(client, waiting, "Too long").send().url == waiting
    open_form(client, waiting, "Discard it").send()
    assert open_form(client, waiting, "Too dull").send().url == "/"
    assert sorted(note.text for note in Note.objects.all()) == ["Too dull", "Too long"]
    assert "Nothing is waiting" in client.get(waiting).text


@pytest.mark.parametrize(("onward", "reached"), [("/bin/", "/bin/"), ("//other.test/", "/")])
def test_signing_in_from_a_second_tab_goes_on_to_its_page(owner, onward, reached):
    client = browser()
    second = open_form(client, "/sign-in/")
    sign_in(client)
    assert second.send(username="owner", password=PASSWORD, next=onward).url == reached


def test_a_kept_note_that_two_tabs_offer_is_saved_once(client):
    jot = open_form(client, "/", "Jot a note")
    sign_in(client)
    waiting = jot.send(text="Too slow").url
    for tab in [open_form(client, waiting), open_form(client, waiting)]:
        tab.send()
    assert Note.objects.count() == 1
