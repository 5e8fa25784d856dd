from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from designlab.accounts.models import Invitation, User
from designlab.designs.models import Game
from designlab.journal.notes import write_note
from tests.factories import PASSWORD
from tests.web.page_forms import open_form


def lose_the_answer(form, **typed):
    cookies = dict(form.client.cookies)
    answer = form.send(**typed)
    form.client.cookies.clear()
    form.client.cookies.update(cookies)
    return answer


def test_a_second_tap_makes_nothing_more_and_shows_the_first_result(as_owner):
    form = open_form(as_owner, reverse("new_game"))
    first, second = form.send(title="Moths"), form.send(title="Moths")
    assert second.url == first.url == Game.objects.get().get_absolute_url()


def test_the_same_words_from_a_new_page_or_other_words_from_the_old_one_count(as_owner):
    form = open_form(as_owner, reverse("new_game"))
    form.send(title="Moths")
    form.send(title="Lamps")
    open_form(as_owner, reverse("new_game")).send(title="Lamps")
    assert sorted(game.title for game in Game.objects.all()) == ["Lamps", "Lamps", "Moths"]


def test_files_are_part_of_what_was_sent(game, as_owner):
    form = open_form(as_owner, reverse("new_note", args=[game.slug]))
    for contents in (b"one", b"one", b"two"):
        form.send(uploads=SimpleUploadedFile("a.txt", contents))
    assert game.notes.count() == len({each.key for each in game.attachments.all()}) == 2


def test_a_retry_after_a_lost_answer_counts_once_whatever_was_done_between(game, as_owner):
    form = open_form(as_owner, reverse("new_note", args=[game.slug]))
    lose_the_answer(form, text="Too slow")
    open_form(as_owner, reverse("new_game")).send(title="Lamps")
    form.send(text="Too slow")
    assert game.notes.count() == 1


def test_a_second_tap_on_bin_or_restore_is_no_failure_and_going_back_to_it_later_acts(
    game, owner, as_owner
):
    note = write_note(game, owner, text="Too slow")
    to_bin = open_form(as_owner, note.get_absolute_url(), "/delete/")
    assert to_bin.send().url == to_bin.send().url
    restore = open_form(as_owner, reverse("bin"), "Restore")
    assert restore.send().url == restore.send().url
    assert game.notes.count() == 1
    to_bin.send()
    assert game.notes.count() == 0


def test_a_second_tap_on_sign_up_signs_in_whether_or_not_the_first_answer_came(db):
    client = Client(enforce_csrf_checks=True)
    form = open_form(client, reverse("sign_up", args=[Invitation.objects.create().token]))
    typed = {"username": "ann", "password": PASSWORD, "password_again": PASSWORD}
    lose_the_answer(form, **typed)
    for _ in range(2):
        assert form.send(**typed).url == reverse("home")
        assert client.get(reverse("account")).context["user"] == User.objects.get()


def test_another_browser_gets_nobodys_answer(owner):
    form = open_form(Client(enforce_csrf_checks=True), reverse("sign_in"))
    assert form.send(username="owner", password=PASSWORD).status_code == 302
    form.client = other = Client(enforce_csrf_checks=True)
    other.get(reverse("sign_in"))
    assert form.send(username="owner", password=PASSWORD).status_code == 403


def test_a_post_without_cookies_gets_nobodys_answer(as_owner):
    form = open_form(as_owner, reverse("new_game"))
    del as_owner.cookies["designlab_csrf"]
    made = form.send(title="Moths")
    form.client = Client()
    assert form.send(title="Moths").url != made.url
