"""Starting a table from a blind test's link."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.designs.models import Version
from designlab.playtests.testers.register import NAME_CHARACTERS
from designlab.tables.blind_tables import open_blind_table
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.tables.start import StartForm, open_as_asked


class BlindStartForm(StartForm):
    def __init__(self, data: Any, asked: Any, version: Version) -> None:
        super().__init__(data, asked, [version], version)
        del self.fields["version"]
        if "plays" in self.fields:
            self.fields["name"] = forms.CharField(
                label="Your name, if you play", max_length=NAME_CHARACTERS, required=False
            )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("plays") and self.cleaned_data.get("name") == "":
            self.add_error("name", "Enter your name, for the other players to see.")


@never_cache
@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, token: str) -> HttpResponse:
    link, version = access.blind_test_for(token)
    asked = request.POST if request.method == "POST" else request.GET
    form = BlindStartForm(posted(request), asked, version)
    if form.is_valid():
        with refusals_on(form):
            opener = partial(open_blind_table, link, form.plugin)
            table = open_as_asked(request, form, form.cleaned_data.get("name", ""), opener)
            access.host_blind_table(request, table)
            return redirect(table)
    return render(request, "feedback/blind/table.html", {"link": link, "form": form})
