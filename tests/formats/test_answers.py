import pytest

from designlab.formats import answers


def cases(table):
    return [(text, value) for value, texts in table.items() for text in texts]


MINUTES = {
    10: ["about 10 minutes", "ten mins", "10", "TEN", "~10", "It took 10 min. Not bad!"],
    7.5: ["5-10 min", "5\u201310 minutes", "five to ten minutes", "between 5 and 10 min", "7,5"],
    30: ["half an hour", "a half hour", "0.5 hours"],
    90: ["1h 30m", "1h30m", "1 hour and 30 minutes", "an hour and a half", "1 and a half hours"],
    60: ["an hour", "sixty minutes"],
    25: ["twenty-five minutes", "a 25-minute teach"],
    0.5: ["30 seconds"],
    0: ["0"],
    None: [
        *("quick", "2 rounds", "under 5 minutes", "5 min to read, 20 min to get it", ""),
        *("at least ten minutes", "less than about 5 min", "It didn\u2019t take 10 minutes"),
        *("25 hours", "1441", "-5", "-5 min", "1h 30", "1,000 minutes", "5 moves", "1/2 hour"),
        *("a hundred and ten minutes", "an hour or two", "three quarters of an hour"),
        *("seventy five minutes", "seventy-five minutes"),
    ],
}
YES_NO = {
    "yes": ["Yep!", "Yes, with more players", "sure I would", "Yes\nwith four", "yes - soon"],
    "no": ["Nope.", "Definitely not", "not really, no", "No because it drags"],
    "maybe": ["Not sure", "Perhaps\u2026"],
    None: [
        *("No idea", "Yes and no", "Yes ___ No ___", "I wanted to undo a bet", ""),
        *("No-one did", "Nothing", "Definitely not sure", "Yes?", "Yes if it is shorter"),
    ],
}
SCALE = {
    4: ["4", "4/5, a bit long", " 4 out of 5"],
    None: ["Yes, loved it", "8/10", "3.5", "4 of us played", "4/50", "0", "6", "4.5/5", ""],
}
COUNT = {3: ["3", "3 times, for scoring"], 0: ["None", "never."], None: ["3 rules", "2.5", "-1"]}


@pytest.mark.parametrize(("text", "value"), cases(MINUTES))
def test_minutes(text, value):
    assert answers.read_minutes(text) == value


@pytest.mark.parametrize(("text", "value"), cases(YES_NO))
def test_yes_no(text, value):
    assert answers.read_yes_no(text) == value


@pytest.mark.parametrize(("text", "value"), cases(SCALE))
def test_scale(text, value):
    assert answers.read_scale(text) == value


@pytest.mark.parametrize(("text", "value"), cases(COUNT))
def test_count(text, value):
    assert answers.read_count(text) == value


def test_a_choice_is_the_whole_answer():
    options = ("too short", "right", "too long")
    assert answers.read_choice("Too long!", options) == "too long"
    assert answers.read_choice("right at the start", options) is None
