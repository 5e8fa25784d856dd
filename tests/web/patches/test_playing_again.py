from django.test import Client
from django.urls import reverse

from designlab.playtests.patches.making import Target
from designlab.tables import edits, play, starting, swapping
from designlab.tables.models import Table
from designlab.tables.next_table import next_table
from tests.tables.helpers import fresh, play_on, started


def post(client, name, table, **fields):
    return client.post(reverse(name, args=[table.playtest.game.slug, table.playtest_id]), fields)


def finished(game, version, **more):
    table, links = started(game, version, **more)
    play.end_early(table, play.Tap(0))
    return table, links


def test_phones_and_the_tv_follow_to_the_next_table_with_seats_rotated(game, version, as_owner):
    table, links = finished(game, version, seats=3, options={"rounds": "3"})
    for _ in range(2):
        post(as_owner, "play_again", table)
    new = Table.objects.exclude(pk=table.pk).get()
    assert [str(seat) for seat in new.playtest.seats.all()] == ["Ben", "Bot 2", "Ana"]
    assert (new.playtest.version, new.playtest.options) == (version, {"rounds": "3"})

    page = Client().get(links[0].get_absolute_url(), follow=True)
    assert (page.context["table"], page.context["visitor"].seat) == (new, 2)
    assert "How was the last game?" in page.text
    screen = Client().get(reverse("shared_screen", args=[table.stream_token]), follow=True)
    assert screen.context["table"] == new


def test_a_freed_seat_does_not_follow_and_a_closed_lobby_leads_nowhere(game, version, as_owner):
    table, links = finished(game, version)
    post(as_owner, "play_again", table)
    new = next_table(table)
    swapping.free_seat(new, new.playtest.seats.get(tester__name="Ana"))
    assert Client().get(links[0].get_absolute_url()).status_code == 200
    starting.cancel(new)
    assert Client().get(links[1].get_absolute_url()).status_code == 200
    post(as_owner, "play_again", table)
    assert Client().get(links[1].get_absolute_url()).status_code == 302


def test_a_game_in_play_cannot_be_played_again(game, version, as_owner):
    table, _ = started(game, version)
    assert post(as_owner, "play_again", table).status_code == 409
    assert Table.objects.count() == 1


def test_one_tap_starts_the_next_play_on_the_patched_version(game, version, as_owner):
    table, _ = started(game, version, options={"rounds": "3"})
    edits.patch_table(table, play.Tap(0), Target(key="rounds"), "1")
    play_on(table)
    for _ in range(2):
        onward = post(
            as_owner, "use_patches", table, patch=table.playtest.patches.get().pk, play=""
        )
    new = next_table(fresh(table))
    assert (onward.url, game.versions.count()) == (new.get_absolute_url(), 2)
    assert (new.playtest.options, new.playtest.is_patched) == ({"rounds": "1"}, False)
    played = new.playtest.version
    assert (played.parent, played.is_draft, played.change_note) == (
        version,
        False,
        "rounds: 2 → 1.",
    )


def test_patches_stay_in_their_draft_when_its_table_cannot_open(game, version, as_owner):
    table, _ = started(game, version)
    edits.patch_table(table, play.Tap(0), Target(key="rounds"), "1")
    play_on(table)
    post(as_owner, "play_again", table)
    onward = post(as_owner, "use_patches", table, patch=table.playtest.patches.get().pk, play="")
    assert onward.url == game.versions.get(is_draft=True).get_absolute_url()
    assert "No table was opened. The next table is open already." in as_owner.get(onward.url).text
    assert Table.objects.count() == 2
