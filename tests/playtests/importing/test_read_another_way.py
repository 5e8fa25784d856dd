"""An earlier reading is made here by a mapping, and stored as 0.1.0 did or as this release does."""

import pytest

from designlab.formats.feedback import read_feedback
from designlab.formats.mapping import ScaleEnds, TableMapping
from designlab.formats.plays import read_plays
from designlab.playtests.exporting import playtest_records
from designlab.playtests.importing.feedback import Responses, import_feedback
from designlab.playtests.importing.plays import Playtests, import_plays
from designlab.playtests.importing.repeats import arrivals
from designlab.playtests.importing.undoing import imports_of, undo_import
from designlab.playtests.models import Answer
from tests.playtests.importing.steps import as_0_1_0_left_it, erase, results


@pytest.fixture(params=["this release", "0.1.0"])
def forget(request, game):
    return lambda: as_0_1_0_left_it(game) if request.param == "0.1.0" else None


def plays(game, text, **choices):
    return import_plays(game, read_plays(text.encode(), TableMapping(**choices)).plays)


def responses(game, text, **choices):
    return import_feedback(game, read_feedback(text.encode(), TableMapping(**choices)).reviews)


def answers():
    return list(Answer.objects.order_by("response", "question").values_list("question", "number"))


def test_players_move_out_of_the_notes_and_measures(game, forget):
    log = "Date,Ann,Bo,Gewinner\n2026-03-01,12,9,Ann\n2026-03-01,7,15,Bo"
    plays(game, log, roles={"Ann": "measure", "Bo": "measure", "Gewinner": "remark"})
    forget()
    assert plays(game, log) == 0
    assert results(game) == [
        [("Ann", 12, True), ("Bo", 9, False)],
        [("Ann", 7, False), ("Bo", 15, True)],
    ]
    assert list(game.playtests.values_list("notes", "measures")) == [("", {})] * 2


def test_plays_that_were_cut_elsewhere_are_cut_again(game, forget):
    log = "Player,Score,Won\nAnn,1,y\nBo,2,n\nCy,3,y\nAnn,4,n\nBo,5,n\nDi,6,y"
    plays(game, log, play_mark="3")
    forget()
    before = results(game)
    assert plays(game, log, play_mark="2") == 1
    assert [sorted(seats) for seats in results(game)] == [
        [("Ann", 1, True), ("Bo", 2, False)],
        [("Ann", 4, False), ("Cy", 3, True)],
        [("Bo", 5, False), ("Di", 6, True)],
    ]
    undo_import(imports_of(game).first())
    assert [sorted(seats) for seats in results(game)] == [sorted(seats) for seats in before]


def test_numbers_follow_their_players_when_the_seats_are_reordered(game):
    plays(game, "Date,Player,Score,Boats\n2026-03-01,Ann,9,3\n2026-03-01,Bo,7,5")
    plays(game, "Date,Player,Score,Boats,Seat\n2026-03-01,Ann,9,4,2\n2026-03-01,Bo,7,5,1")
    (record,) = playtest_records(game)
    assert [player["name"] for player in record["players"]] == ["Bo", "Ann"]
    assert record["measures"] == {"boats": [5, 4]}
    undo_import(imports_of(game).first())
    assert playtest_records(game)[0]["measures"] == {"boats": [3, 5]}


def test_playtests_that_the_file_no_longer_makes_are_named(game):
    log = "Date,Play,Spieler,Punkte\n2026-03-01,1,Ann,3\n2026-03-01,1,Bo,4"
    plays(game, log, roles={"Spieler": "remark", "Punkte": "measure"})
    (arrival,) = arrivals(records := Playtests(game), read_plays(log.encode()).plays)
    assert arrival.status == "changed"
    assert "made 1 playtest that it does not hold" in records.notices[0]


def test_names_dates_and_ratings_are_corrected_in_place(game, forget):
    form = "Tid,Navn,Fun (1 = best),Art\n14/03/2026 19.05.11,Ann,1,3\n14/03/2026 19.06.11,Bo,4,3"
    as_words = dict.fromkeys(("Tid", "Navn", "Art"), "question")
    responses(game, form, roles=as_words, scales={"C": ScaleEnds(1, 5)})
    forget()
    before = answers()
    assert responses(game, form) == 0
    stored = [(one.tester.name, one.created_at.month) for one in game.responses.order_by("pk")]
    assert stored == [("Ann", 3), ("Bo", 3)]
    assert answers() == [("Art", 3), ("fun", 5), ("Art", 3), ("fun", 2)]
    undo_import(imports_of(game).first())
    assert answers() == before


def test_a_scale_that_turns_out_longer_is_widened_for_earlier_answers(game):
    responses(game, "Name,Art\nAnn,4")
    assert responses(game, "Name,Art\nAnn,4\nBo,9") == 1
    assert {answer.asked.span for answer in Answer.objects.all()} == {(1, 10)}


def test_a_rating_whose_heading_names_an_erased_tester_stays_a_rating(game, owner):
    plays(game, "Players,Winner\nQuilla/Bo,Bo")
    responses(game, "Name,Quilla's teaching (1-7)\nBo,6")
    erase(owner, "Quilla")
    answer = Answer.objects.get()
    assert "Quilla" not in answer.question + answer.definition
    assert (answer.asked.key, answer.asked.span, answer.value) == (answer.question, (1, 7), 6)


def test_a_header_that_was_taken_for_a_response_is_named(game):
    form = "Respondent ID,Start Date,Rate,\n,,Art,Pace\n1,2026-03-14 19:05:11,4,2"
    responses(game, form, header_rows=(1,))
    (arrival,) = arrivals(records := Responses(game), read_feedback(form.encode()).reviews)
    assert arrival.status == "changed"
    assert "made 1 response that it does not hold" in records.notices[0]
