import hashlib

from django import forms

from designlab.designs.merge import Keep
from designlab.formats.text import ENCODINGS
from designlab.web.forms import UploadField


class ExactText(forms.CharField):
    """Nothing is trimmed, and null characters are left for the rules' own cleaning."""

    def __init__(self, widget: forms.Widget) -> None:
        super().__init__(required=False, strip=False, widget=widget)
        self.validators.clear()


class MergingForm(forms.Form):
    """For a long text that is saved as it is typed."""

    # The text that was edited from, which is how others' edits are told from one's own.
    base = ExactText(forms.HiddenInput())
    keep = forms.CharField(required=False)
    # The fingerprint of the saved text that the clash was shown against.
    seen = forms.CharField(required=False)

    def choice_for(self, saved: str) -> Keep | None:
        """A choice settles only the clash that was shown, never one that has come up since."""
        choices: dict[str, Keep] = {"mine": "mine", "theirs": "theirs", "both": "both"}
        is_current = self.cleaned_data["seen"] == fingerprint(saved)
        return choices.get(self.cleaned_data["keep"]) if is_current else None


class RulesForm(MergingForm):
    rules = ExactText(forms.Textarea({"rows": 24, "dir": "auto"}))


class RulesImportForm(forms.Form):
    file = UploadField(
        label="Rules file",
        help_text="Word (.docx), ODT, PDF, Markdown, HTML or plain text. From Google Docs or "
        "Pages, save a .docx first.",
    )
    encoding = forms.ChoiceField(
        choices=[("", "Automatic"), *ENCODINGS.items()],
        required=False,
        help_text="Only for a text file whose letters came out wrong.",
    )


class PictureForm(forms.Form):
    picture = UploadField()


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
