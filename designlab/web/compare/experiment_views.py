"""Setting the bots a question, and reading their answer."""

from itertools import combinations
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from designlab.analysis.bot_panels import bot_findings
from designlab.analysis.bot_readings import BotRun, part_tables
from designlab.analysis.bot_trends import trend_panels
from designlab.analysis.panels import folded
from designlab.designs.binning import outside_bin
from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import plugin_of
from designlab.simulations import experiments
from designlab.simulations.finding import bot_plugin, fingerprint, why_no_bots
from designlab.simulations.models import Experiment, Simulation
from designlab.web import access
from designlab.web.access import Level
from designlab.web.compare.experiment_form import ExperimentForm, bot_name
from designlab.web.forms import refusals_on

LISTED = 30


@require_safe
def simulations(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    ref, like = request.GET.get("version"), request.GET.get("like", "")
    earlier = _experiments(game).filter(pk=like).first() if like.isdecimal() else None
    version = access.version_for(request, game, ref) if ref else None
    version = version or (earlier.version if earlier else access.default_version(request, game))
    playable = version and bot_plugin(version.content)
    form = ExperimentForm(None, version, earlier) if version and playable else None
    return _page(request, game, version, form)


@require_POST
def start_experiment(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    form = ExperimentForm(request.POST, version)
    if form.is_valid():
        with refusals_on(form):
            return redirect(form.start())
    return _page(request, game, version, form)


@require_safe
def experiment(request: HttpRequest, slug: str, experiment_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    found = get_object_or_404(_experiments(game), pk=experiment_id)
    return render(request, "compare/experiment.html", {"game": game, **_results(found)})


@require_POST
def cancel_experiment(request: HttpRequest, slug: str, experiment_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    found = get_object_or_404(_experiments(game), pk=experiment_id)
    if experiments.cancel_experiment(found):
        messages.success(request, "Stopped. What was finished is kept.")
        return redirect(found)
    messages.success(request, "The simulation was cancelled.")
    return redirect("simulations", slug)


def _experiments(game: Game) -> QuerySet[Experiment]:
    runs = Prefetch("simulations", Simulation.objects.defer("snapshot").order_by("pk"))
    own = Experiment.objects.filter(outside_bin(Experiment), version__game=game)
    return own.select_related("version__game").prefetch_related(runs).order_by("-pk")


def _page(
    request: HttpRequest, game: Game, version: Version | None, form: ExperimentForm | None
) -> HttpResponse:
    context = {
        "game": game,
        "version": version,
        "versions": access.versions_for(request, game),
        "form": form,
        "why_not": "" if form else why_no_bots(version.content if version else Content()),
        "experiments": _experiments(game)[:LISTED],
    }
    return render(request, "compare/simulations.html", context)


def _results(found: Experiment) -> dict[str, Any]:
    stored, varied = list(found.simulations.all()), found.varied
    first, content = stored[0], stored[0].content
    plugin = plugin_of(content)
    labelled = [(one.overrides[varied] if varied else str(found.version), one) for one in stored]
    settings = experiments.settings_of(content, plugin)
    context: dict[str, Any] = {
        "experiment": found,
        "first": first,
        "bot": bot_name(plugin, first.bot),
        "settings": [
            (settings[name].label if name in settings else name, text)
            for name, text in first.overrides.items()
            if name != varied
        ],
        "is_outdated": first.fingerprint != fingerprint(found.version.content, plugin),
        "bots": {"simulations": labelled, "is_running": found.is_running},
    }
    runs = [BotRun(label, 0, plugin, one.summary) for label, one in labelled if one.result]
    if found.is_running or not runs:
        return context
    context["part_tables"] = part_tables(runs)
    if not varied:
        return context | {"findings": bot_findings(runs)}
    # A slow slope shows between a sweep's ends, though no single step of it would.
    steps = [step for step in combinations(runs, 2) if step[0] is runs[0]]
    panels = trend_panels(runs, steps, found.title)
    return context | folded(panels)
