"""Did the change work? What changed, then what happened, then what people said."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from designlab.analysis import words
from designlab.analysis.balance_pairs import watched_pair
from designlab.analysis.bots import bots_for
from designlab.analysis.card_ticks import card_ticks
from designlab.analysis.card_use import card_use
from designlab.analysis.measures import key_of_target, labels_of, targets_of
from designlab.analysis.pairs import Pair
from designlab.analysis.panels import folded
from designlab.analysis.people import people_panels
from designlab.analysis.plays import Filters, evidence_for
from designlab.analysis.trend import bot_trend, trend_sides
from designlab.designs.models import Game
from designlab.designs.versions.never_entered import diff_versions
from designlab.errors import Refusal
from designlab.journal.problems import attempts_in
from designlab.simulations.finding import bot_plugin
from designlab.simulations.starting import cancel_simulations, start_simulation
from designlab.stats.verdicts import LEAST_PLAYTESTS, Strength
from designlab.web import access
from designlab.web.access import Level
from designlab.web.compare.choices import asked_bots, filter_form, option_links, players_from
from designlab.web.compare.pairs import pair_for

# A diff of more sections and cards than this starts cut short, so that the results stay in reach.
LONG_DIFF = 4
# With fewer sittings on a side, the numbers seldom settle anything, so the words come first.
FEW_SITTINGS = 8


@require_safe
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    pair = pair_for(request, game)
    form = filter_form(request, game)
    newest = pair.b if pair else access.default_version(request, game)
    context: dict[str, Any] = {"game": game, "pair": pair, "filter_form": form}
    context["option_links"] = option_links(newest) if newest else []
    if pair and not pair.overlaps:
        context |= _changes(game, pair) | _results(game, pair, form.filters)
        context["bots"] = bots_for(pair, asked_bots(request))
        context["balance"] = watched_pair(pair, asked_bots(request))
        if context["bots"] and not pair.option and len(sides := trend_sides(pair.versions)) > 2:
            context["bot_trend"] = bot_trend(sides, asked_bots(request))
    return render(request, "compare/compare.html", context)


@require_safe
def compare_bots(request: HttpRequest, slug: str) -> HttpResponse:
    """The bots' part alone, which the page asks for until they have finished."""
    game = access.game_for(request, slug, Level.VIEWER)
    pair = pair_for(request, game)
    if not pair:
        raise Http404
    context = {"game": game, "pair": pair, "bots": bots_for(pair, asked_bots(request))}
    return render(request, "compare/_bots_update.html", context)


@require_POST
def simulate(request: HttpRequest, slug: str) -> HttpResponse:
    """Start the bots on both sides, or cancel that."""
    game = access.game_for(request, slug, Level.EDITOR)
    pair = pair_for(request, game)
    if not pair:
        raise Http404
    query = request.GET.copy()
    try:
        if "cancel" not in request.POST:
            query["bots"] = str(_start_both(pair, request.POST.get("players", "")))
        elif bots := bots_for(pair, asked_bots(request)):
            cancel_simulations(game, [one for _, one in bots.simulations if one])
        part = "#bots"
    except Refusal as refusal:
        messages.error(request, str(refusal))
        part = ""
    return redirect(f"{reverse('compare', args=[slug])}?{query.urlencode()}{part}")


@transaction.atomic
def _start_both(pair: Pair, typed: str) -> int:
    players = players_from(typed)
    both = list(zip((pair.a, pair.b), pair.sides, strict=True))
    for version, side in [one for one in both if bot_plugin(one[0].content)] or both:
        start_simulation(version, players, overrides=side.options)
    return players


def _changes(game: Game, pair: Pair) -> dict[str, Any]:
    diff = diff_versions(pair.a, pair.b)
    size = len(diff.rules) + sum(len((*c.added, *c.removed, *c.changed)) for c in diff.cards)
    attempts = list(attempts_in(game).filter(version__in=pair.changes))
    return {
        "diff": diff,
        "diff_is_long": size > LONG_DIFF,
        "reasons": [version for version in pair.changes if version.change_note],
        "attempts": attempts,
        "problems": len({attempt.problem_id for attempt in attempts}),
    }


def _results(game: Game, pair: Pair, filters: Filters) -> dict[str, Any]:
    found = evidence_for(game, pair.sides, filters)
    target = pair.target and key_of_target(pair.target)
    labels = labels_of(pair.a, pair.b)
    panels = people_panels(found, labels, target)
    leads = [
        one for level in (Strength.CLEAR, Strength.HINT) for one in panels if one.strength == level
    ]
    panels.sort(key=lambda one: one.key != target)
    missing = {one.label: LEAST_PLAYTESTS - one.sittings for one in found}
    notes = words.playtest_notes(pair.sides, found)
    questions = words.answers_by_question(pair.sides, found)
    return {
        "sides": list(zip(pair.sides, found, strict=True)),
        **folded(panels, lambda one: one in leads or one.key == target),
        "card_use": card_use(found, labels),
        "card_ticks": card_ticks(pair.sides, found),
        "leads": leads[:2],
        "has_rematches": any(one.has_rematches for one in found),
        "missing": [f"{n} more of {label}" for label, n in missing.items() if n > 0],
        "target": pair.target and targets_of(pair.a, pair.b).get(pair.target, pair.target),
        "notes": notes,
        "tags": words.recurring_tags(game, found),
        "questions": questions,
        "words_first": bool(notes or questions) and any(s.sittings < FEW_SITTINGS for s in found),
    }
