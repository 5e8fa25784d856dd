import csv

import pytest
from django.test import Client
from django.urls import reverse

from designlab.designs.models import Game
from designlab.groups.members import add_member
from designlab.groups.plays import open_shelf_table
from designlab.groups.shelf import shelf_of
from designlab.library.copying import own_copy
from designlab.library.erasure import erase_tester, traces_of
from designlab.library.format import read_game, write_game
from designlab.playtests.log.own_measures import add_measure, record_counts
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Playtest
from designlab.playtests.testers.register import tester_named as named
from tests.factories import make_draft, make_version
from tests.groups.factories import make_member, make_shelved
from tests.library.erasure.test_erasing import rows_holding
from tests.library.test_search import found
from tests.simulations.steps import sample
from tests.web.groups.endings import ENDINGS, replace_the_owner
from tests.web.page_forms import open_form
from tests.web.printing.test_online_decks import quick_sheets, sheet_made_by  # noqa: F401

pytestmark = pytest.mark.slow

PRIVATE = "Teamonly"


def log_a_play(club, entry=None, **typed):
    entry = entry or club.entry
    form = open_form(club.ben.client, club.address("log_shelf_play", entry.pk))
    assert form.send(**{"name_n2": "Cleo", "score_n1": "3", "score_n2": "5"} | typed).url
    return entry.game.playtests.latest("pk")


def correction_form(club, playtest):
    address = club.address("correct_shelf_play", club.entry.pk, playtest.pk)
    return open_form(club.ben.client, address)


def test_a_member_logs_a_play_and_the_designer_sees_who_did(club):
    playtest = log_a_play(club, notes="Too long.")
    seats = [(str(seat), seat.score, seat.won) for seat in playtest.seats.all()]
    assert seats == [("Ben", 3, False), ("Cleo", 5, True)]
    assert "Logged by <bdi>Ben</bdi>" in club.ada.client.get(playtest.get_absolute_url()).text
    assert club.ben.client.get(playtest.get_absolute_url()).status_code == 404
    copy = read_game(write_game(club.game), club.ada.user)
    assert str(copy.playtests.get().from_shelf) == "Ben of Game Design 101"


def test_the_forms_suggest_nothing_from_the_notebook(club):
    draft = make_draft(club.game, rules=PRIVATE)
    earlier = create_playtest(club.game, None, [PRIVATE])
    earlier.seats.update(team=PRIVATE, role=PRIVATE)
    add_measure(club.game, PRIVATE, "number")
    club.game.problems.create(title=PRIVATE)
    log, start = (club.address(n, club.entry.pk) for n in ("log_shelf_play", "start_shelf_table"))
    pages = [club.ben.client.get(log, {"again": earlier.pk}), club.ben.client.get(start)]
    pages += [open_form(club.ben.client, log).send(change=c) for c in ("same", "measure", "add")]
    assert [(page.status_code, PRIVATE in page.text) for page in pages] == [(200, False)] * 5
    assert open_form(club.ben.client, log).send(version=draft.pk).status_code == 200
    assert open_form(club.ben.client, start).send(version=draft.ref).status_code == 404
    draft.refresh_from_db()
    assert (draft.is_draft, club.game.playtests.count()) == (True, 1)


def test_a_correction_keeps_and_never_shows_what_the_team_added(club):
    playtest = log_a_play(club, notes="Too long.")
    opened_before = correction_form(club, playtest)
    Playtest.objects.update(notes=f"Too long.\n\n{PRIVATE} thought.")
    cleo = named(club.game, "Cleo")
    cleo.name = f"{PRIVATE} Cleo"
    cleo.save()
    add_measure(club.game, PRIVATE, "by_seat")
    record_counts(Playtest.objects.get(), {club.game.own_measures.get().key: [71.5, 2]})
    first, second = (seat.pk for seat in playtest.seats.all())
    assert not any(
        secret in str(correction_form(club, playtest).tag) for secret in (PRIVATE, "71.5")
    )
    assert PRIVATE not in opened_before.send(minutes="soon").text
    assert "order stays" in opened_before.send(rows=f"s{second} s{first}").text
    assert opened_before.send(notes="Too short.", **{f"score_s{first}": "9"}).status_code == 302
    playtest.refresh_from_db()
    assert playtest.notes == f"Too short.\n\n{PRIVATE} thought."
    seats = [(str(seat), seat.won) for seat in playtest.seats.all()]
    assert seats == [("Ben", True), (cleo.name, False)]
    assert list(playtest.measures.values()) == [[71.5, 2]]


def test_a_play_that_was_logged_by_mistake_is_taken_back_unless_it_has_feedback(club):
    first, second = log_a_play(club), log_a_play(club)
    club.game.responses.create(playtest=second)
    for playtest in (first, second):
        club.ben.client.post(club.address("take_back_shelf_play", club.entry.pk, playtest.pk))
    assert list(club.game.playtests.all()) == [second]


def test_erasing_a_member_as_a_tester_takes_their_name_and_words_from_their_play(club):
    log_a_play(club, notes="My hamster won.")
    Playtest.objects.update(notes="My hamster won.\n\nAsk Ben why.")
    tester = named(club.game, "Ben")
    keys = [each.key for each in traces_of(tester, club.ada.user).mentions if each.is_sure]
    erase_tester(tester, club.ada.user, mention_keys=keys, photo_ids=[])
    playtest = Playtest.objects.get()
    assert playtest.notes == "[erased]\n\nAsk [erased] why."
    assert "Ben" not in f"{playtest.from_shelf} {playtest.from_shelf.typed}"
    assert rows_holding("hamster") == []


