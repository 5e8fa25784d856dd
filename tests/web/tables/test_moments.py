import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from designlab import limits
from designlab.designs.attachments import file_path
from designlab.errors import Refusal
from designlab.library.bin import delete_for_good
from designlab.tables import moments
from tests.pictures import picture_bytes
from tests.tables.helpers import fresh, play_on, started
from tests.web.tables.helpers import press

WORDS = "Why <b>is</b> this moth so weak?"


def photo(data=None):
    return SimpleUploadedFile("table.png", data or picture_bytes())


@pytest.fixture
def marked(client, game, version):
    """Ana is confused by the deal, and says why once she has moved."""
    table, links = started(game, version)
    ana = links[0].get_absolute_url()
    dealt = client.get(ana)
    play_on(table, 1)
    for _ in range(2):
        press(client, ana, "Confused", dealt)
    press(client, ana, "Save", words=WORDS, photo=photo())
    return table, links


def test_a_moment_is_pinned_once_to_what_its_page_had_shown(marked):
    table, links = marked
    moment = table.playtest.moments.get()
    assert (moment.seat, moment.kind, moment.entry) == (links[0].seat, "confused", 0)
    assert (moment.text, moment.photo.is_picture) == (WORDS, True)
    assert fresh(table).revision == table.revision


def test_its_words_reach_the_team_after_the_game_and_no_other_seat(marked, as_owner, game):
    table, links = marked
    page = table.playtest.get_absolute_url()
    assert "so weak" not in as_owner.get(page).text
    for link in links:
        assert "so weak" not in Client().get(link.get_absolute_url()).text
    intruder = {"do": "describe", "moment": table.playtest.moments.get().pk, "words": "Mine"}
    assert Client().post(links[1].get_absolute_url(), intruder).status_code == 409
    play_on(table)
    assert "&lt;b&gt;is&lt;/b&gt; this moth so weak" in as_owner.get(page).text


def test_one_tap_makes_it_a_problem(marked, as_owner, game, version):
    table, _ = marked
    play_on(table)
    page = as_owner.get(table.playtest.get_absolute_url())
    address = f"/games/{game.slug}/problems/new/?playtest={table.playtest_id}&entry=0"
    assert address.replace("&", "&amp;") in page.text
    assert "Photo of this moment" in press(as_owner, address, "Make it a problem", page).text
    problem = game.problems.get()
    assert (problem.title, problem.version, problem.evidence.get().entry) == (WORDS, version, 0)


def test_a_bad_photo_is_refused_and_the_words_stay(marked, client):
    refused = press(client, marked[1][0].get_absolute_url(), "Save", words="New", photo=photo(b"x"))
    assert refused.status_code == 409
    assert ">New</textarea>" in refused.text


@pytest.mark.parametrize("how", ["by mistake", "with its playtest"])
def test_a_moments_photo_goes_with_it(marked, client, game, how):
    table, links = marked
    path = file_path(game.attachments.get().key)
    if how == "by mistake":
        press(client, links[0].get_absolute_url(), "by mistake")
    else:
        delete_for_good(table.playtest)
    assert (game.attachments.count(), path.exists()) == (0, False)


def test_a_table_holds_only_so_many(marked, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_MOMENTS", 1)
    with pytest.raises(Refusal, match="at most 1 moments"):
        moments.mark(marked[0], None, "bored")
