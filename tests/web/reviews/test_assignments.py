import csv
import datetime
import io
from collections import Counter
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from designlab.errors import Refusal
from designlab.groups.assignments import set_withdrawn
from designlab.groups.members import add_member
from designlab.groups.models import Assignment
from designlab.groups.review_grid import grid_of
from designlab.groups.reviews import begin_review, erase_review, keep_draft
from designlab.groups.shelf import shelve, take_off
from designlab.library.bin import restore
from tests.factories import client_of
from tests.groups.factories import make_member, make_shelved
from tests.groups.review_steps import assign, change, hands, in_days, send, writing

pytestmark = pytest.mark.slow


def standings(assignment):
    rows = grid_of(assignment).rows
    return {(r.member.name, c.column.title): str(c.standing) for r in rows for c in r.cells}


def leave(member):
    member.left_at = timezone.now()
    member.save()


def test_the_usual_assignment_needs_nothing_typed(club):
    teacher, address = client_of(club.teacher.user), reverse("new_assignment", args=[club.group.pk])
    form = teacher.get(address).context["form"]
    page = teacher.post(address, {one.name: one.value() or [] for one in form}, follow=True)
    assert "0 of 6 reviews sent" in page.text
    assert hands(Assignment.objects.get()) == {
        "Annika": {"Oases", "Strays"},
        "Bodil": {"Moths", "Strays"},
        "Cyrus": {"Moths", "Oases"},
    }


def test_nobody_is_dealt_a_game_whose_team_they_are_on_or_join(club):
    club.bo.entry.game.memberships.create(user=club.ann.user, role="viewer")
    assignment = assign(club.group, 2)
    assert hands(assignment)["Annika"] == {"Strays"}
    club.cy.entry.game.memberships.create(user=club.ann.user, role="editor")
    assert "Annika" not in hands(assignment)


def test_reference_games_are_chosen_and_never_dealt(club):
    entry = make_shelved(club.teacher, "Camel Up")
    entry.is_reference = True
    entry.save()
    assert "Camel Up" not in set().union(*hands(assign(club.group, 9)).values())
    chosen = assign(club.group, chosen=[entry, club.ann.entry], includes_organisers=True)
    both = {"Camel Up", "Moths"}
    assert hands(chosen) == {"Annika": {"Camel Up"}, "Bodil": both, "Cyrus": both, "Teacher": both}


def test_latecomers_and_late_games_are_dealt_in_around_begun_work(club):
    assignment = assign(club.group, 1)
    begun = [begin_review(assignment.reviews.get(member=one)) for one in (club.ann, club.bo)]
    make_shelved(make_member(club.group, "Dara"), "Seesaw")
    dealt = hands(assignment)
    assert Counter(title for hand in dealt.values() for title in hand) == dict.fromkeys(
        ("Moths", "Oases", "Strays", "Seesaw"), 1
    )
    assert [dealt[one.member.name] for one in begun] == [{one.title} for one in begun]


@pytest.mark.parametrize(
    "go", [take_off, lambda entry: entry.game.move_to_bin(), lambda entry: entry.game.delete()]
)
def test_a_game_that_goes_is_replaced_unless_its_review_is_begun(club, go):
    assignment = assign(club.group, 2)
    begun = begin_review(assignment.reviews.get(member=club.bo, entry=club.ann.entry))
    go(club.ann.entry)
    make_shelved(club.teacher, "Seesaw")
    dealt = hands(assignment)
    assert "Moths" in dealt["Bodil"]
    assert dealt["Cyrus"] == {"Oases", "Seesaw"}
    assert send(begun).response is None
    assert standings(assignment)["Bodil", "Moths"] == "done"


def test_a_leaver_owes_nothing_and_what_they_sent_stays_in_the_grid(club):
    assignment = assign(club.group, 2)
    sent, begun = assignment.reviews.filter(member=club.ann).order_by("game_title")
    send(sent), begin_review(begun)
    leave(club.ann)
    assert standings(assignment) == {
        ("Annika", "Oases"): "done",
        ("Bodil", "Strays"): "waiting",
        ("Cyrus", "Oases"): "waiting",
    }
    assert club.ann.reviews.count() == 2


