from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from designlab.designs import team
from designlab.printing import jobs
from designlab.printing.models import PrintJob
from designlab.printing.online_decks import ONLINE_FOR
from tests.factories import make_user
from tests.web.page_forms import open_form


@pytest.fixture(autouse=True)
def quick_sheets(monkeypatch):
    def write(archive, *_):
        archive.writestr("sheet.jpg", b"cards")

    monkeypatch.setattr("designlab.printing.typeset.archives.write_tabletop_simulator", write)


def print_page(version):
    return reverse("print", args=[version.game.slug, version.ref])


def sheet_made_by(client, version):
    choices = {"size": "a4", "backs": "none", "kind": "tabletop-simulator"}
    job = PrintJob.objects.get(token=client.post(print_page(version), choices).url.split("/")[-2])
    jobs.make_print_file.call(job.pk)
    return reverse("deck_image", args=[job.token, "sheet.jpg"])


ENDINGS = {
    "made private": lambda game: team.set_visibility(game, "private"),
    "only by link": lambda game: team.set_visibility(game, "link"),
    "new link": team.replace_share_link,
    "member removed": lambda game: game.memberships.filter(role="viewer").delete(),
    "too old": lambda _: PrintJob.objects.update(touched_at=timezone.now() - ONLINE_FOR),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_sheets_stop_answering_when_anyone_is_shut_out(client, game, version, ending):
    make_user("viewer", game, "viewer")
    team.set_visibility(game, "public")
    sheet = sheet_made_by(client, version)
    assert "no-store" in client.get(sheet)["Cache-Control"]
    assert client.get(sheet).content == b"cards"
    ENDINGS[ending](game)
    assert client.get(sheet).status_code == 404


def test_ended_addresses_do_not_come_back_but_the_team_can_make_new_ones(
    as_owner, client, game, version
):
    team.set_visibility(game, "public")
    old = sheet_made_by(as_owner, version)
    team.set_visibility(game, "private")
    new = sheet_made_by(as_owner, version)
    make_user("newcomer", game, "editor")
    team.set_visibility(game, "public")
    assert [client.get(sheet).status_code for sheet in (old, new)] == [404, 200]
    assert sheet_made_by(client, version) not in (old, new)


def test_an_editor_takes_a_readers_deck_offline(as_owner, client, game, version):
    team.set_visibility(game, "public")
    sheet = sheet_made_by(client, version)
    assert "Take offline" not in client.get(print_page(version)).text
    form = open_form(as_owner, print_page(version), "Take offline")
    assert [form.send().status_code for _ in range(2)] == [302, 302]
    assert client.get(sheet).status_code == 404
    assert "Take offline" not in as_owner.get(print_page(version)).text
    page = reverse("print_job", args=[game.slug, PrintJob.objects.get().token])
    assert "This deck is offline" in client.get(page).text


@pytest.mark.parametrize(
    ("history", "status"), [([], 200), (["public"], 200), (["public", "private"], 404)]
)
def test_the_first_releases_decks_stay_online_unless_sharing_has_ended(
    as_owner, client, game, version, history, status
):
    sheet = sheet_made_by(as_owner, version)
    for visibility in history:
        team.set_visibility(game, visibility)
    PrintJob.objects.update(audience=[])
    migration = import_module("designlab.printing.migrations.0003_keep_decks_online")
    migration.keep_decks_online(apps, SimpleNamespace(connection=connection))
    assert client.get(sheet).status_code == status
