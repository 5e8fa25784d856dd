import pytest
from django.http import QueryDict
from django.test import Client
from django.urls import reverse

from designlab.tables.models import Table
from designlab.web.tables.start import StartForm
from tests.factories import client_of, make_draft, make_user, make_version
from tests.tables.helpers import high_card_version


def start(client, game, **fields):
    return client.post(reverse("start_table", args=[game.slug]), fields, follow=True)


def test_a_game_that_is_only_a_title_gets_the_sheet(as_owner, game):
    assert "Who is playing?" in start(as_owner, game, seats="3").text
    table = Table.objects.get()
    assert (table.plugin_key, table.playtest.version) == ("sheet", None)
    assert (table.playtest.state, table.playtest.seats.count()) == ("playing", 3)
    assert table.get_absolute_url() in as_owner.get(game.get_absolute_url()).text


def test_playing_a_draft_freezes_it(as_owner, game):
    draft = make_draft(game, rules="Roll.")
    start(as_owner, game)
    draft.refresh_from_db()
    assert (draft.is_draft, draft.seal, draft.playtests.count()) == (False, "played", 1)


def test_against_bots_play_begins_at_once_with_the_chosen_option(as_owner, game, version):
    option = {f"option-{version.pk}-0": "3"}
    assert "Tap a card" in start(as_owner, game, seats="3", bots="all", plays="on", **option).text
    playtest = game.playtests.get()
    assert [str(seat) for seat in playtest.seats.all()] == ["owner", "Bot 2", "Bot 3"]
    assert playtest.options == {"rounds": "3"}


def test_a_wrong_cell_is_named_and_the_sheet_offered(as_owner, game, monkeypatch):
    high_card_version(game, monkeypatch, power=lambda n: "lots" if n == 3 else "1")
    page = start(as_owner, game).text
    assert "Power of “Moth3x” in Cards is “lots”" in page
    assert not game.playtests.exists()
    start(as_owner, game, sheet="on")
    assert Table.objects.get().plugin_key == "sheet"


def test_a_sample_is_copied_once_after_signing_in(game, version):
    game.is_sample = True
    game.save()
    address = reverse("start_table", args=[game.slug])
    assert Client().get(address + "?bots=all").url.endswith(f"?next={address}%3Fbots%3Dall")
    visitor = client_of(make_user("visitor"))
    start(visitor, game, version="1.0")
    start(visitor, game, version="1.0")
    assert (game.playtests.count(), game.copies.get().playtests.count()) == (0, 2)


@pytest.mark.parametrize(("least", "most", "offered"), [(2, 2, "2"), (6, None, "6"), (1, 8, "4")])
def test_a_table_is_offered_for_a_count_that_the_game_takes(game, least, most, offered):
    game.min_players, game.max_players = least, most
    game.save()
    version = make_version(game, "1.0")
    assert StartForm(None, QueryDict(), [version], version).initial["seats"] == offered
