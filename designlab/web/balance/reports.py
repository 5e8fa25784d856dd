"""The Balance page: what bots have found in a version, which sharpens while it is open."""

from typing import Any, NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designlab.analysis.balance.report import report_of
from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import has_own_sheet
from designlab.simulations import balance_runs
from designlab.simulations.balance_reports import (
    evidence_in,
    past_reports_of,
    reports_of,
    start_report,
)
from designlab.simulations.finding import bot_plugin, usual_players, why_no_bots
from designlab.simulations.models import BalanceRun
from designlab.simulations.tunes import tunes_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.balance.drawing import drawn_chart, drawn_finding, drawn_length
from designlab.web.compare.choices import players_from
from games.engine import Plugin

# A game can have dozens, and each is of less weight than any other finding.
DEAD_FINDINGS_SHOWN = 3


class Shown(NamedTuple):
    players: int
    run: BalanceRun | None
    # Whether the version has changed since its bots began.
    is_outdated: bool


@never_cache
@require_safe
def balance(request: HttpRequest, slug: str, ref: str = "") -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    version = (
        access.version_for(request, game, ref) if ref else access.default_version(request, game)
    )
    content = version.content if version else Content()
    plugin = bot_plugin(content)
    context: dict[str, Any] = {
        "game": game,
        "version": version,
        "counts": plugin and plugin.players,
    }
    context["why_not"] = "" if plugin else why_no_bots(content)
    if version:
        shown = report_shown(version, plugin, request.GET.get("players", ""))
        context |= shown._asdict() | {"has_sheet": has_own_sheet(content)}
        if shown.run:
            context |= _results(shown.run)
        if shown.run and not shown.is_outdated:
            balance_runs.look_at(shown.run)
    if "HX-Request" in request.headers:
        return render(request, "balance/_report.html", context)
    context["tunes"] = tunes_of(game).defer("snapshot", "evidence")
    context["versions"] = access.versions_for(request, game)
    return render(request, "balance/report.html", context)


@require_POST
def play(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    """Start the bots or let them go on, or stop them."""
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    players = players_from(request.POST.get("players", ""))
    if "stop" in request.POST:
        for run in (reports_of(version) | past_reports_of(version)).filter(players=players):
            balance_runs.stop(run)
    else:
        start_report(version, players)
    return redirect(reverse("balance_of", args=[slug, version.ref], query={"players": players}))


def report_shown(version: Version, plugin: Plugin | None, asked: str) -> Shown:
    """With no count asked for, the report that was read last."""
    current, past = (
        reports.order_by(F("looked_at").desc(nulls_last=True), "-pk")
        for reports in (reports_of(version), past_reports_of(version))
    )
    counts = plugin.players if plugin else ()
    known = [n for reports in (current, past) for n in reports.values_list("players", flat=True)]
    wanted = [n for n in counts if str(n) == asked] + [
        n for n in known if n in counts or not plugin
    ]
    players = wanted[0] if wanted else usual_players(plugin) if plugin else 0
    if run := current.filter(players=players).first():
        return Shown(players, run, False)
    run = past.filter(players=players).first()
    return Shown(players, run, bool(run))


def _results(run: BalanceRun) -> dict[str, Any]:
    report = report_of(evidence_in(run))
    findings = [drawn_finding(finding) for finding in report.findings]
    dead = [each for each in findings if each.is_dead]
    told = {finding.chart.title for finding in report.findings}
    return {
        "report": report,
        "findings": [each for each in findings if not each.is_dead],
        "dead": dead[:DEAD_FINDINGS_SHOWN],
        "more_dead": dead[DEAD_FINDINGS_SHOWN:],
        "charts": [drawn_chart(one, marks=False) for one in report.charts if one.title not in told],
        "lengths": [drawn_length(length) for length in report.lengths],
    }
