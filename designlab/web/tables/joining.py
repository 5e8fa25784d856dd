"""From a table's code to a seat, with a name and no account."""

from urllib.parse import quote, unquote

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designlab.accounts.tokens import new_token
from designlab.groups.plays import place_at
from designlab.playtests.testers.register import NAME_CHARACTERS
from designlab.tables import seating, swapping
from designlab.tables.models import SeatLink
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.tables import guessing
from designlab.web.tables.device import Device
from designlab.web.tables.following import seat_held

# Kept on the phone and not in its session, where erasing the tester would not find it.
LAST_NAME = "designlab_name"


class SeatForm(forms.Form):
    # The first answer to a double tap is thrown away with its cookie. This finds the seat again.
    key = forms.CharField(
        required=False, min_length=16, max_length=40, initial=new_token, widget=forms.HiddenInput
    )


class JoinForm(SeatForm):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_CHARACTERS,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    code = "".join(filter(str.isalnum, typed))
    try:
        if code and (table := guessing.table_with_code(request, code)):
            return redirect("join_table", table.code)
    except guessing.TooManyGuesses:
        return _wait(request, typed)
    return render(request, "tables/code.html", {"typed": typed})


@never_cache
@require_http_methods(["GET", "POST"])
def join_table(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = guessing.table_with_code(request, code)
    except guessing.TooManyGuesses:
        return _wait(request, code)
    if not table:
        return render(request, "tables/code.html", {"typed": code}, status=404)
    if link := seat_held(request, table):
        return redirect(link)
    member = place_at(table.playtest, request.user.pk or 0)
    name = member.name if member else unquote(request.COOKIES.get(LAST_NAME, ""))
    form = JoinForm(posted(request), initial={"name": name})
    if form.is_valid():
        with refusals_on(form):
            link = seating.join(table, form.cleaned_data["name"], form.cleaned_data["key"])
            access.remember_seat(request, link)
            return _remembering(form.cleaned_data["name"], redirect(link))
    return render(request, "tables/join.html", {"table": table, "form": form})


def _remembering(name: str, response: HttpResponse) -> HttpResponse:
    age, is_secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        LAST_NAME, quote(name), age, secure=is_secure, httponly=True, samesite="Lax"
    )
    return response


def take_over(request: HttpRequest, link: SeatLink) -> HttpResponse:
    """A seat that was a bot's needs a name. A phone that has a seat already gains another."""
    form = (SeatForm if link.seat.tester else JoinForm)(posted(request))
    device = Device(request, link.table)
    if form.is_valid():
        with refusals_on(form):
            swapping.claim(link, form.cleaned_data.get("name", ""), form.cleaned_data["key"])
            device.take(link)
            return redirect(link)
        link.seat.refresh_from_db()
    context = {"link": link, "table": link.table, "form": form, "has_seat": bool(device.links())}
    return render(request, "tables/claim.html", context)


def taken_already(request: HttpRequest, token: str) -> HttpResponse | None:
    """For the second sending of a form that took a seat over, and so changed its address."""
    form = SeatForm(request.POST)
    if not (form.is_valid() and (link := swapping.claimed_with(token, form.cleaned_data["key"]))):
        return None
    device = Device(request, link.table)
    if link not in device.links():
        device.take(link)
    return redirect(link)


def _wait(request: HttpRequest, typed: str) -> HttpResponse:
    context = {"typed": typed, "minutes": guessing.MINUTES}
    return render(request, "tables/code.html", context, status=429)
