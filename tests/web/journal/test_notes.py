from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from designlab.designs.attachments import file_path
from designlab.designs.games import create_game
from designlab.journal.models import Note
from designlab.journal.notes import write_note
from designlab.library.bin import delete_for_good
from designlab.library.format import write_game
from tests.factories import client_of, make_user
from tests.pictures import phone_photo, picture_bytes


def photo_address(note):
    return reverse("note_attachment", args=[note.pk, note.attachments.get().pk])


def test_a_jotted_photo_is_private_until_it_is_filed(game, as_owner, client):
    teammate = client_of(make_user("mate", game, "viewer"))
    as_owner.post(reverse("jot"), {"uploads": SimpleUploadedFile("blob", phone_photo())})
    note = Note.objects.get()
    assert (note.game, note.date) == (None, timezone.localdate())
    assert "1 note not filed" in as_owner.get("/").text
    served = Image.open(BytesIO(as_owner.get(photo_address(note)).getvalue()))
    assert (served.size, dict(served.getexif())) == ((40, 80), {})
    for other in (teammate, client):
        assert other.get(photo_address(note)).status_code == 404
        assert other.get(note.get_absolute_url()).status_code == 404

    as_owner.post(reverse("file_note", args=[note.pk]), {"game": game.pk})

    assert teammate.get(photo_address(note)).getvalue()
    assert game.attachments.count() == 1


def test_a_note_goes_only_into_a_game_that_its_author_edits(owner, as_owner):
    watched = create_game(make_user("other"), "Theirs")
    watched.memberships.create(user=owner, role="viewer")
    page = as_owner.post(reverse("jot"), {"text": "My idea", "game": watched.pk})
    assert "My idea" in page.text
    note = write_note(None, owner, text="Mine")
    as_owner.post(reverse("file_note", args=[note.pk]), {"game": watched.pk})
    assert not watched.notes.exists()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " "}, "Write a few words"),
        ({"text": "x" * 20_001}, "at most 20,000"),
        ({"text": "Keep me", "uploads": SimpleUploadedFile("a.heic", b"no")}, "a.heic is not a"),
    ],
)
def test_a_refused_note_keeps_its_words_and_saves_nothing(game, as_owner, fields, message):
    page = as_owner.post(reverse("new_note", args=[game.slug]), fields).text
    assert message in page
    assert fields["text"] in page
    assert not game.notes.exists()


def test_tags_are_tidied_and_filter_by_whole_tag(game, owner, as_owner):
    note = write_note(game, owner, text="Sketch", tags="#Art #two  Players, art")
    write_note(game, owner, text="Crowd", tags="party")
    assert note.tag_list == ["art", "two players"]
    page = as_owner.get(reverse("journal", args=[game.slug]), {"tag": "art"}).text
    assert "Sketch" in page
    assert "Crowd" not in page


def test_a_cut_idea_sits_on_its_shelf_with_its_reason(game, as_owner):
    fields = {"kind": "cut", "text": "Trading <script>", "reason": "Too slow"}
    shelf = as_owner.post(reverse("new_note", args=[game.slug]), fields, follow=True).text
    assert "Trading &lt;script&gt;" in shelf
    assert "Too slow" in shelf
    assert "Trading" not in as_owner.get(reverse("journal", args=[game.slug])).text


def test_a_file_downloads_and_its_credit_can_be_corrected(game, owner, as_owner):
    note = write_note(game, owner, [("page.html", b"<script>")], text="See", credit="Ann")
    download = as_owner.get(photo_address(note))
    assert download["Content-Disposition"].startswith("attachment")
    assert download.getvalue() == b"<script>"
    pk, edit = note.attachments.get().pk, reverse("edit_note", args=[note.pk])
    assert "Anna" in as_owner.post(edit, {"text": "See", f"credit_{pk}": "Anna"}, follow=True).text
    as_owner.post(edit, {"text": "See", f"remove_{pk}": "on"})
    assert not game.attachments.exists()


def test_rewritten_words_are_no_longer_marked_as_the_designers(game, as_owner):
    note = game.notes.create(text="Theirs", origin="designer")
    edit = reverse("edit_note", args=[note.pk])
    as_owner.post(edit, {"text": "Theirs", "tags": "new"})
    assert game.notes.get().origin == "designer"
    as_owner.post(edit, {"text": "Mine"})
    assert game.notes.get().origin == ""


def test_a_deleted_note_takes_its_photo_with_it(game, owner, as_owner):
    note = write_note(game, owner, [("a.png", picture_bytes(colour="peru"))])
    address, key = photo_address(note), note.attachments.get().key
    as_owner.post(reverse("bin_note", args=[note.pk]))
    assert as_owner.get(address).status_code == 404
    assert f"files/{key}" not in write_game(game)
    delete_for_good(note)
    assert not file_path(key).exists()
