"""Tables in which no header says which column has the names."""

import pytest

from tests.formats.cards.test_shapes import read


@pytest.mark.parametrize("cells", [("-", "-", "3,4,4", "-", "1,1,2"), ("a", "b", "a", "b", "a")])
def test_a_column_that_does_not_tell_the_cards_apart_is_asked_about(cells):
    rows = [f"{n};{cell};{n % 2}" for n, cell in enumerate(cells)]
    (question,) = read("\n".join(["ID;Needs;Cost", *rows]).encode()).questions
    assert question.text == "Which column holds the cards’ names?"
    assert [answer.label.split()[0] for answer in question.answers] == ["ID", "Needs"]


def test_a_column_of_different_words_is_taken_with_a_notice():
    found = read(b"ID;Weather;Cost\n1;Fog;2\n2;Sun;1\n3;Sun;3")
    assert not found.questions
    assert "No column is headed “Name”, so names were taken from “Weather”." in found.notices
