"""From a table's code to a seat, with a name and no account."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designlab.playtests.testers import NAME_CHARACTERS
from designlab.tables import seating
from designlab.web import access
from designlab.web.forms import posted, refusals_on

LAST_NAME = "table_name"


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_CHARACTERS,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if table := access.table_with_code("".join(filter(str.isalnum, typed))):
        return redirect("join_table", table.code)
    return render(request, "tables/code.html", {"typed": typed})


@never_cache
@require_http_methods(["GET", "POST"])
def join_table(request: HttpRequest, code: str) -> HttpResponse:
    table = access.table_with_code(code)
    if not table:
        return render(request, "tables/code.html", {"typed": code}, status=404)
    if link := access.remembered_seat(request, table):
        return redirect(link)
    form = JoinForm(posted(request), initial={"name": request.session.get(LAST_NAME)})
    if form.is_valid():
        with refusals_on(form):
            link = seating.join(table, form.cleaned_data["name"])
            access.remember_seat(request, link)
            request.session[LAST_NAME] = form.cleaned_data["name"]
            return redirect(link)
    return render(request, "tables/join.html", {"table": table, "form": form})
