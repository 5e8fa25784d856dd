from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab.designs.content import Parameter
from designlab.designs.referee import parameters
from designlab.designs.referee.engine_input import SHEETS, referee_problems, referee_title
from designlab.designs.referee.parameters import Settings
from designlab.designs.versions.drafts import draft_from
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.forms import posted
from games.engine import installed

MOST_PARAMETERS = 500


class ParameterForm(forms.Form):
    name = forms.CharField(
        max_length=parameters.NAME_CHARACTERS,
        required=False,
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    value = forms.CharField(max_length=200, required=False)
    label = forms.CharField(max_length=200, required=False, label="What it means")
    choices = forms.CharField(max_length=1000, required=False, label="Choices at the table")
    # The name that the row was shown with, which tells a rename from a new parameter.
    was = forms.CharField(required=False, widget=forms.HiddenInput)
    parameter: Parameter | None = None

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not any(value for name, value in data.items() if name != "was"):
            return
        choices = tuple(dict.fromkeys(filter(None, map(str.strip, data["choices"].split(",")))))
        value = data["value"] or next(iter(choices), "")
        self.parameter = Parameter(data["name"], value, data["label"], choices)
        try:
            parameters.check_parameter(self.parameter)
        except Refusal as refusal:
            self.add_error(refusal.field, str(refusal))


ParameterRows = forms.formset_factory(
    ParameterForm, extra=2, can_delete=True, max_num=MOST_PARAMETERS, validate_max=True
)


class RefereeForm(forms.Form):
    # What the page showed. Rows have no lasting names, so `set_parameters` does the merging.
    seen = forms.CharField(widget=forms.HiddenInput)
    clashes: Sequence[parameters.Clash] = ()

    def __init__(self, data: Any, shown: Settings) -> None:
        super().__init__(data, initial={"referee": shown.referee, "seen": _encoded(shown)})
        keys = sorted({"", shown.referee, *installed().plugins} - SHEETS)
        self.fields["referee"] = forms.ChoiceField(
            choices=[(key, referee_title(key)) for key in keys],
            required=False,
            help_text="The sheet keeps turns, rounds, scores and dice for any game. The others "
            "enforce one game's rules, from this version's parameters and cards.",
        )

    def clean_seen(self) -> Settings:
        """A page that cannot say what it showed clashes with every value that differs."""
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self.cleaned_data["seen"], type=Settings)
        return Settings()


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    version = access.version_for(request, game, ref)
    stored = parameters.settings_of(version.content)
    form = RefereeForm(posted(request), stored)
    # Bound rows are compared with nothing, so that one is never skipped as unchanged.
    rows = ParameterRows(request.POST) if form.is_bound else _rows_showing(stored, {})
    if form.is_valid() and rows.is_valid():
        kept = [
            (row.cleaned_data["was"], row.parameter)
            for row in rows
            if row.parameter and row not in rows.deleted_forms
        ]
        typed = Settings(tuple(each for _, each in kept), form.cleaned_data["referee"])
        seen = form.cleaned_data["seen"]
        renamed = parameters.renames_in(kept, seen)
        try:
            with transaction.atomic():
                draft = draft_from(version)
                parameters.set_parameters(draft, typed, seen, renamed)
        except parameters.ChangedElsewhere as changed:
            form, rows = _form_showing(changed), _rows_showing(changed.merged, renamed)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Saved to the draft.")
            return redirect("parameters" if "more" in request.POST else "version", slug, draft.ref)
    context = {
        "game": game,
        "version": version,
        "form": form,
        "rows": rows,
        "problems": referee_problems(version.content),
    }
    return render(request, "versions/parameters.html", context)


def _form_showing(changed: parameters.ChangedElsewhere) -> RefereeForm:
    data = {"referee": changed.merged.referee, "seen": _encoded(changed.stored)}
    form = RefereeForm(data, changed.merged)
    form.add_error(None, str(changed))
    form.clashes = changed.clashes
    return form


def _rows_showing(shown: Settings, renamed: Mapping[str, str]) -> Any:
    former = {new: old for old, new in renamed.items()}
    rows = [_as_typed(p) | {"was": former.get(p.name, p.name)} for p in shown.parameters]
    return ParameterRows(initial=rows)


def _encoded(shown: Settings) -> str:
    return msgspec.json.encode(shown).decode()


def _as_typed(parameter: Parameter) -> dict[str, str]:
    return msgspec.structs.asdict(parameter) | {"choices": ", ".join(parameter.choices)}
