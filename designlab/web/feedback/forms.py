from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple
from uuid import uuid4

from django import forms

from designlab import limits
from designlab.formats.answers import MOST_COUNT, MOST_MINUTES
from designlab.playtests.feedback.answering import Sender, own_response, picked_value
from designlab.playtests.feedback.link_subjects import Occasion
from designlab.playtests.feedback.pointers import TROUBLES, Targets
from designlab.playtests.feedback.questions import Kind, Question, Value, option_label
from designlab.playtests.feedback.responses import Given
from designlab.playtests.models import Answer, Playtest, Response, Seat
from designlab.playtests.testers.register import NAME_CHARACTERS
from designlab.web.edits import EditForm
from designlab.web.feedback.shown import seal
from designlab.web.forms import LongText, Sending

TOO_LONG = f"An answer has at most {limits.TEXT_CHARACTERS:,} characters. Shorten this one."
# More would make the form heavy. Any other name can still be typed.
MOST_SUGGESTED = 500
MOST_PLAYTESTS = 100
# In characters: what fits side by side on a phone.
SHORT_OPTION = 11


class Asked(NamedTuple):
    question: Question
    words: forms.BoundField
    pick: forms.BoundField | None
    about: forms.BoundField | None
    # Other questions offer a pointer only once there are words.
    invites_pointer: bool
    has_long_options: bool


def picks_of(question: Question) -> list[tuple[str, str]]:
    if question.kind == Kind.SCALE:
        return [(str(point), str(point)) for point in question.points]
    return [(option, option_label(option)) for option in question.options]


def _pick_field(question: Question, blank: str = "", **options: Any) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[*picks_of(question), ("", blank)] if blank else picks_of(question),
        coerce=int if question.is_numeric else str,
        empty_value=None,
        required=False,
        **options,
    )


def _shown(value: Value | None) -> Value | None:
    return int(value) if isinstance(value, float) and value.is_integer() else value


class AnswersForm(EditForm):
    """A question's words are under its key, its value in `pick_KEY`, its pointer in `about_KEY`."""

    questions: tuple[Question, ...]
    targets: Targets

    first_time = forms.TypedChoiceField(
        label="First time playing this game?",
        choices=[("yes", "Yes"), ("no", "No")],
        coerce=lambda typed: typed == "yes",
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )

    def ask(
        self, question: Question, text: str = "", pick: Value | None = None, about: str = ""
    ) -> None:
        self.fields[question.key] = LongText(
            label=question.title,
            rows=3 if question.kind == Kind.TEXT else 2 if picks_of(question) else 1,
            strip=False,
            initial=text,
            error_messages={"max_length": TOO_LONG},
        )
        if picks_of(question):
            self.fields[f"pick_{question.key}"] = _pick_field(
                question,
                label=question.title,
                initial=_shown(pick),
                widget=forms.RadioSelect,
            )
        if self.targets.by_label and question.kind != Kind.MINUTES:
            self.fields[f"about_{question.key}"] = forms.CharField(
                label=f"Rule or card for “{question.title}”",
                initial=about,
                required=False,
            )

    def asked(self) -> Iterator[Asked]:
        for question in self.questions:
            names = (f"pick_{question.key}", f"about_{question.key}")
            pick, about = (self[name] if name in self.fields else None for name in names)
            is_long = any(len(option) > SHORT_OPTION for option in question.options)
            yield Asked(
                question, self[question.key], pick, about, question.key in TROUBLES, is_long
            )

    def suggested_targets(self) -> list[str]:
        return list(islice(self.targets.by_label, MOST_SUGGESTED))


