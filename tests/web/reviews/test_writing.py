import json

import pytest
from django.urls import reverse
from django.utils import timezone

from designlab.designs.versions.publishing import reopen
from designlab.groups.reviews import begin_review, review_game
from designlab.library.bin import delete_for_good
from designlab.library.erasure import erase_tester, traces_of
from designlab.playtests.feedback.responses import correct_value
from designlab.playtests.models import Answer, Response
from tests.factories import client_of, make_version
from tests.groups.review_steps import assign, send

slow = pytest.mark.slow


class Device:
    """A browser with the review open, as it was then."""

    def __init__(self, review):
        self.client = client_of(review.member.user)
        self.address = reverse("write_review", args=[review.pk])
        self.page = self.client.get(self.address)
        self.opened = self.page.context["form"].stored()

    def post(self, **typed):
        fields = self.opened | {"opened_with": json.dumps(self.opened)} | typed
        return self.client.post(
            self.address, fields, headers={"HX-Request": "autosave" in typed or ""}
        )


@pytest.fixture
def review(club):
    """Bodil's, of Annika's Moths."""
    return begin_review(assign(club.group, chosen=[club.ann.entry]).reviews.get(member=club.bo))


def test_a_review_is_carried_on_elsewhere_unseen_then_arrives_signed_on_its_version(club, review):
    game = club.ann.entry.game
    Device(review).post(fun="Half a thought", pick_fun=4, later=1)
    make_version(game, "2.0")
    assert not Response.objects.exists()
    read = reverse("read_review", args=[club.group.pk, review.pk])
    assert client_of(club.teacher.user).get(read).status_code == 404
    laptop = Device(review)
    assert "Half a thought" in laptop.page.text
    laptop.post(favorite="The last flip", about_favorite="Play")
    response = game.responses.get()
    assert (response.signature, response.version.label) == ("Bodil", "1.0")
    assert [(a.question, a.text, a.value, a.pointer_name) for a in response.answers_in_order] == [
        ("fun", "Half a thought", 4, ""),
        ("favorite", "The last flip", None, "Play"),
    ]
    page = client_of(club.ann.user).get(reverse("feedback", args=[game.slug])).text
    assert "review for <bdi>Game Design 101" in page


@slow
def test_two_open_devices_are_merged_and_a_clash_keeps_both(review):
    phone, laptop = Device(review), Device(review)
    phone.post(fun="From the phone", autosave="")
    stored = laptop.post(favorite="From the laptop", autosave="").json()
    assert (stored["fun"], stored["favorite"]) == ("From the phone", "From the laptop")
    phone, laptop = Device(review), Device(review)
    phone.post(fun="Reworded on the phone", autosave="")
    assert laptop.post(fun="Other words", autosave="").status_code == 409
    page = laptop.post(fun="Other words").text
    assert "Reworded on the phone" in page
    assert "Other words" in page


@slow
def test_a_correction_waits_until_sent_and_leaves_the_designers_own_changes(club, review):
    Device(review).post(fun="Good", pick_fun=4, learn_time="10 min", favorite="Oops")
    correct_value(Answer.objects.get(question="learn_time"), 12)
    second = make_version(club.ann.entry.game, "2.0")
    Device(review).post(fun="Better", favorite="", version=second.pk, later=1)
    assert Answer.objects.get(question="fun").text == "Good"
    Device(review).post()
    response = Response.objects.get()
    assert [(one.text, one.value) for one in response.answers_in_order] == [
        ("Better", 4),
        ("10 min", 12),
    ]
    review.refresh_from_db()
    assert (response.version, review.version_label, bool(review.corrected_at)) == (
        second,
        "2.0",
        True,
    )


@slow
def test_an_empty_review_is_not_sent(review):
    assert "Answer at least one question" in Device(review).post().text
    review.refresh_from_db()
    assert not review.sent_at


@slow
def test_sending_never_publishes_a_version_that_was_reopened(club, review):
    version = club.ann.entry.game.versions.get()
    type(version).objects.update(seal="")
    version.refresh_from_db()
    reopen(version)
    Device(review).post(fun="Good")
    version.refresh_from_db(), review.refresh_from_db()
    assert (version.is_draft, review.response.version, review.version_label) == (True, None, "1.0")


