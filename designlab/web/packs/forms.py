from typing import Any

from django import forms

from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_of
from designlab.formats.text import pasted_as_file
from designlab.playtests.feedback.links import BLIND_FORM
from designlab.playtests.feedback.pointers import Targets
from designlab.playtests.feedback.questionnaires import forms_for
from designlab.playtests.feedback.questions import Form
from designlab.web.feedback.forms import AnswersForm
from designlab.web.forms import Uploads, VersionChoice


class PackForm(forms.Form):
    def __init__(
        self, data: Any, game: Game, versions: list[Version], version: Version | None = None
    ) -> None:
        super().__init__(data, auto_id="pack_%s")
        self.forms = forms_for(game)
        self.fields["version"] = VersionChoice(versions, initial=version or latest_of(versions))
        self.fields["form"] = forms.ChoiceField(
            choices=[(key, one.title) for key, one in self.forms.items()],
            initial=BLIND_FORM,
            help_text="Your questions about that version's change come first.",
        )


class PackAnswersForm(AnswersForm):
    """It is only drawn. The pack's script reads it."""

    def __init__(self, version: Version, form: Form) -> None:
        super().__init__(None)
        self.questions, self.targets = form.questions, Targets(version)
        cards = (card for card_list in version.content.card_lists for card in card_list.cards)
        cut = {card.key for card in cards if not card.quantity}
        self.targets.by_label = {
            label: one for label, one in self.targets.by_label.items() if one.card_key not in cut
        }
        for question in self.questions:
            self.ask(question)


class RepliesForm(forms.Form):
    """Its fields have the names of the other imports', which hand replies on to it."""

    file = Uploads(required=False, label="Reply files", help_text="One or several.")
    pasted = forms.CharField(
        required=False,
        label="Or paste",
        help_text="One reply or several. The rest of the chat can come with them.",
        widget=forms.Textarea({"rows": 8, "placeholder": "Designlab reply for …"}),
    )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["pasted"]):
            raise forms.ValidationError("Give a file or pasted text.")

    def joined(self) -> tuple[bytes, str]:
        """All that was given, and what to call it."""
        files, pasted = self.cleaned_data["file"], pasted_as_file(self.cleaned_data["pasted"])
        name = f"{len(files)} files" if len(files) > 1 else "".join(name for name, _ in files)
        return b"\n".join([*(data for _, data in files), pasted]), name
