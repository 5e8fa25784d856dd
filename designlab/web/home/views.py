from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.designs.games import games_of
from designlab.designs.models import Game
from designlab.outages import present_outage
from designlab.pitch.covers import covers_of
from designlab.playtests.log.progress import progress_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    mine = progress_of(games_of(request.user)) if request.user.is_authenticated else []
    samples = progress_of(Game.objects.filter(is_sample=True).order_by("id"))
    changed = [each for each in samples if each.latest and each.latest.parent]
    context = {
        "mine": sorted(mine, key=lambda progress: progress.touched_at, reverse=True),
        "samples": [each for each in samples if each.latest],
        "sketches": [each.game for each in samples if not each.latest],
        "sample_count": len(samples),
        # Everyone may see a sample's drafts, and a team its own.
        "covers": covers_of((each.game for each in (*mine, *samples)), drafts=True),
        "showcase": next(iter(changed), None),
        "example": next((each for each in changed if each.game.is_example), None),
    }
    return render(request, "home/home.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    outage = present_outage()
    return HttpResponse(outage or "ok", "text/plain", status=503 if outage else 200)
