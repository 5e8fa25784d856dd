"""The log form's fields for the designer's own measures."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from designlab.formats.scores import write_score
from designlab.playtests.log.own_measures import Count
from designlab.playtests.models import OwnMeasure
from designlab.web.playtests.fields import Score

Kind = OwnMeasure.Kind


def field_name(measure: OwnMeasure, row_key: str = "") -> str:
    return f"count_{measure.pk}_{row_key}"


def fields_for(measure: OwnMeasure, row_keys: Sequence[str]) -> dict[str, forms.Field]:
    if measure.kind == Kind.BY_SEAT:
        return {
            field_name(measure, key): _number(f"Seat {number} {measure}")
            for number, key in enumerate(row_keys, start=1)
        }
    if measure.kind == Kind.NUMBER:
        return {field_name(measure): _number(measure.name)}
    yes_or_no = forms.TypedChoiceField(
        label=measure.name,
        choices=[("1", "Yes"), ("0", "No"), ("", "Not noted")],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )
    return {field_name(measure): yes_or_no}


def count_in(
    cleaned: Mapping[str, Any], measure: OwnMeasure, row_keys: Sequence[str], unnamed: int
) -> Count | None:
    if measure.kind != Kind.BY_SEAT:
        count: float | None = cleaned[field_name(measure)]
        return count
    counts = [cleaned[field_name(measure, key)] for key in row_keys] + [None] * unnamed
    return counts if any(each is not None for each in counts) else None


def as_typed(measure: OwnMeasure, count: Count, row_keys: Sequence[str]) -> dict[str, str]:
    if not isinstance(count, list):
        return {field_name(measure): write_score(count)}
    pairs = zip(row_keys, count, strict=False)
    return {field_name(measure, key): write_score(each) for key, each in pairs}


def _number(label: str) -> Score:
    return Score(label=label, required=False, widget=forms.TextInput({"inputmode": "decimal"}))
