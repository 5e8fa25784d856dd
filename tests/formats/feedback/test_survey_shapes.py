from datetime import date
from pathlib import Path

import pytest

from designlab.formats.feedback import read_feedback
from designlab.formats.feedback.wordings import TITLES
from designlab.formats.mapping import ScaleEnds, TableMapping
from designlab.playtests.feedback.questions import QUESTIONS
from designlab.playtests.importing.response_facts import answers_in

SAMPLES = Path(__file__).parent / "samples"
FUN = "How fun was the game?"


def values(feedback):
    """Each response's name, with each answer's value, or else its words."""
    return [
        (one.name, {k: a.text if a.value is None else a.value for k, a in answers_in(one).items()})
        for one in feedback.reviews
    ]


def column(heading, *cells, **choices):
    rows = [f'Timestamp,"{heading}"', *(f'2026-03-14 19:05:01,"{cell}"' for cell in cells)]
    return read_feedback("\n".join(rows).encode(), TableMapping(**choices))


def grid(drafting, scoring):
    return {"Rate each part [Drafting]": drafting, "Rate each part [Scoring]": scoring}


def own(drafting, material):
    return {
        "Rate each part (1-5) [Drafting]": drafting,
        "Wie gut war das Material? (1-5)": material,
    }


YES, NO = {"fun": 4, "play_again": "yes"}, {"fun": 2, "play_again": "no"}
RIGHT = {
    "feedback-microsoft-forms.csv": [("Ines", YES), ("Tomas", NO)],
    "feedback-qualtrics.xlsx": [("Ines", {"fun": 4}), ("Tomas", {"fun": 2})],
    "feedback-qualtrics-three-headers.csv": [("", YES), ("", NO)],
    "feedback-two-header-rows.csv": [("", YES | grid(5, 2)), ("", NO | grid(3, 1))],
    "feedback-reversed-scale.csv": [("", {"fun": 5}), ("", {"fun": 1})],
    "feedback-ratings-without-values.csv": [
        ("", {"fun": 4} | own(5, 3)),
        ("", {"fun": 2} | own(3, 4)),
    ],
    "feedback-transposed.csv": [
        ("Ines", YES | {"frustration": "The market"}),
        ("Tomas", NO | {"frustration": "Waiting"}),
        ("Priya", YES | {"fun": 5, "frustration": "Nothing"}),
    ],
}


@pytest.mark.parametrize(("name", "responses"), RIGHT.items(), ids=RIGHT)
def test_each_sample_gives_its_responses(name, responses):
    feedback = read_feedback((SAMPLES / name).read_bytes())
    assert (values(feedback), feedback.mapped.questions) == (responses, ())
    assert feedback.reviews[0].date == (None if "transposed" in name else date(2026, 3, 14))


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (
            "Respondent ID,Start Date,First Name,Your name,What did you like?,,The art was good\n"
            ",,,Open-Ended Response,Art,Pace,Response\n"
            "1,03/14/2026 07:05:11 PM,,Ann,Art,Pace,Strongly agree",
            {"What did you like?": "Art; Pace", "The art was good": 5},
        ),
        (
            "StartDate,EndDate,Status,Q1,Q2_1,Q3\n"
            "Start Date,End Date,Response Type,Name,Was it fun? - Trading,"
            "Play again? - Selected Choice\n"
            "2026-03-14 19:05:11,2026-03-14 19:07:40,Survey Preview,Me,1,No\n"
            "2026-03-14 19:15:11,2026-03-14 19:17:40,IP Address,Ann,4,Yes",
            {"Was it fun? [Trading]": 4, "play_again": "yes"},
        ),
        (
            "ID;Startzeit;Fertigstellungszeit;E-Mail;Name;Name2;Wie war es?\n"
            "1;14.3.26 19:05:11;14.3.26 19:07:40;anonymous;;Ann;Gut",
            {"Wie war es?": "Gut"},
        ),
        ("Criteria\tAnn\nFun\t4\nBalance\t3", {"fun": 4, "Balance": 3}),
        (f"Question,Ann\n{FUN},4\nBest bit?,Dice", {"fun": 4, "Best bit?": "Dice"}),
    ],
)
def test_other_layouts(text, answers):
    assert values(read_feedback(text.encode())) == [("Ann", answers)]


