from itertools import count

import pytest

from designlab.analysis.balance.tuned import tuned
from designlab.errors import Refusal
from designlab.simulations.studies.knobs import Knob, knobs_of, with_knob
from designlab.simulations.studies.tuning import Tuning
from designlab.stats.balance.tuning import Aim, TuningEvidence, ValueSearch
from games.balance import topics
from games.balance.evidence import WHOLE, Evidence, Outline, Tally
from tests.simulations.studies import planted

ROUNDS = """
players 2
play length rounds
  roll a d6 as pips
  say "{1 / (length - 9)}"
ask for a guess from 1 to 1
finish, player wins
"""


def tune(content, aim):
    tuning, steps = Tuning(content, knobs_of(content)[0], aim), count()
    evidence = tuning.bench("test").play_until(TuningEvidence(), lambda: next(steps) > 200_000)
    assert tuning.progress(evidence) == 1
    return tuned(tuning, evidence), evidence


def test_a_length_is_found_between_the_first_values_and_confirmed_on_fresh_games():
    result, evidence = tune(planted.content(ROUNDS, length=16), Aim("length", 28, "rounds"))
    assert (result.state, result.value) == ("found", "28")
    assert list(evidence.confirm) == ["28"]
    assert result.change_note.startswith("Changed length from 16 to 28, for games of about 28")


def test_a_value_that_meets_the_aim_is_kept():
    result, _ = tune(planted.content(ROUNDS, length=4), Aim("length", 4, "rounds"))
    assert (result.state, result.value, result.change_note) == ("already", None, "")


def test_a_value_that_faults_is_no_answer():
    result, _ = tune(planted.content(ROUNDS, length=7), Aim("length", 9, "rounds"))
    assert (result.state, result.value) == ("none", None)
    assert result.text.endswith("At 9, games stall or hit a fault.")


def test_it_says_so_when_no_value_evens_the_seats():
    result, _ = tune(planted.content(ROUNDS, length=2), Aim("seats"))
    assert result.state == "none"
    assert "gives even seats" in result.text
    assert "Seat 1 won 100%" in result.text


@pytest.mark.slow
def test_a_head_start_is_tuned_away():
    sheet = planted.LUCK.sheet.replace("play 2", "add bonus to score\nplay 1")
    result, _ = tune(planted.content(sheet, bonus=3), Aim("seats"))
    assert (result.state, result.value) == ("found", "0")


@pytest.mark.slow
def test_a_win_rate_is_met():
    result, _ = tune(planted.content(planted.COOPERATIVE, goal=20), Aim("win_rate", 0.8))
    assert (result.state, result.value) == ("found", "15")


def test_the_knobs_are_the_numbers_that_the_sheet_reads():
    content = planted.content(planted.HAND, "Name,Quantity,Points,Page\nOne,5,1,7", unused=3)
    points, quantity = knobs_of(content)
    assert (points.label, quantity.label) == ("Points of “One”", "Quantity of “One”")
    [card] = with_knob(with_knob(content, points, "4"), quantity, "2").card_lists[0].cards
    assert (card.quantity, card.cells) == (2, {"Points": "4", "Page": "7"})
    with pytest.raises(Refusal, match="not a number that the referee reads"):
        Tuning(content, Knob("unused", "3", "unused"), Aim("seats"))


def test_a_value_is_not_given_up_after_one_bad_start():
    outline = Outline(1, (1,), is_together=True)

    def won(wins, games):
        tally = Tally(games, counts={topics.WON: {"": wins * WHOLE}})
        return Evidence(outline, {outline.even().key: tally})

    aim = Aim("win_rate", 0.5)
    values = ValueSearch(aim, "4", False, TuningEvidence()).first_values()
    evidence = TuningEvidence({value: won(60, 60) for value in values} | {"0": won(12, 14)})
    assert ValueSearch(aim, "4", False, evidence).next_games() == ("search", "0")