def test_search_finds_the_group_and_its_published_rules_and_no_more(club):
    make_draft(club.game, rules="# Secret\n\nDraw two.")
    create_playtest(club.game, notes="Draw more.")
    assert found(club.ben.client, "draw") == {"Rules": ["Play"]}
    assert list(found(club.ben.client, "101")) == ["Groups"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_access_ends_at_once_and_the_designer_keeps_everything(club, ending):
    version = make_version(club.game, "2.0", cards={"Moth": 2}, rules="Draw.")
    playtest, deck = log_a_play(club), sheet_made_by(club.ben.client, version)
    table = open_shelf_table(club.entry, club.ben, seats=2)
    join = reverse("join_table", args=[table.code])
    addresses = [
        *(each.get_absolute_url() for each in (club.game, version, club.entry, table)),
        club.address("shelf_play", club.entry.pk, playtest.pk),
        club.address("log_shelf_play", club.entry.pk),
        club.ben.client.post(join, {"name": "Ben"}).url,
        reverse("shared_screen", args=[table.stream_token]),
        deck,
    ]
    assert {club.ben.client.get(address).status_code for address in addresses} == {200}
    assert ENDINGS[ending](club).status_code == 302
    for client in (club.ben.client, Client()):
        answers = {a: client.get(a, follow=True) for a in [*addresses, join]}
        assert [a for a, page in answers.items() if "Lantern Moths" in page.text] == []
        assert answers[deck].status_code == 404
    assert found(club.ben.client, "draw") == {}
    assert Playtest.objects.get(pk=playtest.pk).from_shelf.member_name == "Ben"


def test_a_new_owner_who_joins_later_has_not_shelved_the_game(club):
    replace_the_owner(club)
    add_member(club.group, club.game.memberships.get().user, "Outsider")
    assert list(shelf_of(club.group)) == []


def test_an_archived_group_is_read_only_and_comes_back_whole(club):
    ENDINGS["archived"](club)
    teacher = club.teacher.client
    assert "was archived" in teacher.get(club.address("group")).text
    assert teacher.get(club.address("group_progress")).status_code == 403
    assert teacher.get(club.game.get_absolute_url()).status_code == 404
    assert teacher.post(club.address("shelve_reference"), {"title": "Go"}).status_code == 409
    assert "is archived" in club.ben.client.get(club.address("group")).text
    open_form(teacher, club.address("group"), "Reopen").send()
    assert club.ben.client.get(club.entry.get_absolute_url()).status_code == 200


def test_a_sample_is_shelved_as_a_private_copy_without_its_own_records(club):
    camel_up = sample("camel-up")
    assert camel_up.responses.exists()
    for _ in range(2):
        club.teacher.client.post(club.address("shelve_reference"), {"game": camel_up.pk})
    entry = shelf_of(club.group).get(is_reference=True)
    playtest = log_a_play(club, entry, notes=PRIVATE)
    assert (entry.game.versions.count(), entry.game.responses.count()) == (2, 0)
    assert playtest.version.label == "first-edition"
    assert found(Client(), PRIVATE) == {}
    assert Client().get(playtest.get_absolute_url()).status_code == 404
    assert own_copy(camel_up, club.teacher.user) != entry.game
    refused = club.ben.client.post(club.address("shelve_game"), {"game": camel_up.pk})
    assert "can no longer be put" in refused.text
    assert not Game.objects.filter(is_sample=True, shelf_entries__isnull=False).exists()


def test_an_organiser_sees_versions_change_notes_and_counts(club):
    second = make_version(club.game, "2.0", "=Fewer moths", rules="Draw two.")
    make_draft(club.game, rules=PRIVATE)
    log_a_play(club)
    create_playtest(club.game, second, [PRIVATE])
    create_playtest(club.game, second).move_to_bin()
    create_playtest(club.game)
    open_shelf_table(club.entry, club.ben, seats=2)
    file = club.teacher.client.get(club.address("group_progress_file")).content.decode()
    rows = list(csv.reader(file.splitlines()[1:]))
    assert [[row[2], *row[4:]] for row in rows] == [
        ["1.0", "", "0", "0"],
        ["2.0", "'=Fewer moths", "2", "1"],
        ["", "", "1", "0"],
    ]
    counts = "2 playtests, 1 from this shelf"
    assert counts in club.teacher.client.get(club.entry.get_absolute_url()).text
    assert counts not in club.ben.client.get(club.entry.get_absolute_url()).text


def test_no_page_needs_more_queries_for_a_larger_group(club, same_queries):
    def grow():
        for number in range(3):
            make_shelved(make_member(club.group, f"Student {number}"), f"Game {number}")
            make_version(club.game, f"2.{number}", "Changed", rules=f"Draw {number}")
            log_a_play(club)

    club.teacher.user.is_staff = True
    club.teacher.user.save()
    names = ("group", "group_members", "group_progress", "group_link")
    pages = [*map(club.address, names), club.entry.get_absolute_url(), reverse("accounts")]
    same_queries(club.teacher.client, pages, grow)


def test_a_play_of_no_version_is_shown_among_the_versions_that_it_is_counted_with(club):
    club.game.playtests.create()
    page = club.teacher.client.get(club.address("group_progress"))
    assert "<bdi>Version not noted</bdi><span>1 play</span>" in page.text
