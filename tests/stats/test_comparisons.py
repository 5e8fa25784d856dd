import pytest

from designlab.stats.comparisons import compare
from designlab.stats.measures import AMOUNT, LENGTH, OUTCOME, RATING, YES_ANSWER
from designlab.stats.samples import CountedPlay, Observation, Sample
from designlab.stats.verdicts import Claim, Strength, judge
from tests.stats.samples import sample


def claim(key, sequential_p):
    return Claim(key, "", p=sequential_p / 7, sequential_p=sequential_p)


def verdict(kind, a, b):
    return judge([compare("it", kind, a, b).claim])["it"].text


@pytest.mark.parametrize(
    ("kind", "a", "b", "words"),
    [
        (RATING, (3, 4, 3), (4, 5), "Too early: 3.3 has 2 playtests."),
        (RATING, (3,), (), "Too early: 2.0 has 1 playtest and 3.3 has no playtests."),
        (RATING, (3, 3, 3), (5, 5, 5), "Every playtest of each version gave the same result."),
        (RATING, (2.8, 3, 3.2), (3.9, 4.1, 4.3), "Clear: 3.3 was rated 1.1 higher (0.3 to 1.9)."),
        (RATING, (3.9, 4.1, 4.3), (2.8, 3, 3.2), "Clear: 3.3 was rated 1.1 lower (0.3 to 1.9)."),
        (RATING, (2.8, 3, 3.2), (3, 3.2, 3.4), "Can't tell yet: from 0.6 lower to 1.0 higher."),
        (RATING, (1, 5, 1), (5, 1, 5), "Can't tell yet: from 4.0 lower to 4.0 higher."),
        (LENGTH, (38, 40, 42), (19, 20, 21), "Clear: 3.3 was 50% shorter (38% to 59%)."),
        (LENGTH, (20, 40, 0), (19, 20, 21), "Too early: 2.0 has 2 playtests."),
        (AMOUNT, (-1, 0, 1), (9, 10, 11), "Clear: 3.3 was 10.0 higher (5.8 to 14.2)."),
        (
            YES_ANSWER,
            ([1, 0], [1, 0], [0, 0]),
            ([1, 1], [1, 0], [1, 0]),
            "Can't tell yet: from 87 percentage points lower to 100 higher.",
        ),
        (OUTCOME, [0] * 5, [1] * 5, "Clear: 3.3 was 100 percentage points higher (25 to 100)."),
        (OUTCOME, [0] * 4, [1] * 4, "Hint: 3.3 may be higher. Luck often does this; test it next."),
    ],
)
def test_verdict_wording(kind, a, b, words):
    assert verdict(kind, sample("2.0", *a), sample("3.3", *b)) == words


def test_fisher_not_newcombe_decides_an_outcome():
    words = verdict(OUTCOME, sample("2.0", 0, 0, 0), sample("3.3", 1, 1, 1))
    assert words.startswith("Can't tell yet")


def test_many_answers_at_one_table_are_one_playtest():
    words = verdict(RATING, sample("2.0", [1, 2] * 10), sample("3.3", [4, 5] * 10))
    assert words == "Too early: 2.0 has 1 playtest and 3.3 has 1 playtest."


def test_plays_of_one_sitting_count_once_but_are_all_shown():
    evening = Sample("3.3", tuple(Observation(CountedPlay(n, "friday"), n) for n in (3, 4, 5)))
    comparison = compare("fun", RATING, sample("2.0", 1, 2, 3), evening)
    assert comparison.claim.otherwise == "Too early: 3.3 has 1 playtest."
    assert list(comparison.sides[1].plays.values()) == [3, 4, 5]
    assert comparison.notes == ("Plays by one group on one day count as one playtest.",)


def test_a_regular_who_rated_one_version_is_left_out_and_the_page_says_so():
    a = sample("2.0", *({"both": n, "grump": 1} for n in (3, 4, 5)))
    b = sample("3.3", {"both": 3, "guest": 5}, {"both": 4}, {"both": 5})
    comparison = compare("fun", RATING, a, b)
    assert [side.centre for side in comparison.sides] == pytest.approx([4, 13 / 3])
    assert "leave out 1 repeat tester who rated only one version" in comparison.notes[0]


def test_two_separate_groups_get_no_verdict():
    a = sample("2.0", *({"ann": n} for n in (1, 2, 1)))
    b = sample("3.3", *({"bo": n} for n in (5, 4, 5)))
    assert verdict(RATING, a, b) == "Different people rated these versions."


def test_regulars_keep_their_average_while_the_other_version_is_unrated():
    a = sample("2.0", *({"ann": n} for n in (1, 2, 3)))
    assert compare("fun", RATING, a, sample("3.3")).sides[0].centre == 2


def test_lengths_are_compared_within_one_player_count():
    duels = sample("duels", 5, 6, 5, 6, 5, players=2).observations
    a = sample("2.0", 30, 40, 90)
    b = Sample("3.3", sample("3.3", 35, 40, 45).observations + duels)
    comparison = compare("length", LENGTH, a, b)
    assert comparison.notes == ("Compared at 4 players.",)
    assert [side.centre for side in comparison.sides] == pytest.approx([40, 40])
    assert (len(comparison.sides[1].plays), len(comparison.sides[1].used)) == (8, 3)


def test_advice_says_how_many_playtests_would_settle_it():
    comparison = compare("fun", RATING, sample("2.0", 2.4, 3, 3.6), sample("3.3", 2.9, 3.5, 4.1))
    assert comparison.advice == (
        "Spotting a change of one point takes about 11 playtests a side: "
        "8 more of 2.0 and 8 more of 3.3."
    )


def test_a_result_that_holm_does_not_bear_out_is_a_hint():
    shorter = compare("length", LENGTH, sample("2.0", 35, 40, 48), sample("3.3", 18, 22, 24)).claim
    assert judge([shorter])["length"].strength is Strength.CLEAR
    assert judge([shorter, Claim("fun", "", p=0.9)])["length"].text == (
        "Hint: 3.3 may be shorter. Luck often does this; test it next."
    )


def test_untested_measures_do_not_count_against_the_others():
    verdicts = judge([claim("fun", 0.04), Claim("length", "Too early")])
    assert [one.strength for one in verdicts.values()] == [Strength.CLEAR, Strength.UNTESTED]


def test_a_named_target_is_tested_alone_and_caps_the_rest():
    claims = [claim("fun", 0.04), claim("length", 0.0001), claim("again", 0.9)]
    strengths = [one.strength for one in judge(claims, target="fun").values()]
    assert strengths == [Strength.CLEAR, Strength.HINT, Strength.UNSURE]
