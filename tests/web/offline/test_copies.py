"""What a device is told to keep."""

import pytest
from django.urls import reverse

from designlab.offline.marks import set_kept_offline
from designlab.playtests.feedback.links import game_link
from designlab.web.offline import installing
from tests.factories import client_of, make_draft, make_user, make_version

pytestmark = pytest.mark.slow


def copies_for(client):
    listed = client.get(reverse("offline_contents")).json()["copies"]
    return {copy["start"]: copy for copy in listed}


def test_a_mark_is_one_members_own_and_ends_with_their_access(client, as_owner, game, version):
    viewer = make_user("viewer", game, "viewer")
    as_viewer, start = client_of(viewer), reverse("offline_game", args=[game.slug])
    as_viewer.post(reverse("keep_offline", args=[game.slug]), {"keep": ""})
    assert start not in copies_for(as_owner) | copies_for(client)
    assert (
        reverse("log_playtest", args=[game.slug]) not in copies_for(as_viewer)[start]["standsFor"]
    )
    assert "data-outbox" not in as_viewer.get(start).text
    game.memberships.filter(user=viewer).delete()
    assert start not in copies_for(as_viewer)


def test_a_new_version_or_release_replaces_copies(owner, as_owner, game, version, monkeypatch):
    def stamps():
        return [copy["stamp"] for copy in copies_for(as_owner).values()]

    set_kept_offline(owner, game, True)
    site, first = stamps()
    assert stamps() == [site, first]
    make_version(game, "2.0")
    assert stamps()[0] == site
    assert (second := stamps()[1]) != first
    monkeypatch.setattr(installing, "release", lambda: "the next")
    assert not {site, second} & set(stamps())


def test_each_versions_address_leads_to_its_own_copy(owner, as_owner, game, version):
    draft = make_draft(game, rules="Draw nine.")
    set_kept_offline(owner, game, True)
    stands_for = copies_for(as_owner)[reverse("offline_game", args=[game.slug])]["standsFor"]
    for route, refs, words in [
        ("rules", [], "Draw nine."),
        ("version_rules", [draft.ref], "Draw nine."),
        ("version_rules", [version.ref], "Deal 5 cards"),
        ("version_cards", [version.ref], "Lantern"),
    ]:
        assert words in as_owner.get(stands_for[reverse(route, args=[game.slug, *refs])]).text


def test_a_copy_leaves_messages_for_the_live_page(as_owner):
    as_owner.post(reverse("jot"), {"text": "Too slow"})
    assert "Saved in" not in as_owner.get(reverse("offline_home")).text
    assert "Saved in" in as_owner.get("/").text


def test_a_testers_page_installs_nothing(client, game):
    page = client.get(game_link(game).get_absolute_url()).text
    assert "js/outbox.js" in page
    assert "js/offline.js" not in page
    assert "manifest" not in page
