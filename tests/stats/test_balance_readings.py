"""What a balance report makes of given tallies."""

from designlab.analysis.balance.report import NOTHING_YET, ONLY_RANDOM, report_of
from designlab.analysis.balance.words import with_interval
from designlab.stats.balance import readings
from designlab.stats.balance.planning import next_trial
from designlab.stats.methods import Estimate
from games.balance import topics
from games.balance.evidence import WHOLE, Evidence, Outline, Subject, Tally

OUTLINE = Outline(2, (2,), sides=2, is_sheet=True, effort=20, ladder=(4, 12, 32), keen_effort=100)


def against_random(results, work=0):
    tallies = {
        OUTLINE.skill(effort).key: Tally(games, work, {topics.WON: {"": wins * WHOLE}})
        for effort, (wins, games) in results.items()
    }
    return Evidence(OUTLINE, tallies)


def first_seat_wins(wins, games, work=0):
    seats = {"0": wins * WHOLE, "1": (games - wins) * WHOLE}
    return Tally(games, work, {topics.DECIDED: {"": games}, topics.SEAT: seats})


def test_luck_is_not_named_while_the_other_efforts_beat_random_play():
    assert readings.luck(OUTLINE, against_random({32: (31, 67)})).verdict == "found"
    evidence = against_random({4: (62, 106), 12: (28, 45), 32: (31, 67), 100: (21, 27)})
    assert readings.luck(OUTLINE, evidence).verdict == "open"


def test_luck_that_was_named_on_few_games_keeps_its_share_of_the_work():
    evidence = against_random({4: (50, 100), 12: (50, 100), 32: (31, 67), 100: (5, 10)}, 1_000)
    evidence.tallies[OUTLINE.random().key] = Tally(300, 1_000)
    evidence.tallies[OUTLINE.even().key] = first_seat_wins(50, 100, 2_000)
    assert next_trial(OUTLINE, evidence) == OUTLINE.skill(32)


def test_a_seats_interval_does_not_widen_when_keener_bots_agree():
    def games_read(keen):
        tallies = {OUTLINE.even().key: first_seat_wins(660, 1_000), OUTLINE.keen().key: keen}
        return readings.seats(OUTLINE, Evidence(OUTLINE, tallies))[0]["Seat 1"].games

    assert games_read(first_seat_wins(140, 200)) == 1_000
    assert games_read(first_seat_wins(195, 200)) == 200


def test_a_report_with_nothing_to_go_on_does_not_look_clean():
    assert report_of(Evidence()).unsettled == [NOTHING_YET]
    assert ONLY_RANDOM in report_of(Evidence(OUTLINE, {OUTLINE.random().key: Tally(3)})).unsettled


def test_more_games_are_not_asked_for_to_judge_a_lone_button():
    outline = Outline(2, (2,), sides=2, subjects={"option:Roll": Subject("line 5")})
    even = Tally(100, 0, {topics.HOLDERS: {"option:Roll": 200}})
    evidence = Evidence(outline, {outline.even().key: even})
    assert "option" not in " ".join(report_of(evidence).unsettled)
    even.counts |= {t: {"option:Roll": 2} for t in (topics.CONTESTED, topics.BY_CHANCE)}
    assert "1 option" in " ".join(report_of(evidence).unsettled)


def test_a_sentence_rounds_its_interval_as_a_chart_does():
    assert with_interval(Estimate(0.93, 0.868, 0.961)) == "93% of games (87% to 96%)"


def test_a_long_game_is_finished_once_before_the_work_is_shared_out():
    outline = Outline(4, (2, 3, 4), sides=4)
    assert (
        next_trial(outline, Evidence(outline, {outline.random().key: Tally(0, 9_000)}))
        == outline.random()
    )
