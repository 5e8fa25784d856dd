"""Two people whose pages both still show the same thing."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.urls import reverse

from designlab.accounts.models import User
from designlab.designs.games import create_game
from designlab.errors import Refusal
from designlab.journal.models import Note
from designlab.library import bin
from designlab.server.prepare import prepare_database
from tests.factories import client_of, make_user
from tests.library.sites import Site, new_database


@pytest.fixture
def note(game):
    note = game.notes.create(text="Keep me")
    note.move_to_bin()
    return note


@pytest.fixture
def partner(game):
    return client_of(make_user("partner", game, "owner"))


def told(client, route, *arguments):
    page = client.post(reverse(route, args=arguments), follow=True)
    assert page.status_code == 200
    return [(message.level_tag, str(message)) for message in page.context["messages"]]


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ("restore", "restore", ("success", "Restored: Keep me")),
        ("restore", "delete_for_good", ("error", bin.RESTORED)),
        ("delete_for_good", "restore", ("error", bin.GONE)),
        ("delete_for_good", "delete_for_good", ("success", "Deleted for good.")),
    ],
)
def test_the_second_person_is_told_the_truth(as_owner, partner, note, first, second, said):
    told(as_owner, first, "note", note.pk)
    assert told(partner, second, "note", note.pk) == [said]
    assert Note.objects.exists() == (first == "restore")


def test_a_restore_between_the_look_up_and_the_deletion_wins(note):
    bin.restore(Note.with_binned.get())
    with pytest.raises(Refusal, match="has been restored"):
        bin.delete_for_good(note)
    assert Note.objects.exists()


def test_both_who_move_one_thing_to_the_bin_succeed(as_owner, partner, game, version):
    for route in (["bin_version", game.slug, "1.0"], ["bin_game", game.slug]):
        assert told(as_owner, *route) == told(partner, *route)


@pytest.mark.slow
@pytest.mark.database
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_of_a_restore_and_a_deletion_at_once_only_one_succeeds(kind, tmp_path, django_db_blocker):
    def attempt(act, item):
        connections["default"] = site.connect()
        try:
            seen = type(item).with_binned.get(pk=item.pk)
            both_have_looked.wait()
            act(seen)
        except Refusal:
            return False
        finally:
            connections["default"].close()
        return True

    both_have_looked = Barrier(2)
    with (
        django_db_blocker.unblock(),
        new_database(kind) as url,
        Site(tmp_path, url).entered() as site,
        ThreadPoolExecutor(2) as pool,
    ):
        prepare_database()
        owner = User.objects.create_user("owner")
        for _ in range(8):
            game = create_game(owner, "Fog")
            for item in (game.notes.create(), Note.objects.create(author=owner), game):
                item.move_to_bin()
                restored, deleted = pool.map(
                    attempt, [bin.restore, bin.delete_for_good], [item] * 2
                )
                is_there = type(item).objects.filter(pk=item.pk).exists()
                assert (restored, deleted) == (is_there, not is_there)
