"""The log form's fields that read more than a plain number."""

from typing import Any

from django import forms

from designlab.errors import Refusal
from designlab.formats.answers import read_length
from designlab.formats.scores import read_score


class Score(forms.Field):
    def to_python(self, value: Any) -> float | None:
        try:
            return read_score(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class Minutes(forms.Field):
    def to_python(self, value: Any) -> float | None:
        text = (value or "").strip()
        if not text:
            return None
        if (minutes := read_length(text)) is None:
            raise forms.ValidationError("Type a number of minutes, or a time such as 1h 30m.")
        return minutes
