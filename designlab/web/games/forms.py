from typing import Any

from django import forms

from designlab.designs.games import BOX_FACTS, DETAILS
from designlab.designs.models import Game, Membership, Role
from designlab.web.edits import EditForm
from designlab.web.forms import LongText, UploadField


class NewGameForm(forms.Form):
    title = forms.CharField(
        max_length=200,
        widget=forms.TextInput({"autofocus": True}),
        help_text="A working title is fine. You can change it.",
    )
    pitch = LongText(label="What is it, in a sentence? (optional)", rows=2)


class DetailsForm(EditForm, forms.ModelForm):
    pitch = LongText(rows=2)
    goals = LongText(label="Design goals", help_text="What should playing it feel like?")
    inspired_by = LongText(rows=2)
    credit = LongText(rows=2, help_text="Who designed it. Shown wherever the game is shared.")

    class Meta:
        model = Game
        fields = DETAILS
        labels = {
            "aliases": "Also known as",
            "min_players": "Fewest players",
            "max_players": "Most players",
            "min_minutes": "Least minutes",
            "max_minutes": "Most minutes",
            "min_age": "Youngest age",
            "is_reference": "Someone else's game, kept for study and reviews",
        }
        help_texts = {"next_step": "What you would do first if you came back in a year."}

    def box_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in BOX_FACTS]

    def clean(self) -> None:
        super().clean()
        for fact in ("players", "minutes"):
            least, most = (self.cleaned_data.get(f"{end}_{fact}") for end in ("min", "max"))
            if least and most and most < least:
                self.add_error(f"max_{fact}", f"Use {least} or more.")


class CoverForm(forms.Form):
    picture = UploadField(
        widget=forms.FileInput({"accept": "image/*"}),
        help_text="The game on a table, or its art. A wide picture fits best: others are cropped.",
    )


class VisibilityForm(EditForm):
    visibility = forms.ChoiceField(
        label="Who can read the published versions?",
        choices=Game.Visibility.choices,
        widget=forms.RadioSelect,
        help_text="Readers get the rules, cards and history. Drafts, notes, playtests and "
        "feedback stay with the team. A version that has been shared cannot be reopened.",
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.EDITOR)


class MemberForm(EditForm):
    role = forms.ChoiceField(choices=Role.choices)

    def __init__(self, data: Any, member: Membership) -> None:
        super().__init__(data, initial={"role": member.role}, auto_id=f"member-{member.pk}-%s")
        self.member = member
        self.fields["role"].widget.attrs = {
            "class": "short",
            "aria-label": f"Role of {member.user}",
        }
