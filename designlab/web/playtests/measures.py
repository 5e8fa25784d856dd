"""The list of a game's own measures."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.models import Game
from designlab.playtests.log.own_measures import NAME_CHARACTERS, add_measure, change_measure
from designlab.playtests.models import OwnMeasure
from designlab.web import access
from designlab.web.access import Level
from designlab.web.edits import EditForm
from designlab.web.forms import posted, refusals_on


class MeasureForm(forms.Form):
    name = forms.CharField(label="What to count", max_length=NAME_CHARACTERS)
    kind = forms.ChoiceField(label="It takes", choices=OwnMeasure.Kind.choices)


class ChangeForm(EditForm):
    name = forms.CharField(max_length=NAME_CHARACTERS)
    ask = forms.BooleanField(label="Ask for it", required=False)

    def __init__(self, data: Any, measure: OwnMeasure) -> None:
        stored = {"name": measure.name, "ask": not measure.is_retired}
        super().__init__(data, initial=stored, auto_id=f"measure-{measure.pk}-%s")
        self.measure = measure
        self.fields["name"].widget.attrs["aria-label"] = f"Name of {measure}"


@require_http_methods(["GET", "POST"])
def own_measures(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    form = MeasureForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            add_measure(game, **form.cleaned_data)
            return redirect("own_measures", slug)
    return _page(request, game, form)


@require_POST
def change_own_measure(request: HttpRequest, slug: str, measure_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    measure = get_object_or_404(game.own_measures, pk=measure_id)
    form = ChangeForm(request.POST, measure)
    if form.is_valid():
        with refusals_on(form):
            typed = form.cleaned_data
            change_measure(measure, typed["name"], is_retired=not typed["ask"])
            messages.success(request, f"Saved: {measure}.")
            return redirect("own_measures", slug)
    return _page(request, game, MeasureForm(), refused=form)


def _page(
    request: HttpRequest, game: Game, form: MeasureForm, refused: ChangeForm | None = None
) -> HttpResponse:
    changes = [
        refused if refused and refused.measure == measure else ChangeForm(None, measure)
        for measure in game.own_measures.all()
    ]
    context = {"game": game, "form": form, "changes": changes}
    return render(request, "playtests/measures.html", context)
