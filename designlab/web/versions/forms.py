from typing import Any

from django import forms

from designlab.designs.history import descendants_of, versions_of
from designlab.designs.models import Version
from designlab.web.forms import Day, LongText, VersionChoice


class PublishForm(forms.Form):
    label = forms.CharField(
        help_text="Any short name: 2.0, 3.10, dex-drop.",
        widget=forms.TextInput({"autocapitalize": "none", "class": "short"}),
    )
    change_note = LongText(
        label="What changed, and why?",
        rows=5,
        help_text="The diff will remember what. Only you know why.",
    )


class CorrectionForm(PublishForm):
    date = Day(required=False, help_text="Leave it empty if you do not know.")

    def __init__(self, data: Any, version: Version) -> None:
        fields = ("label", "change_note", "date", "parent")
        super().__init__(data, initial={name: getattr(version, name) for name in fields})
        later = {version, *descendants_of(version)}
        earlier = [other for other in versions_of(version.game) if other not in later]
        self.fields["parent"] = VersionChoice(earlier, blank="Nothing", label="Based on")
