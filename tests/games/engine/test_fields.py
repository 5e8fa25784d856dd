import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Number, Pick, Point, Refused, Text, with_names
from games.engine.contract.fields import stored

COLOURS = {"red": "Red team", "blue": "Blue team"}


@pytest.mark.parametrize(
    ("field", "raw", "value"),
    [
        (Number(), " −12 ", -12),
        (Number(), "3.0", 3),
        (Number(), ["7"], 7),
        (Number(places=2), "1,5", 150),
        (Number(optional=True), "", None),
        (Pick(COLOURS), " RED", "red"),
        (Pick(["yes"], least=0), "", None),
        (Pick([0, 1, 2], 1, 2, of="seat"), ["2", "0"], [2, 0]),
        (Pick([0, 1, 2], 0, 2, of="seat"), None, []),
        (Point(0, 0, 9, 9), "3, 4", [3, 4]),
        (Point(0, 0, 9, 9), ["3,4"], [3, 4]),
        (Text(5), [" hello "], "hello"),
    ],
)
def test_a_field_reads_what_a_form_sends_and_what_it_stored(field, raw, value):
    assert field.read(raw) == value
    assert field.read(stored(value)) == value


@pytest.mark.parametrize(
    ("field", "raw", "sentence"),
    [
        (Number(), "1.5", "Enter a whole number."),
        (Number(), "1,000", "Enter a number, in plain digits."),
        (Number(), "1e999999", "Enter a number, in plain digits."),
        (Number(0, 250, 2), "3", "Enter a number from 0.00 to 2.50."),
        (Pick(COLOURS), "green", "Choose red or blue."),
        (Pick(COLOURS), None, "Pick one."),
        (Pick([0, 1, 2], 2, 2), [1, "1"], "Pick each one only once."),
        (Pick([0, 1, 2], 2, 2), [1], "Pick 2."),
        (Point(0, 0, 9, 9), "3,40", "That spot is off the board."),
        (Text(3), "four", "Use at most 3 characters."),
    ],
)
def test_a_field_refuses_in_a_sentence(field, raw, sentence):
    with pytest.raises(Refused) as refusal:
        field.read(raw)
    assert str(refusal.value) == sentence


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None)
@given(ANY_JSON)
def test_any_input_is_read_to_something_storable_or_refused(raw):
    for field in (Number(places=1), Pick(COLOURS, 0, 2), Pick([0, 1]), Point(0, 0, 9, 9), Text()):
        try:
            value = field.read(raw)
        except Refused:
            continue
        assert field.read(stored(value)) == value


def test_choices_carry_labels_seats_and_the_default():
    assert [(c.token, c.label, c.chosen) for c in Pick(COLOURS, default="blue").choices()] == [
        ("red", "Red team", False),
        ("blue", "Blue team", True),
    ]
    (choice,) = Pick([1], of="seat").choices()
    assert (choice.seat, with_names(choice.label, ["Ann", "Bo"])) == (1, "Bo")


def test_floats_are_never_stored():
    with pytest.raises(TypeError):
        stored({"share": [0.5]})
