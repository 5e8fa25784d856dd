"""Two people have the same page open, and both act on it."""

import pytest
from django.urls import reverse

from designlab.designs.content import Parameter
from designlab.designs.versions.drafts import draft_from
from designlab.designs.versions.history import latest_version, newest_draft
from designlab.designs.versions.past_versions import add_past_version, start_filling_in
from tests.factories import make_user, make_version
from tests.web.page_forms import form_in, open_form


@pytest.fixture
def twice(as_owner, game):
    def open_twice(path, having=""):
        return [open_form(as_owner, f"/games/{game.slug}/{path}", having) for _ in range(2)]

    return open_twice


def test_details_keep_both_changes_and_show_a_clash(game, twice):
    one, other = twice("details/")
    one.send(pitch="Moths race.")
    other.send(next_step="Print it")
    game.refresh_from_db()
    assert (game.pitch, game.next_step) == ("Moths race.", "Print it")
    one.send(title="Moths Race")
    clash = other.send(title="Lamps Burn").text
    assert "Saved meanwhile" in clash
    assert "Lamps Burn" in clash


def test_a_correction_keeps_the_others_change_note(version, twice):
    one, other = twice("versions/1.0/correct/")
    one.send(change_note="First try.")
    other.send(label="0.9")
    version.refresh_from_db()
    assert (version.label, version.change_note) == ("0.9", "First try.")


def test_publishing_what_was_just_published_ends_at_that_version(game, version, twice):
    draft = draft_from(version)
    one, other = twice("versions/draft/publish/")
    one.send(label="2.0")
    assert (
        other.send().url
        == other.send(change_note="Why.").url
        == "/games/lantern-moths/versions/2.0/"
    )
    draft.refresh_from_db()
    assert (draft.label, draft.change_note) == ("2.0", "Why.")
    assert "Saved meanwhile" in other.send(label="3.0").text


def test_publishing_what_was_just_binned_says_so_and_keeps_the_note(version, twice):
    draft = draft_from(version)
    form, _ = twice("versions/draft/publish/")
    draft.move_to_bin()
    page = form.send(change_note="Long thoughts.").text
    assert "has been moved to the bin" in page
    assert "Long thoughts." in page


def test_both_can_bin_a_version(version, twice):
    one, other = twice("versions/1.0/", "Move to the bin")
    assert one.send().url == other.send().url


def test_a_post_to_a_binned_version_or_game_tells_only_the_team(as_owner, client, game, version):
    address = reverse("reopen_version", args=[game.slug, "1.0"])
    version.move_to_bin()
    assert "1.0 is in the bin" in as_owner.post(address).text
    game.move_to_bin()
    assert "Lantern Moths is in the bin" in as_owner.post(address).text
    assert client.post(address).status_code == 404


def test_a_branch_can_be_published_as_the_latest(game, version, twice):
    make_version(game, "2.0", rules="Other")
    draft_from(version)
    form, _ = twice("versions/draft/publish/", "2.0 stays the latest")
    form.send(label="3.0", make_latest="on")
    assert latest_version(game).label == "3.0"


def test_both_can_save_a_filling_in(game, version, twice):
    past = add_past_version(game, "0.9", child=version)
    one, other = twice(f"versions/{start_filling_in(past).ref}/", "Save into")
    assert one.send().url == other.send().url == past.get_absolute_url()


def test_parameters_merge_by_name_and_by_field(game, version, twice):
    one, other = twice("versions/1.0/parameters/")
    one.send(**{"form-0-value": "6", "form-1-name": "rounds", "form-1-value": "3"})
    other.send(**{"form-0-label": "Hand", "form-1-name": "goal", "form-1-value": "10"})
    assert set(newest_draft(game).content.parameters) == {
        Parameter("hand_size", "6", "Hand"),
        Parameter("rounds", "3"),
        Parameter("goal", "10"),
    }


def test_a_clash_of_parameters_shows_both_and_loses_nothing_else(as_owner, game, version, twice):
    one, other = twice("versions/1.0/parameters/")
    one.send(**{"form-0-value": "6"}, referee="red-handed")
    clash = other.send(**{"form-0-value": "7"})
    assert "hand_size = 6" in clash.text
    form_in(as_owner, clash).send()
    content = newest_draft(game).content
    assert (content.parameters[0].value, content.referee) == ("7", "red-handed")
    assert "prowl" in [parameter.name for parameter in content.parameters]


def test_a_stale_page_does_not_make_a_game_public_again(game, twice):
    twice("sharing/", "visibility")[0].send(visibility="public")
    one, other = twice("sharing/", "visibility")
    one.send(visibility="private")
    other.send()
    assert "Saved meanwhile" in other.send(visibility="link").text
    game.refresh_from_db()
    assert game.visibility == "private"


def test_a_stale_page_does_not_give_a_role_back(game, twice):
    member = make_user("partner", game, "editor").memberships.get()
    one, other = twice("sharing/", "Role of partner")
    one.send(role="viewer")
    other.send()
    assert "Saved meanwhile" in other.send(role="owner").text
    member.refresh_from_db()
    assert member.role == "viewer"
    assert one.send(remove="").url == other.send(remove="").url
