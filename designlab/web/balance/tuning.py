"""Tune: asking for a number's best value, reading the answer, and taking it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.analysis.balance.report import report_of
from designlab.analysis.balance.tuned import Tuned, tuned
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.simulations import balance_runs, tunes
from designlab.simulations.balance_reports import evidence_in
from designlab.simulations.finding import bot_plugin, why_no_bots
from designlab.simulations.models import BalanceRun
from designlab.web import access
from designlab.web.access import Level
from designlab.web.balance.drawing import drawn_chart
from designlab.web.balance.reports import report_shown
from designlab.web.balance.tune_form import TuneForm
from designlab.web.forms import posted, refusals_on


@never_cache
@require_http_methods(["GET", "POST"])
def new_tune(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    plugin = bot_plugin(version.content)
    players, run, _ = report_shown(version, plugin, request.GET.get("players", ""))
    report = report_of(evidence_in(run)) if run else None
    form = None
    if plugin and report and report.games:
        form = TuneForm(posted(request), version, players, report)
        if form.is_valid():
            with refusals_on(form):
                return redirect("tune", slug, form.start().pk)
    context = {"game": game, "version": version, "players": players, "form": form}
    context["why_not"] = "" if plugin else why_no_bots(version.content)
    context["tunes"] = tunes.tunes_of(game).defer("snapshot", "evidence")
    return render(request, "balance/new_tune.html", context)


@never_cache
@require_safe
def tune(request: HttpRequest, slug: str, tune_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    run = _tune(game, tune_id)
    answer = _answer(run)
    balance_runs.look_at(run)
    context: dict[str, Any] = {"game": game, "run": run, "version": run.version, "tuned": answer}
    context |= {"knob": tunes.tuned_knob(run)}
    context |= {"chart": drawn_chart(answer.chart), "taken": tunes.version_that_took(run)}
    context["destination"] = tunes.destination_of(run)
    is_update = "HX-Request" in request.headers
    return render(request, "balance/_tune.html" if is_update else "balance/tune.html", context)


@require_POST
def play(request: HttpRequest, slug: str, tune_id: int) -> HttpResponse:
    run = _tune(access.game_for(request, slug, Level.EDITOR), tune_id)
    (balance_runs.stop if "stop" in request.POST else balance_runs.carry_on)(run)
    return redirect("tune", slug, run.pk)


@require_POST
def take(request: HttpRequest, slug: str, tune_id: int) -> HttpResponse:
    run = _tune(access.game_for(request, slug, Level.EDITOR), tune_id)
    answer, replacing = _answer(run), request.POST.get("replacing", "")
    try:
        if answer.value is None:
            raise Refusal("The bots have found no value to put in the draft.")
        tunes.put_in_draft(run, answer.value, answer.change_note, replacing=replacing)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("tune", slug, run.pk)


def _tune(game: Game, tune_id: int) -> BalanceRun:
    return get_object_or_404(tunes.tunes_of(game), pk=tune_id)


def _answer(run: BalanceRun) -> Tuned:
    return tuned(tunes.tuning_of(run), tunes.tuning_evidence_in(run))
