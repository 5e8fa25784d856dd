"""The names that a group gives, and the testers that a designer has already."""

from uuid import uuid4

import pytest
from django.urls import reverse

from designlab.errors import Refusal
from designlab.groups.logged_plays import correct_shelf_play, log_shelf_play
from designlab.groups.plays import open_shelf_table
from designlab.groups.reviews import review_game
from designlab.groups.roles import leave_group
from designlab.groups.shelf import shelve
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.by_hand import Sitter, TypedPlay
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.testers import roster
from designlab.tables import seating
from tests.groups.factories import make_group, make_member
from tests.groups.review_steps import send

pytestmark = pytest.mark.slow


def own_tester(club, name):
    return create_playtest(club.game, None, [name]).seats.get().tester


def reviewer(member, entry):
    return send(review_game(member, entry)).response.tester


def seated(club, name):
    return seating.join(open_shelf_table(club.entry, club.ben, seats=2), name).seat.tester


def test_a_shelfs_table_shows_no_name_but_the_one_that_was_typed(club):
    games = roster.games_owned_by(club.ada.user)
    roster.rename_tester(own_tester(club, "Sam"), games, "Samantha Private", ["Sam"])
    roster.rename_tester(reviewer(club.ben, club.entry), games, "Ben the Grump", ["Ben"])
    assert [seated(club, name).name for name in ("Sam", "Ben")] == ["Sam", "Ben"]
    assert seated(club, "samantha private").name == "samantha private"


def test_a_classmate_is_one_tester_and_not_an_earlier_one_with_their_name(club):
    brother, classmate = own_tester(club, "Ben"), reviewer(club.ben, club.entry)
    play = log_shelf_play(club.entry, club.ben, TypedPlay(players=[Sitter("ben")]), uuid4())
    seat = play.playtest.seats.get()
    answer = record_response(club.game, {"fun": Given(value=3)}, playtest=play.playtest, name="Ben")
    assert seat.tester == answer.tester == seated(club, "Ben") == classmate != brother
    assert own_tester(club, "Ben") == brother

    sister = own_tester(club, "Cleo")
    correct_shelf_play(play, TypedPlay(players=[Sitter("Cleo", seat.pk)]))
    assert play.playtest.seats.get().tester != sister


def test_the_designer_is_asked_and_a_merge_lasts(club):
    friend, classmate = own_tester(club, "Ben"), reviewer(club.ben, club.entry)
    page = club.ada.client.get(reverse("testers", args=[club.game.slug]))
    assert "Merge Ben (from a group) and Ben" in page.text
    roster.merge_testers(classmate, friend, roster.games_owned_by(club.ada.user))
    assert reviewer(club.ben, club.entry) == seated(club, "Ben") == friend


def test_the_designer_can_log_a_classmate_and_another_group_has_its_own(club):
    classmate = reviewer(club.ben, club.entry)
    assert own_tester(club, "Ben") == classmate
    other = make_group(club.ada.user, "Tuesday Club")
    stranger = make_member(other.group, "Ben", user=club.teacher.user)
    assert reviewer(stranger, shelve(other, club.game)) != classmate


def test_a_name_stays_taken_by_someone_who_left_reviews_behind(club):
    cleo = make_member(club.group, "Cleo")
    reviewer(club.ben, club.entry)
    for member in (club.ben, cleo):
        leave_group(member)
    with pytest.raises(Refusal, match="who was in this group"):
        make_member(club.group, "Ben", user=cleo.user)
    assert make_member(club.group, "Cleo", user=club.ben.user).name == "Cleo"
