import datetime
from types import SimpleNamespace
from uuid import uuid4

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from designlab.errors import Refusal
from designlab.groups.logged_plays import log_shelf_play, take_back_play
from designlab.groups.nights import arranging, attending
from designlab.groups.nights.standing import NightStanding
from designlab.groups.plays import sign_play
from designlab.groups.roles import leave_group
from designlab.groups.shelf import take_off
from designlab.playtests.log.by_hand import TypedPlay
from designlab.playtests.log.recording import create_playtest
from tests.factories import client_of
from tests.groups.factories import make_group, make_member, make_shelved
from tests.groups.nights.steps import make_night, seating

pytestmark = pytest.mark.slow


@pytest.fixture
def club(db):
    teacher = make_group()
    ann, bo, cy = (make_member(teacher.group, name) for name in ("Ann", "Bo", "Cy"))
    return SimpleNamespace(
        group=teacher.group,
        teacher=teacher,
        ann=ann,
        bo=bo,
        cy=cy,
        fog=make_shelved(ann, "Fog"),
        oars=make_shelved(bo, "Oars"),
    )


def press(club, night, what, *people, **fields):
    ticked = night.attendees.filter(member__in=people).values_list("pk", flat=True)
    fields = {"press": what, "round": night.round, "people": list(ticked)} | fields
    address = reverse("arrange_night", args=[club.group.pk, night.pk])
    return client_of(club.teacher.user).post(address, fields)


def test_whoever_has_tested_most_for_others_is_served_first(club):
    sign_play(create_playtest(club.fog.game, None, ["Bo"]), club.bo)
    for _ in range(2):
        sign_play(create_playtest(club.fog.game, None, ["Ann"]), club.ann)
    night = make_night(club.group, club.fog, club.oars, fewest=3)
    assert seating(night) == {"Oars": ["Bo", "Ann", "Cy", "Teacher"]}
    assert [one.tests_given for one in NightStanding(night).queue] == [1, 0]


def test_each_game_has_a_turn_and_the_credit_lasts_to_the_next_night(club):
    night = make_night(club.group, club.fog, club.oars, fewest=3)
    assert list(seating(night)) == ["Fog"]
    attending.end_night(night)
    night = make_night(club.group, club.fog, club.oars, fewest=3)
    assert list(seating(night)) == ["Oars"]
    press(club, night, "next")
    assert list(seating(night)) == ["Fog"]


def test_a_second_organisers_old_page_does_not_skip_a_round(club):
    night = make_night(club.group, club.fog)
    assert press(club, night, "next").status_code == 302
    assert b"Round 2 has begun" in press(club, night, "next").content
    assert set(night.tables.values_list("round", flat=True)) == {1, 2}


def test_people_can_be_moved_and_a_wrong_count_is_marked(club):
    night = make_night(club.group, club.fog, club.oars, most=2)
    assert seating(night) == {"Fog": ["Ann", "Cy"], "Oars": ["Bo", "Teacher"]}
    press(club, night, f"move {night.tables.first().pk}", club.teacher)
    press(club, night, "watch", club.ann)
    standing = NightStanding(night)
    assert [(laid.players, laid.is_misfit) for laid in standing.tables] == [(2, False), (1, True)]
    press(club, night, "add", club.cy, entry=club.oars.pk)
    press(club, night, "gone", club.bo)
    assert [laid.players for laid in NightStanding(night).tables] == [1, 0, 1]


def test_a_code_opens_one_table_for_everyone_and_proposing_again_keeps_it(club):
    night = make_night(club.group, club.fog, club.oars, most=2)
    first, second = night.tables.all()
    stale = night.tables.first()
    assert not club.fog.game.playtests.exists()
    joined = Client().post(first.get_absolute_url())
    assert client_of(club.cy.user).post(first.get_absolute_url()).url == joined.url
    assert arranging.live_table_of(stale, None).code in joined.url
    playtest = type(club.fog.game.playtests.get()).with_binned.get()
    assert (playtest.seats.count(), playtest.version.label) == (2, "1.0")
    press(club, night, "propose")
    assert Client().get(first.get_absolute_url()).status_code == 200
    assert Client().get(second.get_absolute_url()).status_code == 404
    assert seating(night) == {"Fog": ["Ann", "Cy"], "Oars": ["Bo", "Teacher"]}


