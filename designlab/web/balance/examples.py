"""A game that shows a finding, step by step."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab.analysis.balance.report import report_of
from designlab.playtests.seat_numbers import seat_number
from designlab.simulations.balance_reports import evidence_in, example_named, replay_of
from designlab.simulations.balance_runs import IS_REPORT, runs_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.replay.views import LINES_BEFORE, viewers_among


@never_cache
@require_safe
def step(request: HttpRequest, slug: str, report_id: int, example: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    run = get_object_or_404(runs_of(game), IS_REPORT, pk=report_id)
    evidence = evidence_in(run)
    if not (found := example_named(evidence, example)):
        raise Http404
    # One report serves all the versions that play alike.
    ref = request.GET.get("of")
    version = access.version_for(request, game, ref) if ref else run.version
    replay, seats = replay_of(run, found)
    names = [f"Seat {seat_number(seat)}" for seat in range(seats)]
    viewers = viewers_among(names)
    seen_as = request.GET["as"] if request.GET.get("as") in viewers else "all"
    asked, last = request.GET.get("place", "")[:9], len(replay.steps) - 1
    place = min(int(asked), last) if asked.isdecimal() else 0

    def address(place: int) -> str:
        query = request.GET.copy()
        query["place"] = str(place)
        return f"{request.path}?{query.urlencode()}"

    viewer, entry = viewers[seen_as][0], replay.steps[place]
    lines = replay.lines(viewer)
    context = {
        "game": game,
        "version": version,
        "run": run,
        "finding": next((f for f in report_of(evidence).findings if f.example == found), None),
        "names": names,
        "screen": replay.screen(entry, viewer),
        "viewers": {key: label for key, (_, label) in viewers.items()},
        "seen_as": seen_as,
        "place": place,
        "last": last,
        "earlier": [line for line in lines if line.entry < entry][-LINES_BEFORE:],
        "now": [line for line in lines if line.entry == entry],
        "back": address(place - 1) if place else "",
        "onward": address(place + 1) if place < last else "",
        "end": address(last),
    }
    return render(request, "balance/example.html", context)
