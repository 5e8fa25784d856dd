import datetime
from typing import Any

from django import forms
from django.utils import timezone

from designlab import limits
from designlab.designs.versions.history import versions_of
from designlab.groups.assignments import forms_on_offer
from designlab.groups.models import Assignment, GroupMember, PeerReview, ShelfEntry
from designlab.groups.shelf import shelf_of
from designlab.groups.written_reviews import WrittenAnswer, WrittenReview
from designlab.playtests.feedback.pointers import Targets
from designlab.stats.wording import counted
from designlab.web.edits import EditForm
from designlab.web.feedback.forms import AnswersForm
from designlab.web.forms import Day, LongText

END_OF_DAY = datetime.time(23, 59)
USUAL_REVIEWS = 3


class ReviewForm(AnswersForm):
    """With no `entry` the game cannot be read any more, so its version and pointers stay as set."""

    def __init__(self, data: Any, review: PeerReview, entry: ShelfEntry | None) -> None:
        super().__init__(data)
        self.before = before = review.as_written
        self.questions = review.asked
        published = versions_of(entry.game) if entry else []
        self.targets = Targets(next((v for v in published if v.pk == before.version_id), None))
        for question in self.questions:
            answer = before.answers.get(question.key, WrittenAnswer())
            self.ask(question, answer.text, answer.pick, answer.about)
        if before.is_first_time is not None:
            self.initial["first_time"] = "yes" if before.is_first_time else "no"
        self.labels = {version.pk: version.label for version in reversed(published)}
        choices: list[tuple[int | str, str]] = [*self.labels.items()]
        if before.version_id not in self.labels:
            # Or the box would show the newest, and saving would choose it.
            gone = f"{before.version_label} (withdrawn)" if before.version_id else "None of these"
            choices.append((before.version_id or "", gone))
        if published and len(choices) > 1:
            self.fields["version"] = forms.TypedChoiceField(
                label="The version that you played",
                choices=choices,
                coerce=int,
                empty_value=None,
                initial=before.version_id,
                required=False,
                widget=forms.Select({"class": "short"}),
            )

    def written(self) -> WrittenReview:
        typed, before = self.cleaned_data, self.before
        answers = {}
        for key in (question.key for question in self.questions):
            about = typed.get(f"about_{key}", before.answers.get(key, WrittenAnswer()).about)
            answer = WrittenAnswer(typed[key].strip(), typed.get(f"pick_{key}"), about)
            if not answer.is_blank:
                answers[key] = answer
        version_id = (
            typed["version"] if "version" in self.data.keys() & typed else before.version_id
        )
        label = self.labels.get(version_id or 0, before.version_label if version_id else "")
        return WrittenReview(version_id, label, typed["first_time"], answers)


class ReviewCommentForm(EditForm):
    comment = LongText(label="Private comment")


class AssignmentForm(EditForm):
    title = forms.CharField(label="Name", max_length=100)
    games = forms.ChoiceField(
        label="Who reviews what",
        choices=[("dealt", "Deal out members' games"), ("chosen", "Everyone reviews these games")],
        widget=forms.RadioSelect,
    )
    reviews_each = forms.IntegerField(
        label="Reviews each",
        help_text="Dealt evenly, never one's own game, and again as people and games arrive.",
        min_value=1,
        max_value=limits.REVIEWS_EACH,
        required=False,
        widget=forms.NumberInput({"class": "short"}),
    )
    chosen = forms.TypedMultipleChoiceField(
        label="Games",
        help_text="A game's own team is not asked to review it.",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    form = forms.ChoiceField(label="Form", widget=forms.RadioSelect)
    due_on = Day(label="Due on")
    due_time = forms.TimeField(
        label="At", required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    hides_reviewers = forms.BooleanField(
        label="Hide reviewers from designers",
        help_text="Organisers always see who wrote what. It cannot be switched off once a review "
        "is begun, nor hide one that was sent with a name.",
        required=False,
    )
    includes_organisers = forms.BooleanField(label="Organisers review too", required=False)

    def __init__(self, data: Any, assignment: Assignment, organiser: GroupMember) -> None:
        self.entries = shelf_of(assignment.group).in_bulk()
        super().__init__(data, initial=self._initial_of(assignment))
        self.on_offer = forms_on_offer(organiser, assignment.form)
        self._offer("chosen", {pk: entry.game.title for pk, entry in self.entries.items()})
        self._offer(
            "form",
            {
                key: f"{form.title}, {counted(len(form.questions), 'question')}"
                for key, form in self.on_offer.items()
            },
        )
        if assignment.pk:
            self.fields["form"].help_text = "Reviews that are begun keep their questions."

    def _offer(self, name: str, choices: dict[Any, str]) -> None:
        self.fields[name].choices = [*choices.items()]  # type: ignore[attr-defined]

    def _initial_of(self, assignment: Assignment) -> dict[str, Any]:
        usual = {"form": assignment.form, "reviews_each": assignment.reviews_each or USUAL_REVIEWS}
        if not assignment.pk:
            return usual | {
                "title": f"Review round {assignment.group.assignments.count() + 1}",
                "games": "dealt",
                "due_on": timezone.localdate() + datetime.timedelta(weeks=1),
                "due_time": END_OF_DAY,
            }
        due = timezone.localtime(assignment.due_at)
        chosen = assignment.chosen.values_list("pk", flat=True)
        return usual | {
            "title": assignment.title,
            "games": "dealt" if assignment.reviews_each else "chosen",
            "chosen": [pk for pk in chosen if pk in self.entries],
            "due_on": due.date(),
            "due_time": due.time(),
            "hides_reviewers": assignment.hides_reviewers,
            "includes_organisers": assignment.includes_organisers,
        }

    def clean_due_on(self) -> datetime.date:
        day: datetime.date = self.cleaned_data["due_on"]
        if abs(day.year - timezone.localdate().year) > 50:
            raise forms.ValidationError("Check the year.")
        return day

    def settings(self) -> dict[str, Any]:
        """As `save_assignment` takes them."""
        typed = self.cleaned_data
        time = END_OF_DAY if typed["due_time"] is None else typed["due_time"]
        due = datetime.datetime.combine(typed["due_on"], time).replace(second=0, microsecond=0)
        same = ("title", "form", "hides_reviewers", "includes_organisers")
        return {name: typed[name] for name in same} | {
            "due_at": timezone.make_aware(due),
            "reviews_each": (typed["reviews_each"] or 0) if typed["games"] == "dealt" else None,
            "chosen": [self.entries[pk] for pk in typed["chosen"]],
        }
