"""The site's end of the outbox."""

import datetime
from uuid import uuid4

import pytest
import time_machine
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from designlab import limits
from designlab.designs.versions.drafts import edit_draft
from designlab.formats import pictures
from designlab.journal.models import Note
from designlab.offline.models import Delivery
from designlab.playtests.feedback.links import game_link
from designlab.playtests.models import Playtest, Response
from designlab.web.offline import entries
from designlab.web.offline.entries import account_key
from tests.factories import client_of, make_content, make_draft, make_user, make_version
from tests.pictures import picture_bytes
from tests.web.page_forms import open_form

DAY = datetime.date(2021, 3, 4)


def entry_by(user, **fields):
    return {"outbox_entry": uuid4(), "outbox_account": account_key(user), **fields}


def deliver(client, address, entry, **headers):
    return client.post(address, entry, headers={"Accept": "application/json", **headers}).json()


def test_an_entry_counts_once_after_a_month_and_a_new_sign_in(owner, as_owner):
    entry = entry_by(owner, text="Too slow", outbox_day=DAY)
    assert deliver(as_owner, reverse("jot"), entry) == {"outcome": "saved", "address": "/"}
    caches["receipts"].clear()
    with time_machine.travel(datetime.timedelta(days=30)):
        assert deliver(client_of(owner), reverse("jot"), entry)["isRepeat"]
    assert [(note.text, note.date) for note in Note.objects.all()] == [("Too slow", DAY)]


def test_an_entry_is_never_saved_as_another_account(owner, client):
    for sender in (client, client_of(make_user("other"))):
        for entry in (entry_by(owner, text="Mine"), entry_by(None, text="Nobody's")):
            assert deliver(sender, reverse("jot"), entry) == {"outcome": "signed out"}
    assert not Note.objects.exists()


def test_a_stale_token_makes_it_wait_for_a_fresh_one(owner):
    client, entry = Client(enforce_csrf_checks=True), entry_by(owner, text="Too slow")
    client.cookies = client_of(owner).cookies
    assert deliver(client, reverse("jot"), entry)["outcome"] == "later"
    entry["csrfmiddlewaretoken"] = client.get(reverse("outbox_sender")).json()["token"]
    assert deliver(client, reverse("jot"), entry)["outcome"] == "saved"


def test_an_entry_is_not_saved_without_its_receipt(owner, as_owner, monkeypatch):
    monkeypatch.setattr(entries.deliveries, "record_delivery", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        deliver(as_owner, reverse("jot"), entry_by(owner, text="Too slow"))
    assert not Note.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("is_queued", [True, False])
@pytest.mark.parametrize(("route", "field"), [("new_note", "uploads"), ("log_playtest", "photos")])
def test_a_photo_is_redrawn_once_and_outside_the_transaction(
    owner, as_owner, game, monkeypatch, route, field, is_queued
):
    outside, depths, redraw = len(connection.atomic_blocks), [], pictures._redraw

    def watched(image):
        depths.append(len(connection.atomic_blocks))
        return redraw(image)

    monkeypatch.setattr(pictures, "_redraw", watched)
    fields = {"rows": "n1", field: SimpleUploadedFile("board.png", picture_bytes())}
    as_owner.post(
        reverse(route, args=[game.slug]), entry_by(owner, **fields) if is_queued else fields
    )
    assert (depths, game.attachments.get().width) == ([outside], 40)


@pytest.mark.slow
def test_a_refusal_says_why_and_the_same_entry_can_be_corrected(game):
    editor = make_user("editor", game, "editor")
    client, address = client_of(editor), reverse("log_playtest", args=[game.slug])
    entry = entry_by(editor, rows="n1", score_n1="plenty")
    refused = deliver(client, address, entry)
    assert (refused["outcome"], refused["hasForm"]) == ("refused", True)
    assert refused["reason"].startswith("Seat 1 score: ")
    assert deliver(client, address, entry | {"score_n1": "7"})["outcome"] == "saved"

    game.memberships.filter(user=editor).update(role="viewer")
    assert "Only editors" in deliver(client, address, entry_by(editor))["reason"]
    game.memberships.filter(user=editor).delete()
    assert "no longer have access" in deliver(client, address, entry_by(editor))["reason"]
    assert Playtest.objects.count() == Delivery.objects.count() == 1


@pytest.mark.slow
def test_entries_keep_the_version_and_day_that_they_were_made_with(owner, as_owner, game, version):
    log = open_form(as_owner, reverse("offline_log", args=[game.slug]))
    form = open_form(as_owner, reverse("pass_round", args=[game.slug]))
    make_version(game, "2.0", rules="# Play\n\nDraw two.")
    play = entry_by(owner, **log.values | {"date": DAY})
    deliver(as_owner, log.action, play)
    for about in (play["outbox_entry"], uuid4(), ""):
        said = {"favorite": "The moths", "play": about, "sending": uuid4(), "outbox_day": DAY}
        deliver(as_owner, form.action, entry_by(owner, **form.values | said))
    playtest = Playtest.objects.get()
    assert (playtest.version, playtest.date) == (version, DAY)
    assert [
        (each.playtest, each.version, timezone.localdate(each.created_at))
        for each in Response.objects.order_by("id")
    ] == [(playtest, version, DAY), (None, version, DAY), (None, version, DAY)]


@pytest.mark.slow
def test_a_draft_that_was_edited_since_the_page_is_not_frozen_unasked(owner, as_owner, game):
    draft = make_draft(game, rules="Draw one.")
    log = open_form(as_owner, reverse("offline_log", args=[game.slug]))
    edit_draft(draft, lambda content: make_content("Draw two.", after=content))
    entry = entry_by(owner, **log.values | {"version": draft.pk})
    assert "was edited after" in deliver(as_owner, log.action, entry)["reason"]
    assert not Playtest.objects.exists()


@pytest.mark.slow
def test_a_testers_late_entry_keeps_its_day_and_opens_no_thanks_page(client, game, monkeypatch):
    monkeypatch.setattr(limits, "RESPONSES_PER_LINK_PER_HOUR", 1)
    address = game_link(game).get_absolute_url()
    late = {"favorite": "The moths", "outbox_day": DAY, "outbox_unattended": "on"}
    thanks = deliver(client, address, entry_by(None, **late))["address"]
    assert client.get(thanks).url == address
    assert deliver(client, address, entry_by(None, **late))["outcome"] == "later"
    assert timezone.localdate(Response.objects.get().created_at) == DAY


@pytest.mark.parametrize("day", ["", "soon", "1970-01-01", "9999-12-31"])
def test_a_wrong_clock_gives_no_day(rf, day):
    assert entries.entered_on(rf.post("/", {"outbox_day": day})) is None