@pytest.mark.parametrize("ending", ["round", "night", "shelf", "archive"])
def test_a_code_ends(club, ending):
    night = make_night(club.group, club.fog)
    address = night.tables.get().get_absolute_url()
    if ending == "shelf":
        take_off(club.fog)
    elif ending == "archive":
        club.group.archived_at = timezone.now()
        club.group.save()
    else:
        press(club, night, "next" if ending == "round" else "end")
    assert Client().post(address).status_code == 404
    assert not club.fog.game.playtests.exists()


def test_a_night_that_nobody_ended_is_not_next_weeks(club):
    first = make_night(club.group, club.fog)
    code = first.tables.get().get_absolute_url()
    with time_machine.travel(timezone.now() + datetime.timedelta(days=1)):
        assert attending.start_night(club.group) == first
    with time_machine.travel(timezone.now() + datetime.timedelta(days=7)):
        page = client_of(club.teacher.user).get(reverse("nights", args=[club.group.pk]))
        assert "Start a playtest night" in page.text
        assert "4 came" in page.text
        assert Client().post(code).status_code == 404
        second = NightStanding(attending.start_night(club.group))
        assert (second.present, second.plays[club.bo.pk, club.fog.game_id]) == ([], 1)


def test_those_who_only_watch_reach_the_table_without_taking_a_seat(club):
    night = make_night(club.group, club.fog)
    press(club, night, "watch", club.ann, club.cy)
    code = night.tables.get().get_absolute_url()
    assert 'primary" name="watch"' in client_of(club.ann.user).get(code).text
    designer, other = (
        client_of(one.user).post(code, {"watch": ""}, follow=True) for one in (club.ann, club.cy)
    )
    assert "Start the game" in designer.text
    assert "Waiting for the host" in other.text
    assert [seat.tester for seat in night.tables.get().live.playtest.seats.all()] == [None, None]
    assert "/t/" in Client().post(code, {"watch": ""}).url


def test_a_table_is_hosted_by_someone_at_it_and_outlasts_their_leaving(club):
    night = make_night(club.group, club.fog, club.oars, most=2)
    press(club, night, "gone", club.ann)
    fog = night.tables.first()
    press(club, night, f"move {fog.pk}", club.teacher)
    client_of(club.bo.user).post(fog.get_absolute_url())
    assert night.tables.first().live.playtest.from_shelf.member == club.cy
    leave_group(club.cy)
    press(club, night, f"move {fog.pk}", club.bo)
    assert "Take a seat" in Client().post(fog.get_absolute_url(), follow=True).text


def test_a_logged_play_earns_nothing_if_it_was_a_nights_table_or_a_mistake(club):
    def log(entry):
        return log_shelf_play(entry, club.cy, TypedPlay(date=night.date), uuid4())

    night = make_night(club.group, club.fog)
    log(club.fog)
    take_back_play(log(club.oars))
    log(club.oars).playtest.move_to_bin()
    arranging.next_round(night, 1)
    plays = NightStanding(night).plays
    assert [plays[club.cy.pk, entry.game_id] for entry in (club.fog, club.oars)] == [1, 1]


def test_a_member_comes_and_brings_only_their_own_game(club):
    night, ann = attending.start_night(club.group), client_of(club.ann.user)
    for _ in range(2):
        ann.post(reverse("attend_night", args=[club.group.pk, night.pk]))
    counts = {"fewest": 3, "most": 4}
    for entry, status in ((club.fog, 302), (club.oars, 403)):
        address = reverse("bring_to_night", args=[club.group.pk, night.pk, entry.pk])
        assert ann.post(address, counts).status_code == status
    standing = NightStanding(night)
    assert (list(map(str, standing.present)), str(standing.queue[0].wanted)) == (
        ["Ann"],
        "3–4 players",
    )
    with pytest.raises(Refusal, match="enough people"):
        arranging.propose_tables(night, 1)
    with pytest.raises(Refusal, match="the smaller first"):
        attending.want_test(night, club.fog, 4, 3)


def test_someone_who_leaves_the_group_leaves_the_screen(club):
    night = make_night(club.group, club.fog)
    club.cy.left_at = timezone.now()
    club.cy.save()
    assert seating(night) == {"Fog": ["Ann", "Bo", "Teacher"]}


@pytest.mark.parametrize("page", ["nights", "night_screen"])
def test_more_tables_need_no_more_queries(club, page):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(reverse(page, args=[club.group.pk])).status_code == 200
        return len(made)

    client = client_of(club.teacher.user)
    make_night(club.group, club.fog)
    few = queries()
    more = [make_shelved(make_member(club.group, f"M{n}"), f"G{n}") for n in range(6)]
    assert len(seating(make_night(club.group, *more))) == 5
    assert queries() <= few
