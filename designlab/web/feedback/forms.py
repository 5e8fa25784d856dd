from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from uuid import uuid4

from django import forms
from django.utils.text import capfirst

from designlab import limits
from designlab.formats.answers import MOST_COUNT, MOST_MINUTES, SCALE
from designlab.playtests.answering import own_response, picked_value
from designlab.playtests.models import Answer, FeedbackLink, Seat
from designlab.playtests.questions import FORMS, Kind, Question, Value
from designlab.playtests.responses import Given
from designlab.playtests.testers import NAME_CHARACTERS
from designlab.web.forms import LongText

TOO_LONG = f"An answer has at most {limits.TEXT_CHARACTERS:,} characters. Shorten this one."


class Asked(NamedTuple):
    question: Question
    words: forms.BoundField
    pick: forms.BoundField | None


def _picks(question: Question) -> list[tuple[str, str]]:
    if question.kind == Kind.SCALE:
        return [(str(point), str(point)) for point in SCALE]
    return [(option, capfirst(option)) for option in question.options]


def _pick_field(question: Question, blank: str = "", **options: Any) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[*_picks(question), ("", blank)] if blank else _picks(question),
        coerce=int if question.is_numeric else str,
        empty_value=None,
        required=False,
        **options,
    )


def _shown(value: Value | None) -> Value | None:
    return int(value) if isinstance(value, float) and value.is_integer() else value


class ResponseForm(forms.Form):
    """A question's words are in the field named by its key; its value is in `pick_KEY`."""

    sending = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, data: Any, link: FeedbackLink) -> None:
        super().__init__(data)
        self.questions = FORMS[link.form].questions
        self.earlier = own_response(link)
        self.seats: list[Seat] = []
        sent = {a.question: a for a in self.earlier.answers.all()} if self.earlier else {}
        for question in self.questions:
            self._ask(question, sent.get(question.key))
        if not link.seat:
            self._ask_who(link)

    def _ask(self, question: Question, sent: Answer | None) -> None:
        self.fields[question.key] = LongText(
            label=question.title,
            rows=3 if question.kind == Kind.TEXT else 2 if _picks(question) else 1,
            strip=False,
            initial=sent and sent.text,
            error_messages={"max_length": TOO_LONG},
        )
        if _picks(question):
            self.fields[f"pick_{question.key}"] = _pick_field(
                question,
                label=question.title,
                initial=_shown(picked_value(sent)) if sent else None,
                widget=forms.RadioSelect,
            )

    def _ask_who(self, link: FeedbackLink) -> None:
        self.seats = list(link.playtest.seats.filter(is_bot=False)) if link.playtest else []
        # By id: the seats may be put in another order while the form is open.
        self.fields["seat"] = forms.ChoiceField(
            choices=[(seat.pk, seat.number) for seat in self.seats] + [("none", "Rather not say")],
            required=False,
            error_messages={"invalid_choice": "That seat has been removed. Pick again."},
        )
        self.fields["name"] = forms.CharField(
            label="Your name, if you like", max_length=NAME_CHARACTERS, required=False
        )

    def asked(self) -> Iterator[Asked]:
        for question in self.questions:
            pick = f"pick_{question.key}"
            yield Asked(question, self[question.key], self[pick] if pick in self.fields else None)

    def clean_sending(self) -> Any:
        return self.cleaned_data["sending"] or uuid4()

    def answers(self) -> dict[str, Given]:
        typed = self.cleaned_data
        return {q.key: Given(typed[q.key], typed.get(f"pick_{q.key}")) for q in self.questions}

    def chosen_seat(self) -> Seat | None:
        return next((s for s in self.seats if str(s.pk) == self.cleaned_data["seat"]), None)


class ValuesForm(forms.Form):
    """The values of some answers, to correct or clear."""

    def __init__(self, data: Any, answers: Iterable[Answer]) -> None:
        super().__init__(data)
        self.answers = [answer for answer in answers if answer.asked.kind != Kind.TEXT]
        for answer in self.answers:
            self.fields[answer.question] = _value_field(answer.asked, _shown(answer.value))

    def rows(self) -> list[tuple[Answer, forms.BoundField]]:
        return [(answer, self[answer.question]) for answer in self.answers]

    def corrections(self) -> Iterator[tuple[Answer, Value | None]]:
        for answer in self.answers:
            value = self.cleaned_data[answer.question]
            if answer.question in self.data and value != answer.value:
                yield answer, value


def _value_field(question: Question, value: Value | None) -> forms.Field:
    if _picks(question):
        return _pick_field(question, blank="No value", label=question.wording, initial=value)
    is_minutes = question.kind == Kind.MINUTES
    return (forms.FloatField if is_minutes else forms.IntegerField)(
        label=question.wording,
        initial=value,
        min_value=0,
        max_value=MOST_MINUTES if is_minutes else MOST_COUNT,
        required=False,
    )
