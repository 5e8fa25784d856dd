from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, Count, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from designlab.designs.models import Game
from designlab.journal.models import Note, Problem
from designlab.journal.notes import newest_first, tag_counts, tagged
from designlab.journal.stories import stories_of
from designlab.web import access

PAGE = 30
SHELVES = {"problem": "Problems", "note": "Notes", "cut": "Cut ideas", "ruling": "Rulings"}


@require_safe
def journal(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.VIEWER)
    counts = dict(game.notes.values_list("kind").annotate(Count("id")))
    counts["problem"] = game.problems.count()
    tag, shown = request.GET.get("tag", ""), request.GET.get("show", "")
    if shown not in SHELVES:
        shown = "problem" if counts["problem"] else "note"
    context: dict[str, Any] = {
        "game": game,
        "shown": "" if tag else shown,
        "shelves": [(kind, title, counts.get(kind, 0)) for kind, title in SHELVES.items()],
    }
    if shown == "problem" and not tag:
        unsolved_first = Case(When(status__in=Problem.UNSOLVED, then=1), default=2)
        order = ["pk"] if game.is_sample else [unsolved_first, "-pk"]
        page = _page(request, game.problems.order_by(*order))
        context |= {"page": page, "stories": stories_of(game, list(page))}
        return render(request, "journal/problems.html", context)
    notes = tagged(game.notes.all(), tag) if tag else game.notes.filter(kind=shown)
    context |= {
        "page": _page(request, newest_first(notes)),
        "tag": tag,
        "tags": tag_counts(game.notes.all()),
    }
    return render(request, "journal/notes.html", context)


def shelf_address(game: Game | None, kind: str = Note.Kind.NOTE) -> str:
    if not game:
        return reverse("unfiled_notes")
    return reverse("journal", args=[game.slug], query={"show": kind})


def _page(request: HttpRequest, rows: QuerySet) -> Any:
    return Paginator(rows, PAGE).get_page(request.GET.get("page"))