@pytest.mark.parametrize(
    "stamp",
    [
        *("2026. 3. 4 오후 7:05:11", "2026/03/04 7:05:11 오후 GMT+9", "2026/3/4 下午 7:05:11"),
        *("2026-3-4 下午07:05:11", "4.3.2026 klo 19.05.11", "2026/03/04 7:05:11 ip. UTC+2"),
        *("04/03/2026 19.05.11", "04.03.2026 kl. 19.05.11", "2026년 3월 4일 오후 7:05:11"),
    ],
)
def test_a_time_stamp_is_known_in_any_language(stamp):
    (review,) = read_feedback(f"\ufeffX,{FUN}\n{stamp},4".encode()).reviews
    assert (review.date, review.mark, list(review.answers)) == (date(2026, 3, 4), "05:11", ["fun"])


@pytest.mark.parametrize(
    ("heading", "cells", "span", "read"),
    [
        ("The art", ["2", "5", "N/A"], (1, 5), [2, 5, None]),
        ("The art", ["2", "9"], (1, 10), [2, 9]),
        ("Would you recommend it?", ["0", "10"], (0, 10), [0, 10]),
        ("The art (1-7)", ["2", "3"], (1, 7), [2, 3]),
        ("Grafik, von 1 bis 10", ["2", "3"], (1, 10), [2, 3]),
        ("The art", ["7/10", "4/10, dull"], (1, 10), [7, 4]),
        ("Rate it (1-5)", ["4", "5", "5", "11"], (1, 5), [4, 5, 5, None]),
        ("Difficulty (1 = easy, 5 = hard)", ["1", "4"], (1, 5), [1, 4]),
        ("Material (1 = sehr gut, 6 = ungenügend)", ["1", "4"], (1, 6), [6, 3]),
        ("On a scale of 1 to 10, 1 being the best, rate the box", ["2"], (1, 10), [9]),
        ("The box", ["1 - Great", "4 - Poor"], (1, 5), [5, 2]),
        ("Fun (1-10)", ["4", "5"], (1, 10), [4, 5]),
    ],
)
def test_a_designers_own_rating_is_a_scale(heading, cells, span, read):
    feedback = column(heading, *cells)
    given = [answers_in(review)[heading] for review in feedback.reviews]
    assert ([one.value for one in given], given[0].question.span) == (read, span)
    assert ([one.text for one in given], feedback.mapped.questions) == (cells, ())


@pytest.mark.parametrize(
    "heading", ["How many players? (1-4)", "Your age", "Seat", "What was your score?", "몇 명?"]
)
def test_a_count_is_no_rating(heading):
    assert values(column(heading, "3", "4"))[0] == ("", {heading: "3"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Name,{FUN}\nAnn,6\nBo,3", "its highest answer is 6"),
        (f"Name,{FUN},Art,Pace\nAnn,4,9,8", "other questions go beyond 5"),
        ("Name,Art (1-5)\nAnn,8\nBo,9", "has 8 among its answers"),
        (f"Name,{FUN} (1 = yay; 5 = meh)\nAnn,1", "which is the better one"),
        (f"Name,Question,Answer\nAnn,{FUN},4\nBo,{FUN},2", "each row seems to be one answer"),
    ],
)
def test_a_doubt_is_asked_about_and_any_answer_settles_it(text, cause):
    (question,) = read_feedback(text.encode()).mapped.questions
    assert cause in question.text
    for answer in question.answers:
        assert read_feedback(text.encode(), answer.choice).mapped.questions == ()


@pytest.mark.parametrize("cell", ["4.0", "4E+00", "\uff14", "4 (good)", "4 stars"])
def test_a_rating_as_a_spreadsheet_or_a_form_shows_it(cell):
    assert values(column(FUN, cell)) == [("", {"fun": 4})]


def test_a_chosen_role_and_scale_are_followed():
    feedback = column("Spaß", "1", "4", roles={"Spaß": "fun"}, scales={"B": ScaleEnds(5, 1)})
    assert [answers for _, answers in values(feedback)] == [{"fun": 5}, {"fun": 2}]
    assert "turned round" in feedback.notices[0]
    assert values(column(FUN, "4", roles={FUN: "question"})) == [("", {FUN: "4"})]


def test_every_built_in_question_is_offered_under_its_title():
    assert {key: question.title for key, question in QUESTIONS.items()} == TITLES


@pytest.mark.parametrize("bullet", ["• ", "\n   - ", "* ", "\uf0b7\t", "o\t"])
@pytest.mark.parametrize(
    "end", ["? Yes ___ No ___ Why", "? Yes _____ No ______ Why?", r" Yes \_\_ No \_\_ Why:"]
)
def test_a_bulleted_answer_under_printed_blanks_is_read(end, bullet):
    text = f"7. Was it fun?\n{bullet}4\n8. Is this a game you would play again{end}\n{bullet}Yep!"
    feedback = read_feedback(text.encode())
    assert values(feedback) == [("", YES)]
    assert feedback.reviews[0].answers["play_again"].text == "Yep!"


