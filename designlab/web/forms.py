"""What every form shares: its markup, its limits, and showing a refusal by its field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to. Unlike `request.POST or None`, an empty post counts."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Run a write as one transaction. If it is refused, the form shows why, as it was typed."""
    try:
        with transaction.atomic():
            yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


class LongText(forms.CharField):
    """A note or an answer. The box has no `maxlength`, which would cut a paste silently."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        options = {"required": False, "max_length": limits.TEXT_CHARACTERS, **options}
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)
        self.widget.attrs.pop("maxlength", None)
        if "max_length" not in options.get("error_messages", {}):
            self.error_messages["max_length"] = f"Use at most {self.max_length:,} characters."

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and text.replace("\r\n", "\n")


class UploadField(forms.FileField):
    def validate(self, value: UploadedFile | None) -> None:
        super().validate(value)
        if value and (value.size or 0) > limits.UPLOAD_BYTES:
            megabytes = limits.UPLOAD_BYTES // limits.MEGABYTE
            raise forms.ValidationError(f"{value.name} is over the limit of {megabytes} MB.")


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class Uploads(UploadField):
    """Cleans to a list of names and bytes."""

    widget = _ManyFiles

    def clean(self, data: Any, initial: Any = None) -> list[tuple[str, bytes]]:
        clean_one = super().clean
        return [(file.name, file.read()) for file in map(clean_one, data or ()) if file]


class Sending(forms.UUIDField):
    """Names one filling-in of a form, however often that is sent."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.HiddenInput, **options)

    def clean(self, value: Any) -> UUID:
        return super().clean(value) or uuid4()


class Day(forms.DateField):
    input_formats = ["%Y-%m-%d"]
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class VersionChoice(forms.ChoiceField):
    """One of the given versions, newest first. Cleans to the `Version`, or None for `blank`."""

    def __init__(self, versions: list[Version], *, blank: str = "", **options: Any) -> None:
        self.versions = {str(version.pk): version for version in reversed(versions)}
        choices = [
            (pk, version.name_in_list + (" (in the bin)" if version.binned_at else ""))
            for pk, version in self.versions.items()
        ]
        super().__init__(
            choices=[*choices, ("", blank)] if blank else choices, required=not blank, **options
        )

    def prepare_value(self, value: Any) -> Any:
        return value.pk if isinstance(value, Version) else value

    def clean(self, value: Any) -> Version | None:
        return self.versions.get(super().clean(value))


def versions_to_offer(game: Game, chosen: Version | None) -> list[Version]:
    """A chosen version stays on offer in the bin, or saving the form would choose another."""
    versions = versions_of(game, drafts=True)
    return [chosen, *versions] if chosen and chosen not in versions else versions
