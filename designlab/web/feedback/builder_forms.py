"""A list of questions to edit. Every button works without JavaScript."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.utils.html import format_html_join
from django.utils.text import Truncator

from designlab import limits
from designlab.playtests.feedback.questionnaires import keyed
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question
from designlab.web.edits import OPENED, EditForm, FieldClash
from designlab.web.feedback.question_edits import Row, merged_questions

KINDS = {
    Kind.TEXT: "Words only",
    Kind.SCALE: "A scale of 1 to 5",
    Kind.YES_NO: "Yes, maybe or no",
    Kind.CHOICE: "One of my options",
    Kind.COUNT: "A count",
    Kind.MINUTES: "Minutes",
}
TITLE_CHARACTERS = 40
OPTION_CHARACTERS = 100
# The hidden input that holds the questions as they were when the form was opened.
OPENED_ROWS = "opened_rows"


class QuestionForm(forms.Form):
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    wording = forms.CharField(label="Question", max_length=300, required=False)
    kind = forms.ChoiceField(label="Answered with", choices=list(KINDS.items()), required=False)
    low = forms.CharField(label="1 means", max_length=30, required=False)
    high = forms.CharField(label="5 means", max_length=30, required=False)
    options = forms.CharField(
        label="Options, one on each line", required=False, widget=forms.Textarea({"rows": 3})
    )
    title = forms.CharField(
        label="Short name for charts, if you like", max_length=TITLE_CHARACTERS, required=False
    )
    same = forms.BooleanField(
        label="If I reword it, it still means the same: count its answers together", required=False
    )

    @property
    def built_in(self) -> Question | None:
        return QUESTIONS.get(self["key"].value())

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.built_in or self.errors:
            return
        if not typed["wording"] and any(
            typed[name] for name in ("low", "high", "options", "title")
        ):
            self.add_error("wording", "Write the question, or remove it.")
        if typed.get("wording") and typed["kind"] == Kind.CHOICE:
            options = self._options()
            if not 2 <= len(options) <= limits.QUESTION_OPTIONS:
                self.add_error("options", f"Give from 2 to {limits.QUESTION_OPTIONS} options.")
            elif max(map(len, options)) > OPTION_CHARACTERS:
                self.add_error("options", f"An option has at most {OPTION_CHARACTERS} characters.")

    def question(self, known: Sequence[Question]) -> Question | None:
        typed = self.cleaned_data
        if self.built_in or not typed["wording"]:
            return self.built_in
        kind = Kind(typed["kind"] or Kind.TEXT)
        options = {Kind.CHOICE: self._options(), Kind.YES_NO: QUESTIONS["play_again"].options}
        question = Question(
            typed["key"],
            typed["title"] or _short(typed["wording"]),
            typed["wording"],
            kind,
            (typed["low"] or "least", typed["high"] or "most") if kind == Kind.SCALE else None,
            options.get(kind, ()),
        )
        return keyed(question, known, means_the_same=typed["same"])

    def _options(self) -> tuple[str, ...]:
        lines = (" ".join(line.split()) for line in self.cleaned_data["options"].splitlines())
        return tuple(dict.fromkeys(filter(None, lines)))


class QuestionsForm(EditForm):
    """A button named `change` only rearranges the rows: they show as typed, and are not checked."""

    title = forms.CharField(label="Name of the form", max_length=100)

    def __init__(
        self, data: Any, known: Sequence[Question], *, most: int, title: str | None = None
    ) -> None:
        self.known, self.most = known, most
        rows = [*map(_row, known)] if data is None else _typed_rows(data, 2 * most)
        change = data.get("change", "") if data else ""
        # Two people's questions together may pass the limit. They are refused, and not cut off.
        room = max(most, len(rows))
        rows = _rearranged(rows, change, data.get("built_in", "") if data else "")[:room] or [{}]
        is_checked = data is not None and not change
        self.rearranged = data if change else {}
        self.row_clashes: list[FieldClash] = []
        if is_checked and (opened := _opened_rows(data)) is not None:
            rows, self.row_clashes = merged_questions(opened, rows, [*map(_row, known)])
        super().__init__(
            data if is_checked else None, initial={"title": data.get("title") if change else title}
        )
        if title is None:
            del self.fields["title"]
        self.rows = [
            QuestionForm(
                {f"q{n}-{name}": value for name, value in row.items()} if is_checked else None,
                prefix=f"q{n}",
                initial=row,
            )
            for n, row in enumerate(rows, start=1)
        ]

    def opened(self) -> str:
        """Rearranging the rows saves nothing, so the form keeps what it was first opened with."""
        now = {OPENED: self.stored(), OPENED_ROWS: [*map(_row, self.known)]}
        values = [(name, self.rearranged.get(name, json.dumps(now[name]))) for name in now]
        return format_html_join("", '<input type="hidden" name="{}" value="{}">', values)

    def full_clean(self) -> None:
        super().full_clean()
        if self.row_clashes:
            self.clashes += tuple(self.row_clashes)
            self.add_error(None, "The questions were also changed somewhere else.")

    def clean(self) -> None:
        for number, row in enumerate(self.rows, start=1):
            for errors in row.errors.values():
                self.add_error(None, f"Question {number}: {' '.join(map(str, errors))}")

    def unused(self) -> list[Question]:
        used = {row.built_in for row in self.rows}
        return [question for question in QUESTIONS.values() if question not in used]

    def questions(self) -> list[Question]:
        return [question for row in self.rows if (question := row.question(self.known))]


def _short(wording: str) -> str:
    return Truncator(wording).chars(TITLE_CHARACTERS)


def _row(question: Question) -> Row:
    low, high = question.ends or ("", "")
    return {
        "key": question.key,
        "wording": question.wording,
        "kind": question.kind,
        "low": low,
        "high": high,
        "options": "\n".join(question.options) if question.kind == Kind.CHOICE else "",
        "title": "" if question.title == _short(question.wording) else question.title,
    }


def _opened_rows(data: Mapping[str, str]) -> list[Row] | None:
    with suppress(msgspec.DecodeError):
        rows = msgspec.json.decode(data.get(OPENED_ROWS, ""), type=list[Row])
        return [row for row in rows if {"key", "wording"} <= row.keys()]
    return None


def _typed_rows(data: Mapping[str, str], most: int) -> list[Row]:
    rows = (
        {name: data[f"q{n}-{name}"] for name in QuestionForm.base_fields if f"q{n}-{name}" in data}
        for n in range(1, most + 1)
    )
    return [row for row in rows if row]


def _rearranged(rows: list[Row], change: str, built_in: str) -> list[Row]:
    if change == "add":
        return [*rows, {}]
    if change == "add built-in" and built_in in QUESTIONS:
        return [*(row for row in rows if row.get("key") or row.get("wording")), {"key": built_in}]
    places = {str(place + 1): place for place in range(len(rows))}
    action, _, number = change.partition(" ")
    if (place := places.get(number)) is not None:
        row = rows.pop(place)
        if action != "remove":
            rows.insert(max(0, place - 1) if action == "up" else place + 1, row)
    return rows