@pytest.mark.parametrize(
    "cells",
    [("★★★★☆", "⭐⭐"), ("4. Quite fun", "2. Meh"), ("4 Good", "2 Poor"), ("Good (4)", "Poor (2)")],
)
def test_a_point_is_read_beside_its_label_or_from_stars(cells):
    assert values(column("Art", *cells)) == [("", {"Art": 4}), ("", {"Art": 2})]


@pytest.mark.parametrize("cells", [("2 Players", "4 Players"), ("-1", "2", "0", "1", "2")])
def test_counts_and_signed_answers_stay_words(cells):
    assert [answers["Best"] for _, answers in values(column("Best", *cells))] == list(cells)


@pytest.mark.parametrize(
    ("text", "is_asked"),
    [
        ("Question,Disagree,Neutral,Agree\nIt was fun,1,2,5\nIt was clear,2,2,3", True),
        ("Question,1,2,3,4,5\nWas it fun?,0,1,2,5,3\nWere the rules clear?,1,2,2,4,2", True),
        ("Question,1,2,3\nWas it fun?,4,5,3\nWere the rules clear?,4,4,4", False),
    ],
)
def test_a_summary_of_a_survey_is_not_taken_for_its_responses(text, is_asked):
    questions = read_feedback(text.encode()).mapped.questions
    assert ["how many people" in question.text for question in questions] == [True] * is_asked


def test_agreement_in_seven_points_keeps_them_apart():
    feedback = column("Art", "Strongly agree", "Agree", "Somewhat agree", "Disagree")
    assert [answers["Art"] for _, answers in values(feedback)] == [7, 6, 5, 2]


def test_a_second_name_is_not_dropped_in_silence():
    assert "the first is kept" in read_feedback(b"Name,Player,Fun\nMoths,Ann,4").notices[0]


def test_a_reviews_title_is_no_part_of_the_answer_above_it():
    text = "# A\n1. Was it fun?\nYes\n\n# B\n1. Was it fun?\nNo"
    assert [answers for _, answers in values(read_feedback(text.encode()))] == [
        {"fun": "Yes", "Introduction": "# A"},
        {"fun": "No", "Introduction": "# B"},
    ]


def test_a_row_of_groups_above_the_header_hides_no_name():
    text = "Details,,Views,\nID,Your name,Fun,Play again\n1,Ann,4,Yes\n2,Bo,2,No"
    assert values(read_feedback(text.encode())) == [("Ann", YES), ("Bo", NO)]


@pytest.mark.parametrize(
    "heading", ["Password", "Wallet Address", "Roll number", "Timing - Click Count"]
)
def test_what_traces_a_tester_is_left_out(heading):
    feedback = read_feedback(f"Name,{heading},Was it fun?\nAnn,3,4\nBo,2,5".encode())
    assert values(feedback) == [("Ann", {"fun": 4}), ("Bo", {"fun": 5})]
    assert f"Left out, as contact or tracking details: “{heading}”." in feedback.notices


@pytest.mark.parametrize("heading", ["What is your gender?", "What's your grade level?"])
def test_a_coded_fact_about_the_tester_is_no_rating(heading):
    assert column(heading, 1, 2, 2).mapped.roles == ("date", "question")


def test_trials_of_the_form_are_left_out_of_an_export_of_numbers():
    feedback = read_feedback(
        b"StartDate,EndDate,Status,DistributionChannel,Was it fun?\n"
        b"2026-03-14 19:05,2026-03-14 19:06,1,preview,1\n"
        b"2026-03-14 19:07,2026-03-14 19:08,2,test,2\n"
        b"2026-03-14 20:05,2026-03-14 20:06,0,anonymous,4"
    )
    assert values(feedback) == [("", {"fun": 4})]
    assert "Left out, as totals, units or previews: rows 2 and 3." in feedback.notices


@pytest.mark.parametrize(("cells", "worst"), [((2, 5, 4), 1), ((0, 5, 4), 0)])
def test_a_heading_that_names_only_the_top_gives_the_scale(cells, worst):
    mapped = column("How good was the art? (10 is the highest)", *cells).mapped
    assert (mapped.scales, mapped.questions) == ({1: ScaleEnds(worst, 10)}, ())
