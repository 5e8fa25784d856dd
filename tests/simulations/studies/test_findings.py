import msgspec
import pytest

from designlab.analysis.balance.changes import changes_between
from designlab.analysis.balance.report import report_of
from designlab.errors import Refusal
from designlab.simulations.studies.balance import Study
from designlab.stats.balance.experiments import Experiments
from games.balance import topics
from games.balance.evidence import WHOLE, Evidence, merged
from games.engine import WATCHER, Game, Replay
from tests.simulations.studies import planted
from tests.simulations.studies.playing import evidence_of, named, played

slow = pytest.mark.slow


def slowly(*values):
    return pytest.param(*values, marks=slow)


@pytest.mark.parametrize(
    ("name", "kind", "subject"),
    [
        ("TEAMS", "seat", "Red"),
        ("FAULT", "stall", "Line 15"),
        ("ENDLESS", "stall", "Line 5"),
        slowly("STRONG_CARD", "strong_card", "Dragon"),
        slowly("HEAD_START", "seat", "Seat 1"),
        slowly("LUCK", "luck", "The game"),
        slowly("RUNAWAY", "runaway", "The game"),
        slowly("DEALT_STRONG_CARD", "strong_card", "Dragon"),
        slowly("DOMINANT", "dominant_option", "Cheat"),
        slowly("TOO_DEAR", "dead_card", "Palace"),
        slowly("JUNK", "dead_card", "Junk"),
        slowly("NEVER_OFFERED", "dead_option", "Retire"),
        slowly("WORTHLESS", "dead_option", "Sulk"),
    ],
)
def test_a_planted_fault_is_named_with_a_chart_and_a_game(name, kind, subject):
    findings = report_of(evidence_of(name, until=(kind, subject))).findings
    [finding] = [each for each in findings if (each.kind, each.subject) == (kind, subject)]
    assert finding.estimate.low <= finding.estimate.value <= finding.estimate.high
    assert any(bar.is_marked for bar in finding.chart.bars)
    study = Study(getattr(planted, name))
    log = study.replay(finding.example)
    replay = Replay(*log, study.plugin)
    assert replay.screen(replay.steps[-1], WATCHER).seats
    assert (Game(*log, study.plugin).result is None) == (kind == "stall")


@slow
@pytest.mark.parametrize("name", ["FAIR", "ONLY_RANKS"])
def test_a_symmetric_game_has_no_finding(name):
    assert named(evidence_of(name, 900)) == set()


@slow
def test_a_card_is_not_strong_because_winners_hold_it():
    evidence = evidence_of("TROPHIES", 1_500)
    even = evidence[evidence.outline.even()]
    holders, won = (even.count(topic, "card:Cup") for topic in (topics.HOLDERS, topics.HOLDERS_WON))
    assert won / WHOLE / holders > 0.65
    assert Experiments(evidence.outline, evidence).denied("card:Cup").games > 30
    assert named(evidence) <= {("luck", "The game")}


@slow
def test_the_only_way_to_score_is_not_a_dominant_option():
    sheet = """
players 2
each player has
  counter coins
  counter score, secret
play 4 rounds
  one turn each
    choose
      "Earn"
        roll a d6 as pips
        add pips to coins
      "Build" if coins >= 3
        take 3 from coins
        add 1 to score
finish, highest score wins
"""
    evidence = played(planted.content(sheet), 600)
    assert evidence[evidence.outline.denial("option:Build")].games >= 10
    assert ("dominant_option", "Build") not in named(evidence)


def test_a_fault_is_told_with_its_line_and_the_rest_of_the_report_goes_on():
    report = report_of(evidence_of("FAULT", until=("stall", "Line 15")))
    assert report.findings[0].text.endswith("hit a fault at line 15. This divides by zero.")
    assert {"Finished", "Stopped by a fault"} == set(report.lengths[0].endings)
    study = Study(planted.FAULT)
    lines = Game(*study.replay(report.findings[0].example), study.plugin).log(WATCHER)
    assert lines[-1].text.endswith("Line 15: This divides by zero.")


def test_a_sheet_that_faults_before_its_first_move_has_only_that_finding():
    content = planted.content("players 2\ncounter x\nadd 1 / x to x\nask for a n from 1 to 2")
    [finding] = report_of(played(content, 500)).findings
    assert (finding.subject, finding.estimate.value) == ("Line 3", 1)
    assert len(Study(content).replay(finding.example).entries) == 1


def test_those_who_play_together_get_a_win_rate_and_every_count_a_length():
    report = report_of(played(planted.content(planted.COOPERATIVE, goal=10), 300))
    assert report.win_rate.value > 0.9
    assert report.win_rate_text.startswith("Bots that try win")
    lengths = [(each.players, each.median, each.unit) for each in report.lengths]
    assert lengths == [(1, 4, "moves"), (2, 4, "moves")]
    assert "Wins by seat" not in [chart.title for chart in report.charts]


def test_a_sheet_that_needs_people_says_so():
    with pytest.raises(Refusal, match="needs people"):
        Study(planted.content("players 2\nneeds people\nask for a n from 1 to 2"))


def test_evidence_is_json_and_adds_up_the_same_in_any_order():
    study = Study(planted.FAULT)
    parts = [study.bench(seed).play_until(Evidence(), lambda e: e.games > 50) for seed in "abc"]
    stored = [msgspec.json.decode(msgspec.json.encode(part), type=Evidence) for part in parts]
    assert merged(*parts) == merged(stored[2], merged(stored[1], stored[0]))
    assert merged(*parts).games == sum(part.games for part in parts)
    assert report_of(merged(*parts)) == report_of(merged(*stored[::-1]))


def test_a_game_that_is_cut_short_goes_on_in_the_next_slice():
    bench, evidence = Study(planted.FAIR).bench("slices"), Evidence()
    for _ in range(200):
        more = bench.play(evidence, 0)
        assert more.games <= 1
        evidence = merged(evidence, more)
    assert evidence.games > 5
    assert report_of(Evidence()).findings == []


def test_a_change_removes_a_finding_only_once_the_later_report_rules_it_out():
    before = evidence_of("FAULT", until=("stall", "Line 15"))
    bench = Study(planted.FAIR).bench("short")
    short = bench.play_until(Evidence(), lambda known: bool(known.outline))
    unsure = changes_between(before, short)
    assert (unsure.removed, len(unsure.maybe_removed)) == ([], 1)
    after = evidence_of("FAIR", 150)
    assert changes_between(before, after).text == "This change removed 1 finding."
    assert [each.kind for each in changes_between(after, before).brought] == ["stall"]


def test_a_fault_on_another_line_is_still_the_same_finding():
    before = evidence_of("FAULT", until=("stall", "Line 15"))
    moved = planted.content("# A comment\n" + planted.FAULT.sheet)
    changes = changes_between(before, played(moved, 500, ("stall", "Line 16")))
    assert ([each.subject for each in changes.kept], changes.brought) == (["Line 16"], [])
