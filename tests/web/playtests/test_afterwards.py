import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from designlab import limits
from designlab.designs.attachments import file_path
from designlab.playtests.log.card_marks import card_names
from designlab.playtests.log.recording import create_playtest
from tests.pictures import picture_bytes


@pytest.fixture
def playtest(game, version):
    return create_playtest(game, version, ["Ana"])


def photo(colour):
    return SimpleUploadedFile(f"{colour}.png", picture_bytes(colour=colour))


def test_cards_are_ticked_and_cleared_one_at_a_time(as_owner, playtest):
    address = reverse("mark_cards", args=[playtest.game.slug, playtest.pk])
    lantern, moth = (f"card {key}" for key in card_names(playtest.version))
    as_owner.post(address, {lantern: "strong", moth: "used"})
    for bad in ({lantern: "superb"}, {"card nothing": "used"}):
        assert as_owner.post(address, {moth: "ignored"} | bad).status_code >= 400
    page = as_owner.get(playtest.get_absolute_url())
    assert page.context["marked"] == [("Used", ["Moth"]), ("Too strong", ["Lantern"])]
    page = as_owner.post(address, {moth: ""}, follow=True)
    assert page.context["marked"] == [("Too strong", ["Lantern"])]


def test_photos_are_stored_all_or_none_and_each_once(as_owner, playtest, monkeypatch):
    address = reverse("add_playtest_photos", args=[playtest.game.slug, playtest.pk])

    def send(*files):
        return as_owner.post(address, {"photos": files}, follow=True).text

    monkeypatch.setattr(limits, "PLAYTEST_PHOTOS", 2)
    assert "not a picture" in send(photo("red"), SimpleUploadedFile("a.jpg", b"words"))
    assert not playtest.game.attachments.exists()
    send(photo("red"), photo("red"))
    assert "at most 2 photos" in send(photo("blue"), photo("green"))
    assert "Photo 2 of" in send(photo("red"), photo("blue"))
    assert playtest.photos.count() == playtest.game.attachments.count() == 2


def test_a_removed_photo_leaves_the_disk(as_owner, playtest, django_capture_on_commit_callbacks):
    place = [playtest.game.slug, playtest.pk]
    as_owner.post(reverse("add_playtest_photos", args=place), {"photos": photo("teal")})
    stored = playtest.photos.get()
    assert file_path(stored.key).exists()
    with django_capture_on_commit_callbacks(execute=True):
        as_owner.post(reverse("remove_playtest_photo", args=[*place, stored.pk]))
    assert not file_path(stored.key).exists()