def erase(response, designer):
    keys = [one.key for one in traces_of(response.tester, designer).mentions]
    erase_tester(response.tester, designer, mention_keys=keys, photo_ids=[])


@slow
@pytest.mark.parametrize(
    "harm",
    [
        lambda response, _: response.move_to_bin(),
        lambda response, _: delete_for_good(response),
        lambda response, _: response.game.move_to_bin(),
        lambda response, _: delete_for_good(response.game),
        erase,
    ],
)
def test_nothing_that_a_designer_does_costs_the_reviewer_their_work(club, review, harm):
    review = send(review, "Bodil liked it")
    harm(review.response, club.ann.user)
    mine = client_of(club.bo.user).get(review.get_absolute_url()).text
    assert "Bodil liked it" in mine
    assert "it still counts" in mine
    teacher = client_of(club.teacher.user)
    assert teacher.get(review.assignment.get_absolute_url()).context["progress"].sent == 1
    responses = Response.with_binned.count()
    Device(review).post(fun="Corrected")
    assert "Corrected" in teacher.get(reverse("read_review", args=[club.group.pk, review.pk])).text
    assert Response.with_binned.count() == responses


@slow
@pytest.mark.parametrize(("row", "field"), [("bo", "left_at"), ("group", "archived_at")])
def test_after_leaving_or_archiving_it_can_be_read_and_downloaded_but_not_sent(
    club, review, row, field
):
    phone = Device(review)
    setattr(getattr(club, row), field, timezone.now())
    getattr(club, row).save()
    assert "nothing more can be sent" in phone.post(fun="Typed too late").text
    assert not Response.objects.exists()
    for address in (review.get_absolute_url(), reverse("export_my_reviews")):
        assert "Typed too late" in phone.client.get(address).text
    assert review.get_absolute_url() in phone.client.get(reverse("my_reviews")).text
    assert "Reviews waiting" not in phone.client.get("/").text


@slow
def test_the_shelf_leads_to_the_review_that_is_owed_and_never_to_ones_own_game(club):
    assignment = assign(club.group, chosen=[club.ann.entry], hides_reviewers=True)
    address = reverse("review_game", args=[club.group.pk, club.ann.entry.pk])
    bodil, annika = client_of(club.bo.user), client_of(club.ann.user)
    assert "Hidden from the designer" in bodil.get(address).text
    bodil.post(address), bodil.post(address)
    assert club.bo.reviews.get().assignment == assignment
    send(club.bo.reviews.get())
    assert "Signed as" in bodil.get(address).text
    assert "you cannot review it" in annika.post(address).text


@slow
def test_starting_one_that_was_dealt_away_says_so(club):
    review = assign(club.group, chosen=[club.ann.entry]).reviews.get(member=club.bo)
    club.ann.entry.game.move_to_bin()
    for _ in range(2):
        page = client_of(club.bo.user).post(reverse("start_review", args=[review.pk]), follow=True)
        assert "dealt again" in page.text


@slow
def test_a_comment_reaches_the_reviewer_and_nobody_else(club, review):
    send(review)
    read = reverse("read_review", args=[club.group.pk, review.pk])
    client_of(club.teacher.user).post(read, {"comment": "Zebra crossing"})
    bodil, annika = client_of(club.bo.user), client_of(club.ann.user)
    assert "New comment" in bodil.get("/").text
    assert "Zebra crossing" in bodil.get(review.get_absolute_url()).text
    assert "New comment" not in bodil.get("/").text
    assert "crossing" in bodil.get("/search/", {"q": "zebra"}).text
    assert "crossing" not in annika.get("/search/", {"q": "zebra"}).text


@slow
def test_a_writer_erases_their_review_everywhere_but_not_from_a_stale_page(club):
    review = send(review_game(club.bo, club.ann.entry))
    bodil, address = client_of(club.bo.user), reverse("discard_review", args=[review.pk])
    assert bodil.post(address).status_code == 409
    bodil.post(address, {"sent": 1})
    assert [*club.bo.reviews.all(), *Response.with_binned.all(), *club.ann.user.testers.all()] == []