def test_the_due_minute_in_the_sites_time_zone_divides_done_from_late(club, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    day = in_days(7).date()
    fields = {"title": "T", "games": "dealt", "reviews_each": 2, "form": "playtest-review"}
    address = reverse("new_assignment", args=[club.group.pk])
    client_of(club.teacher.user).post(address, fields | {"due_on": day})
    assignment = Assignment.objects.get()
    last = datetime.datetime.combine(day, datetime.time(23, 59, 59), ZoneInfo("Pacific/Auckland"))
    first, second = assignment.reviews.filter(member=club.ann).order_by("game_title")
    with time_machine.travel(last.timestamp(), tick=False):
        send(first)
        assert standings(assignment)["Annika", "Strays"] == "waiting"
    with time_machine.travel(last.timestamp() + 1, tick=False):
        send(second), send(first, "Corrected after it was due")
        make_shelved(make_member(club.group, "Dara"), "Seesaw")
        seen = standings(assignment)
        assert [seen["Annika", "Oases"], seen["Annika", "Strays"]] == ["done", "late"]
        assert Counter(seen.values())["missing"] == 4
        assert "Dara" not in hands(assignment)
        change(assignment, due_at=in_days(3))
        assert standings(assignment)["Annika", "Strays"] == "done"
        assert len(hands(assignment)["Dara"]) == 2


def test_leaving_and_coming_back_after_the_due_date_wipes_out_nothing(club):
    assignment = assign(club.group, 2)
    send(assignment.reviews.get(member=club.bo, entry=club.ann.entry))
    with time_machine.travel(in_days(9)):
        before = standings(assignment)
        leave(club.ann)
        assert "Annika" not in {name for name, _ in standings(assignment)}
        shelve(add_member(club.group, club.ann.user, "Annika"), club.ann.entry.game)
        assert standings(assignment) == before
    assert before["Annika", "Oases"] == "missing"


def test_one_who_joins_a_games_team_keeps_their_words_and_is_dealt_another(club):
    assignment = assign(club.group, 1)
    review = begin_review(assignment.reviews.get(member=club.ann))
    keep_draft(review, writing(review, "Half a thought"))
    review.entry.game.memberships.create(user=club.ann.user, role="editor")
    assert hands(assignment)["Annika"] == {"Oases", "Strays"} - {review.title}
    with pytest.raises(Refusal, match="joined the team"):
        send(review)
    assert "Half a thought" in client_of(club.ann.user).get(review.get_absolute_url()).text


@pytest.mark.parametrize("absence", ["taken off", "binned"])
def test_a_review_sent_while_its_game_was_away_arrives_when_it_is_back(club, absence):
    entry, game = club.ann.entry, club.ann.entry.game
    review = begin_review(assign(club.group, 2).reviews.get(member=club.bo, entry=entry))
    for _ in range(2):
        take_off(entry) if absence == "taken off" else game.move_to_bin()
        if not review.sent_at:
            review = send(review)
            assert not review.response
        shelve(club.ann, game) if absence == "taken off" else restore(game)
    response = game.responses.get()
    assert (response.tester.name, response.version.label) == ("Bodil", "1.0")
    assert (response.created_at, response.answers.get().number) == (review.sent_at, 4)


def test_withdrawing_and_asking_for_less_take_only_what_is_not_begun(club):
    assignment = assign(club.group, 2)
    for review in assignment.reviews.filter(member=club.ann):
        begin_review(review)
    change(assignment, reviews_each=1)
    assert [len(hand) for _, hand in sorted(hands(assignment).items())] == [2, 1, 1]
    set_withdrawn(assignment, True)
    assert [*hands(assignment)] == ["Annika"]
    set_withdrawn(assignment, False)
    assert len(hands(assignment)) == 3


def test_discarding_a_review_gives_the_same_game_back(club):
    assignment = assign(club.group, 1)
    before = hands(assignment)
    erase_review(begin_review(assignment.reviews.get(member=club.ann)), even_if_sent=False)
    assert hands(assignment) == before


@pytest.mark.parametrize(
    ("bad", "said"),
    [({"each": 21}, "1 to 20 reviews"), ({}, "1 to 20 games"), ({"each": 1, "days": -1}, "passed")],
)
def test_a_bad_assignment_is_refused(club, bad, said):
    with pytest.raises(Refusal, match=said):
        assign(club.group, bad.get("each"), due_at=in_days(bad.get("days", 1)))
    assert not Assignment.objects.exists()


def test_an_organisers_own_form_is_asked_and_a_begun_review_keeps_its_questions(club):
    teacher = client_of(club.teacher.user)
    fields = {"title": "Week 3", "q1-wording": "Which verb matters most?", "q1-kind": "text"}
    page = teacher.post(reverse("new_review_form", args=[club.group.pk]), fields, follow=True)
    own = club.teacher.user.questionnaires.get()
    assert page.context["form"]["form"].value() == own.form.key
    assignment = assign(club.group, 2, form=own.form.key)
    early, late = assignment.reviews.filter(member=club.ann)
    early = begin_review(early)
    change(assignment, form="design-analysis")
    assert [one.wording for one in begin_review(early).asked] == ["Which verb matters most?"]
    assert len(begin_review(late).asked) == 11


def test_the_csv_has_a_row_for_each_review_asked_for_and_no_unsent_word(club):
    assignment = assign(club.group, chosen=[club.ann.entry], hides_reviewers=True)
    send(assignment.reviews.get(member=club.bo), "=Good", learn_time="about 10 minutes")
    begun = begin_review(assignment.reviews.get(member=club.cy))
    keep_draft(begun, writing(begun, "Unsent"))
    address = reverse("export_assignment", args=[club.group.pk, assignment.pk])
    text = client_of(club.teacher.user).get(address).content.decode("utf-8-sig")
    names = ("Reviewer", "Game", "Version", "Status", "Hidden from the designer")
    names += ("How much fun was it, and why?", "How many minutes did learning it take?")
    assert [[row[name] for name in names] for row in csv.DictReader(io.StringIO(text))] == [
        ["Bodil", "Moths", "1.0", "Done", "yes", "4", "10"],
        ["Cyrus", "Moths", "", "Started", "yes", "", ""],
    ]
    assert "'=Good" in text
    assert "Unsent" not in text


def test_the_grid_can_be_narrowed_to_a_name_a_game_or_those_who_owe(club):
    assignment = assign(club.group, chosen=[club.ann.entry])
    send(assignment.reviews.get(member=club.bo))
    teacher = client_of(club.teacher.user)

    def shown(**query):
        rows = teacher.get(assignment.get_absolute_url(), query).context["rows"]
        return [row.member.name for row in rows]

    assert shown() == ["Annika", "Bodil", "Cyrus"]
    assert [shown(q="ann"), shown(q="moth"), shown(owing="on")] == [
        ["Annika"],
        ["Bodil", "Cyrus"],
        ["Cyrus"],
    ]


def test_no_page_needs_more_queries_for_a_larger_class(club, same_queries):
    assignment = assign(club.group, 2, includes_organisers=True)
    for review in (assignment.reviews.filter(member=one)[0] for one in (club.ann, club.teacher)):
        send(review)

    def grow():
        for number in range(4):
            make_shelved(make_member(club.group, f"New {number}"), f"Game {number}")
        change(assignment, reviews_each=5)
        for review in assign(club.group, 2, includes_organisers=True).reviews.all()[::2]:
            send(review)
        for review in assignment.reviews.all()[::3]:
            send(review)

    group, one = [club.group.pk], [club.group.pk, assignment.pk]
    pages = [reverse(name) for name in ("home", "my_reviews", "export_my_reviews")]
    pages += [reverse(name, args=group) for name in ("assignments", "group_reviews")]
    pages += [reverse(name, args=one) for name in ("assignment", "export_assignment")]
    same_queries(client_of(club.teacher.user), pages, grow)