class ResponseForm(AnswersForm):
    sending = Sending(initial=uuid4)
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any, occasion: Occasion, initial: dict[str, str] | None = None
    ) -> None:
        super().__init__(data, initial={"shown": seal(occasion), **(initial or {})})
        self.questions = occasion.form.questions
        self.is_own = bool(occasion.link.seat)
        self.targets = Targets(occasion.version)
        self.earlier = own_response(occasion.link)
        self.seats: list[Seat] = []
        sent = {a.question: a for a in self.earlier.answers.all()} if self.earlier else {}
        for question in self.questions:
            if answer := sent.get(question.key):
                self._ask_again(question, answer)
            else:
                self.ask(question)
        if self.earlier and self.earlier.is_first_time is not None:
            self.initial["first_time"] = "yes" if self.earlier.is_first_time else "no"
        if not occasion.link.seat:
            self._ask_who(occasion.playtest)
        self._ask_leave_to_name(occasion.link.seat)

    def opened(self) -> str:
        """Only a seat's form edits what is stored."""
        return super().opened() if self.is_own else ""

    def _ask_again(self, question: Question, sent: Answer) -> None:
        about = self.targets.label_of(sent.section_key, sent.card_key) or sent.pointer_name
        self.ask(question, sent.text, picked_value(sent), about)

    def _ask_who(self, playtest: Playtest | None) -> None:
        self.seats = [seat for seat in playtest.seated if seat.had_person] if playtest else []
        if self.seats:
            # By id: the seats may be put in another order while the form is open.
            numbers = [(seat.pk, seat.number) for seat in self.seats]
            self.fields["seat"] = forms.ChoiceField(
                choices=[*numbers, ("none", "Rather not say")],
                required=False,
                error_messages={"invalid_choice": "That seat has been removed. Pick again."},
            )
        self.fields["name"] = forms.CharField(
            label="Your name, if you like", max_length=NAME_CHARACTERS, required=False
        )

    def _ask_leave_to_name(self, own_seat: Seat | None) -> None:
        """Anyone can pick a seat on a shared link, so there only a typed name can be agreed to."""
        agreed = self.earlier.quoted_as if self.earlier else ""
        self.seat_name = agreed or (own_seat.tester.name if own_seat and own_seat.tester else "")
        if self.seat_name or not own_seat:
            self.fields["may_name"] = forms.ChoiceField(
                label="If you are quoted, may it be by name?",
                choices=[("yes", "Yes"), ("no", "No")],
                initial="yes" if agreed else None,
                required=False,
                widget=forms.RadioSelect,
            )

    def seats_to_pick(self) -> list[Seat]:
        """With no names shown and no known order, only a result tells a player which is theirs."""
        results = [(seat.score, seat.won) for seat in self.seats]
        return [
            seat
            for seat, result in zip(self.seats, results, strict=True)
            if seat.playtest.seat_order_known
            or (results.count(result) == 1 and result != (None, None))
        ]

    def answers(self) -> dict[str, Given]:
        typed = self.cleaned_data
        return {
            question.key: Given(
                typed[question.key],
                typed.get(f"pick_{question.key}"),
                pointer=self.targets.named(typed.get(f"about_{question.key}", "")),
                question=question,
            )
            for question in self.questions
        }

    def sender(self) -> Sender:
        typed = self.cleaned_data
        seat = next((seat for seat in self.seats if str(seat.pk) == typed["seat"]), None)
        name = typed.get("name", "")
        quoted_as = (name or self.seat_name) if typed.get("may_name") == "yes" else ""
        return Sender(seat, name, typed["first_time"], quoted_as=quoted_as)


class ValuesForm(EditForm):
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
    if picks_of(question):
        return _pick_field(question, blank="No value", label=question.wording, initial=value)
    is_minutes = question.kind == Kind.MINUTES
    return (forms.FloatField if is_minutes else forms.IntegerField)(
        label=question.wording,
        initial=value,
        min_value=0,
        max_value=MOST_MINUTES if is_minutes else MOST_COUNT,
        required=False,
    )


class ResponseCorrectionForm(ValuesForm):
    """The team can also say which play a response is about."""

    def __init__(self, data: Any, response: Response) -> None:
        super().__init__(data, response.answers_in_order)
        recent = response.game.playtests.select_related("version").order_by("-id")[:MOST_PLAYTESTS]
        self.playtests = {str(one.pk): one for one in (*recent, response.playtest) if one}
        named = [(pk, f"{one} (no. {pk})") for pk, one in self.playtests.items()]
        self.fields["about"] = forms.ChoiceField(
            label="The play that it is about",
            choices=[*named, ("", "No playtest")],
            initial=response.playtest_id or "",
            required=False,
        )

    @property
    def is_moved(self) -> bool:
        return "about" in self.data and "about" in self.changed_data

    @property
    def playtest(self) -> Playtest | None:
        return self.playtests.get(self.cleaned_data["about"])
