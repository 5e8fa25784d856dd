"""The list of a game's own measures."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.errors import Refusal
from designlab.playtests.models import OwnMeasure
from designlab.playtests.own_measures import NAME_CHARACTERS, add_measure, change_measure
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on


class MeasureForm(forms.Form):
    name = forms.CharField(label="What to count", max_length=NAME_CHARACTERS)
    kind = forms.ChoiceField(label="It takes", choices=OwnMeasure.Kind.choices)


@require_http_methods(["GET", "POST"])
def own_measures(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    form = MeasureForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            add_measure(game, **form.cleaned_data)
            return redirect("own_measures", slug)
    context = {"game": game, "form": form, "measures": game.own_measures.all()}
    return render(request, "playtests/measures.html", context)


@require_POST
def change_own_measure(request: HttpRequest, slug: str, measure_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    measure = get_object_or_404(game.own_measures, pk=measure_id)
    try:
        change_measure(measure, request.POST.get("name", ""), is_retired="ask" not in request.POST)
        messages.success(request, f"Saved: {measure}.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("own_measures", slug)
