"""What patches and overrides share: each is a page, which a table opens in a tray instead."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from designlab.accounts.tokens import new_token
from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.playtests.patches.making import ChangedMeanwhile
from designlab.tables.models import Table
from designlab.tables.play import Tap
from designlab.web.forms import LongText
from designlab.web.tables.visitor import Visitor
from games.engine import with_names


class TrayForm(forms.Form):
    text = LongText(rows=2)
    reason = LongText(label="Why? (optional)")
    key = forms.CharField(
        required=False, max_length=40, initial=new_token, widget=forms.HiddenInput
    )
    # The value that is being replaced, as the form showed it.
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["reason"].widget = forms.TextInput({"autocomplete": "off"})
        self.fields["text"].widget.attrs |= {"autofocus": True, "autocomplete": "off"}

    @property
    def seen(self) -> str | None:
        return self.cleaned_data["shown"] if "shown" in self.data else None

    def ask_briefly(self, label: str, now: str) -> None:
        """One line, with a phone's number keys if it holds a number now."""
        field = self.fields["text"]
        field.label, field.initial = label, now
        if len(now) <= 60 and "\n" not in now:
            field.widget = forms.TextInput({"autofocus": True, "autocomplete": "off"})
            if now.replace(".", "", 1).isdecimal():
                field.widget.attrs["inputmode"] = "decimal"


def tap_of(host: Visitor, form: TrayForm) -> Tap:
    return Tap(host.seat, form.cleaned_data["key"])


@contextmanager
def refusals_at_table(form: TrayForm, names: Sequence[str] = ()) -> Iterator[None]:
    """Like `refusals_on`, but a table's log must not be written inside another transaction."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, ChangedMeanwhile):
            form.data = {name: form.data[name] for name in form.data} | {"shown": refusal.now}
        field = refusal.field if refusal.field in form.fields else None
        form.add_error(field, with_names(str(refusal), names))


def show(request: HttpRequest, playtest: Playtest, body: str, context: dict) -> HttpResponse:
    context |= {"game": playtest.game, "playtest": playtest}
    if _in_tray(request):
        response = render(request, body, context)
        # A boosted link would otherwise take the table's address away.
        response["HX-Push-Url"] = "false"
        return response
    return render(request, "patches/page.html", context | {"body": body, "back": _back(playtest)})


def done(request: HttpRequest, playtest: Playtest) -> HttpResponse:
    if _in_tray(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "patched"})
    return redirect(_back(playtest))


def table_in_play(playtest: Playtest) -> Table | None:
    table: Table | None = getattr(playtest, "table", None)
    if table and not table.started_at:
        raise Refusal("The game has not started yet.")
    return table if table and not table.finished_at else None


def _in_tray(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _back(playtest: Playtest) -> str:
    table = table_in_play(playtest)
    return table.get_absolute_url() if table else f"{playtest.get_absolute_url()}#patches"
