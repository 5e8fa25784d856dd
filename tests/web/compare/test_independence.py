"""A verdict counts only playtests that are known to be real and apart."""

import datetime

import pytest

from designlab.playtests.feedback.responses import Given, record_response
from tests.factories import make_version
from tests.web.compare.plays import dots, noted, panels, play

FRIDAY = datetime.date(2024, 5, 3)


@pytest.fixture
def second(game, version):
    return make_version(game, "2.0")


@pytest.fixture
def page(as_owner, game):
    return lambda end="": panels(as_owner.get(f"/games/{game.slug}/compare/{end}"))


def trickle_in(version, ratings):
    for day, fun in enumerate(ratings, start=1):
        sent = datetime.datetime(2024, 5, day, 12, tzinfo=datetime.UTC)
        record_response(version.game, {"fun": Given(value=fun)}, version=version, created_at=sent)


def test_unlinked_answers_of_different_days_are_one_dot_and_no_verdict(page, version, second):
    trickle_in(version, (1, 2, 1, 2, 1))
    trickle_in(second, (5, 4, 5, 4, 5))
    fun = page()["fun"]
    assert fun.finding == "Too early: 1.0 has 1 playtest and 2.0 has 1 playtest."
    assert [[value for value, _ in side] for side in dots(fun)] == [[1.4], [4.6]]
    assert fun.sample_size == "1.0: no playtests, 5 answers · 2.0: no playtests, 5 answers"
    assert [row.cells[0] for row in page("trend/")["fun"].tables[0].rows] == ["1", "1"]
    assert page("trend/")["fun"].sample_size == "Answers about 2 versions, with no playtest"


def test_unlinked_answers_add_nothing_to_the_playtests_they_may_be_about(page, version, second):
    for fun in (4, 5):
        play(second, [fun])
    trickle_in(second, (1, 1, 1))
    fun = page()["fun"]
    assert "2.0 has 2 playtests" in fun.finding
    assert sorted(value for value, _ in dots(fun)[1]) == [1, 4, 5]
    assert "Hollow dots are not counted: answers not linked to a playtest." in fun.notes


def test_one_groups_undated_plays_are_one_playtest(page, second):
    for minutes in (10, 20, 30):
        noted(play(second, minutes=minutes), date=None)
    assert "2.0 has 1 playtest" in page()["length"].finding


def test_a_play_with_no_names_is_no_new_group(page, second):
    for players in (["", ""], "AB", "CD"):
        play(second, players=players, date=FRIDAY, minutes=20)
    assert "2.0 has 2 playtests" in page()["length"].finding


def test_rematches_past_midnight_belong_to_their_evening(page, second):
    last = play(second, date=FRIDAY, minutes=20)
    for _ in range(2):
        last = noted(play(second, date=FRIDAY + datetime.timedelta(1), minutes=20), follows=last)
    assert "2.0 has 1 playtest" in page()["length"].finding


def test_plays_listed_in_finishing_order_say_nothing_of_seats(page, second):
    for number in range(7):
        listed = play(second, players=[f"{name}{number}" for name in "ABCD"], winners=(1,))
        noted(listed, seat_order_known=False, measures={"gold": [9, 2, 4, 1]})
    found = page()
    assert found["seats-1"].finding == "No verdict: nobody recorded who sat where."
    assert found["seats-1"].notes == ("Not counted: 7 games whose seat order was not recorded.",)
    assert "2.0 has no playtests" in found["lead-gold"].finding


def test_six_games_on_one_evening_are_one_playtest_of_the_seats(page, second):
    for _ in range(6):
        play(second, players="ABCD", date=FRIDAY, winners=(1,))
    seats = page()["seats-1"]
    assert seats.finding == "Too early: 2.0 has 1 playtest."
    assert seats.tables[0].rows[0].cells == ["1", "1", "¼", "5 of 5"]
    assert len(dots(seats)[0]) == 6


def test_the_summary_says_why_six_playtests_are_too_few(as_owner, game, version, second):
    play(version, players="ABCD", date=FRIDAY, winners=(1,))
    for _ in range(6):
        play(second, players="ABCD", date=FRIDAY, winners=(1,))
    words = " ".join(as_owner.get(f"/games/{game.slug}/compare/").text.split())
    assert "1.0 has 1 playtest; 2.0 has 6 playtests, which count as 1." in words
    assert "One group's plays on one day count as one." in words


def test_a_seat_gets_a_verdict_only_if_people_take_turns_at_it(page, version, second):
    for turn in range(7):
        kept = play(version, players=["A", *(f"{n}{turn}" for n in "BCD")], winners=(1,))
        moved = play(second, players=("ABCD" * 3)[turn : turn + 4], winners=(1,))
        noted(kept, measures={"gold": [20 + turn, 2, 2, 2]})
        noted(moved, measures={"gold": [turn, 2, 2, 2]})
    found = page()
    for key in ("seats-0", "lead-gold"):
        assert found[key].finding.startswith("No verdict: one person had seat 1")
    assert found["seats-1"].finding == "Clear: seat 1 won 7 of 7; a fair share is 1¾."


def test_a_game_in_which_a_bot_stood_in_is_one_with_bots(page, second):
    play(second, winners=(1,)).seats.filter(number=1).update(bot_moves=2)
    assert page()["seats-1"].notes == ("Not counted: 1 game played with bots.",)
