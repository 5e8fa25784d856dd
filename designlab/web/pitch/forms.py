from typing import Any

from django import forms

from designlab import limits
from designlab.designs.versions.history import versions_of
from designlab.pitch.editing import CHOICES
from designlab.pitch.models import PitchPage
from designlab.web.edits import EditForm
from designlab.web.forms import LongText, VersionChoice


class PitchForm(EditForm):
    description = LongText(
        label="How it plays, and what makes it special",
        rows=6,
        max_length=limits.PITCH_CHARACTERS,
        help_text=f"A paragraph or two, up to {limits.PITCH_CHARACTERS:,} characters.",
    )
    contact = LongText(
        max_length=limits.PITCH_DETAIL_CHARACTERS,
        help_text="Your name, and an e-mail address or a phone number.",
    )
    other_components = LongText(
        label="Components that are in no list",
        max_length=limits.PITCH_DETAIL_CHARACTERS,
        help_text="One on each line, such as “2 dice”. The version’s lists are counted for you.",
    )
    lists_left_out = forms.MultipleChoiceField(
        label="Lists to leave out",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="They are neither counted nor printed.",
    )
    offers_rules = forms.BooleanField(label="Give out its rulebook", required=False)
    offers_cards = forms.BooleanField(label="Give out its print-and-play cards", required=False)
    field_order = ["description", "contact", "version", "offers_rules", "offers_cards"]

    def __init__(self, data: Any, page: PitchPage) -> None:
        super().__init__(data, initial={name: getattr(page, name) for name in CHOICES})
        versions, chosen = versions_of(page.game), page.version
        if chosen and chosen.is_draft:
            self.initial["version"] = chosen = None
        self.fields["version"] = VersionChoice(
            [chosen, *versions] if chosen and chosen not in versions else versions,
            blank="None",
            help_text="The page stays on this one, whatever you publish later."
            if versions
            else "Publish a version to offer its rulebook and cards.",
        )
        self.lists = {one.key: one.name for one in (chosen.content.card_lists if chosen else ())}
        self.left_out_elsewhere = [key for key in page.lists_left_out if str(key) not in self.lists]
        self.initial["lists_left_out"] = [key for key in self.lists if key in page.lists_left_out]
        if self.lists:
            self.fields["lists_left_out"].choices = list(self.lists.items())  # type: ignore[attr-defined]
        else:
            del self.fields["lists_left_out"]
        self.order_fields(self.field_order)

    def choices(self) -> dict[str, Any]:
        """A list that this version lacks stays left out, should a later one have it again."""
        left_out = [*self.left_out_elsewhere, *self.cleaned_data.get("lists_left_out", ())]
        return self.cleaned_data | {"lists_left_out": left_out}
