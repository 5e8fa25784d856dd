import datetime

import pytest
from bs4 import BeautifulSoup
from django import forms
from django.http import QueryDict

from designlab.web.edits import OPENED, EditForm
from designlab.web.forms import Day, LongText

STORED = {
    "title": "Moths",
    "text": "One\n\nTwo\n\nThree",
    "day": datetime.date(2020, 2, 3),
    "size": "s",
    "shared": True,
    "colours": ["red", "blue"],
}
AS_SENT = STORED | {"text": "One\r\n\r\nTwo\r\n\r\nThree", "day": "2020-02-03", "shared": "on"}


class Example(EditForm):
    title = forms.CharField(required=False)
    text = LongText()
    day = Day(required=False)
    size = forms.ChoiceField(choices=[("s", "Small"), ("m", "Medium"), ("l", "Large")])
    shared = forms.BooleanField(required=False)
    colours = forms.MultipleChoiceField(
        choices=[(each, each) for each in ("red", "blue", "green")], required=False
    )


def hidden_copy(form):
    return BeautifulSoup(form.opened(), "html.parser").input["value"]


def saved(mine, theirs, opened=None):
    data = QueryDict(mutable=True)
    data[OPENED] = opened or hidden_copy(Example(initial=STORED))
    for name, value in (AS_SENT | mine).items():
        if value is not None:
            data.setlist(name, value if isinstance(value, list) else [value])
    return Example(data, initial=STORED | theirs)


@pytest.mark.parametrize(
    "theirs",
    [
        {"text": "Other"},
        {"day": None},
        {"day": datetime.date(2021, 1, 1)},
        {"size": "l"},
        {"shared": False},
        {"colours": []},
    ],
)
def test_changes_to_different_fields_are_both_kept(theirs):
    form = saved({"title": "Lamps"}, theirs)
    assert form.is_valid()
    assert form.cleaned_data == STORED | theirs | {"title": "Lamps"}


def test_an_untick_is_kept_beside_another_change():
    form = saved({"shared": None}, {"title": "Lamps"})
    assert form.is_valid()
    assert (form.cleaned_data["shared"], form.cleaned_data["title"]) == (False, "Lamps")


def test_changes_to_different_lines_and_choices_are_both_kept():
    form = saved(
        {"text": "1\r\n\r\nTwo\r\n\r\nThree", "colours": ["red", "blue", "green"]},
        {"text": "One\n\nTwo\n\n3", "colours": ["blue"]},
    )
    assert form.is_valid()
    assert form.cleaned_data["text"] == "1\n\nTwo\n\n3"
    assert form.cleaned_data["colours"] == ["blue", "green"]


def test_the_same_change_in_both_places_is_no_clash():
    assert saved({"title": "Lamps"}, {"title": "Lamps"}).is_valid()


def test_a_clash_shows_both_and_saving_again_settles_it():
    mine, theirs = (
        {"size": "m", "text": "One\n\nMine\n\nThree"},
        {"size": "l", "text": "One\n\n<b>Theirs\n\nThree", "title": "Lamps"},
    )
    form = saved(mine, theirs)
    assert not form.is_valid()
    assert form.clashes == (("Text", "Mine", "<b>Theirs"), ("Size", "Medium", "Large"))
    assert "&lt;b&gt;Theirs" in str(form)
    assert form["title"].value() == "Lamps"

    again = saved(mine | {"title": "Lamps"}, theirs, opened=hidden_copy(form))
    assert again.is_valid()
    assert again.cleaned_data == STORED | theirs | mine


def test_a_field_added_since_keeps_its_value():
    before = Example(initial=STORED)
    del before.fields["shared"]
    form = saved({"shared": None}, {}, opened=hidden_copy(before))
    assert form.is_valid()
    assert form.cleaned_data["shared"] is True


def test_what_was_typed_into_a_field_that_has_gone_is_shown():
    form = saved({"title": "Lamps"}, {})
    del form.fields["title"]
    assert not form.is_valid()
    assert "Lamps" in str(form)


@pytest.mark.parametrize("opened", ["{", "[]", '{"title": 3}'])
def test_a_post_without_a_readable_copy_stores_what_it_says(opened):
    form = saved({}, {"title": "Lamps"}, opened=opened)
    assert form.is_valid()
    assert form.cleaned_data["title"] == "Moths"
