"""Did the change work? What changed, then what happened, then what people said."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from designlab.designs.diff import diff_content
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.playtests.comparison import Evidence
from designlab.simulations.finding import bot_plugin
from designlab.simulations.starting import start_simulation
from designlab.stats.verdicts import Strength
from designlab.web import access
from designlab.web.access import Level
from designlab.web.compare import words
from designlab.web.compare.bots import bots_for
from designlab.web.compare.pairs import Pair, pair_for
from designlab.web.compare.people import MEASURES, people_panels

# A diff of more sections and cards than this starts cut short, so that the results stay in reach.
LONG_DIFF = 4


class PlayersForm(forms.Form):
    players = forms.IntegerField(min_value=1, max_value=100)


@require_safe
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    pair = pair_for(request, game)
    context: dict[str, Any] = {"game": game, "pair": pair}
    if pair and pair.a != pair.b:
        context |= _changes(pair) | _results(game, pair)
        context["bots"] = bots_for(pair, request.GET.get("players", ""))
    return render(request, "compare/compare.html", context)


@require_safe
def compare_bots(request: HttpRequest, slug: str) -> HttpResponse:
    """The bots' part alone, which the page asks for until they have finished."""
    game = access.game_for(request, slug, Level.VIEWER)
    pair = pair_for(request, game)
    if not pair:
        raise Http404
    bots = bots_for(pair, request.GET.get("players", ""))
    return render(request, "compare/_bots_update.html", {"game": game, "pair": pair, "bots": bots})


@require_POST
def simulate(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    pair = pair_for(request, game)
    if not pair:
        raise Http404
    page = f"{reverse('compare', args=[slug])}?{pair.query}"
    try:
        players = _start_both(pair, PlayersForm(request.POST))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(page)
    return redirect(f"{page}&players={players}#bots")


@transaction.atomic
def _start_both(pair: Pair, form: PlayersForm) -> int:
    if not form.is_valid():
        raise Refusal("Choose how many players the bots should be.")
    players: int = form.cleaned_data["players"]
    playable = [version for version in (pair.a, pair.b) if bot_plugin(version.content)]
    for version in playable or [pair.b]:
        start_simulation(version, players)
    return players


def _changes(pair: Pair) -> dict[str, Any]:
    diff = diff_content(pair.a.content, pair.b.content)
    size = len(diff.rules) + sum(len((*c.added, *c.removed, *c.changed)) for c in diff.cards)
    reasons = [version for version in pair.changes if version.change_note]
    return {"diff": diff, "diff_is_long": size > LONG_DIFF, "reasons": reasons}


def _results(game: Game, pair: Pair) -> dict[str, Any]:
    versions = (pair.a, pair.b)
    a, b = (Evidence(game, side) for side in pair.sides)
    panels = people_panels((a, b), pair.target)
    leads = [
        one for level in (Strength.CLEAR, Strength.HINT) for one in panels if one.strength == level
    ]
    return {
        "sides": list(zip(versions, pair.sides, (a, b), strict=True)),
        "panels": panels,
        "leads": leads[:2],
        "target": next((measure.topic for measure in MEASURES if measure.key == pair.target), ""),
        "notes": words.playtest_notes(versions, (a, b)),
        "questions": words.answers_by_question(versions, (a, b)),
    }
