from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django import forms

from designlab.designs.models import Game
from designlab.designs.versions.history import versions_of
from designlab.formats.dates import DAY_FIRST, MONTH_FIRST, ORDERS, UnclearDates
from designlab.formats.text import CODE_PAGES, ENCODINGS, detect_encoding, pasted_as_file
from designlab.playtests import models
from designlab.playtests.importing.uploads import keep_upload
from designlab.web.forms import UploadField, VersionChoice

T = TypeVar("T")


class UploadForm(forms.Form):
    file = UploadField(required=False, label="A file")
    pasted = forms.CharField(
        required=False, strip=False, label="Or paste", widget=forms.Textarea({"rows": 8})
    )

    def describe(self, files: str, pastes: str, example: str) -> None:
        self.fields["file"].help_text, self.fields["pasted"].help_text = files, pastes
        self.fields["pasted"].widget.attrs["placeholder"] = example

    def clean(self) -> None:
        given = [self.files.get("file"), self.cleaned_data.get("pasted", "").strip()]
        if any(given) == all(given) and not self.errors:
            raise forms.ValidationError("Give either a file or pasted text.")

    def keep(self, game: Game, read: Callable[[bytes], object]) -> models.Upload:
        """Refuses what cannot be read. The preview asks about unclear dates."""
        file = self.cleaned_data["file"]
        data = file.read() if file else pasted_as_file(self.cleaned_data["pasted"])
        with suppress(UnclearDates):
            read(data)
        return keep_upload(game, data, file.name if file else "")


class ChoicesForm(forms.Form):
    """The questions of one preview. Each is added only if the file raises it."""

    use_required_attribute = False
    # Empty unless it is another than the one that was detected.
    chosen_encoding = ""
    # Empty unless the file left it open.
    chosen_dates = ""

    def read(self, reader: Callable[[str], T], recalled: str = "") -> T | None:
        """What `reader` makes of the file given an order of day and month, once that is known."""
        try:
            return reader("")
        except UnclearDates as question:
            self.fields["dates"] = forms.ChoiceField(
                label=str(question),
                choices=[
                    (DAY_FIRST, "The day comes first"),
                    (MONTH_FIRST, "The month comes first"),
                ],
                widget=forms.RadioSelect,
                required=False,
            )
        order = self.data.get("dates") or recalled
        if order not in ORDERS:
            return None
        self.data, self.chosen_dates = {**self.data, "dates": order}, order
        return reader(order)

    def ask(self, name: str, label: str, choices: list[tuple[Any, str]], usual: object) -> str:
        """The answer so far, which is `usual` until another is picked."""
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        if self.data.get(name) not in [str(value) for value, _ in choices]:
            self.data = {**self.data, name: str(usual)}
        return str(self.data[name])

    def ask_encoding(self, data: bytes, recalled: str = "") -> str:
        """Empty for a workbook or Unicode, which leave no doubt."""
        if (detected := detect_encoding(data)) not in CODE_PAGES:
            return ""
        encoding = self.ask("encoding", "Encoding", list(ENCODINGS.items()), recalled or detected)
        self.chosen_encoding = "" if encoding == detected else encoding
        return encoding

    def ask_version(self, game: Game, *, some_are_named: bool) -> None:
        if versions := versions_of(game):
            label = "Version, where the file names none" if some_are_named else "Version"
            self.fields["version"] = VersionChoice(versions, blank="Not sure", label=label)
            self.data = {"version": "", **self.data}
