from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from designlab.designs.diff import Diff
from designlab.designs.versions.drafts import draft_from
from designlab.designs.versions.item_history import KINDS, can_put_back, differences, history_of
from designlab.designs.versions.never_entered import changes_on_offer
from designlab.designs.versions.putting_back import take_from
from designlab.web import access
from designlab.web.access import Level

DIFFERENCES_A_PAGE = 40


@require_safe
def history(request: HttpRequest, slug: str, kind: str, key: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    steps = history_of(kind, key, access.versions_for(request, game)) if kind in KINDS else []
    if not steps:
        raise Http404
    current = access.default_version(request, game)
    into = current.content if current and access.can(request, game).edit else None
    context = {
        "game": game,
        "kind": kind,
        "key": key,
        "steps": steps[::-1],
        "to_put_back": [s.version for s in steps if into and can_put_back(s, kind, key, into)],
        "current": current,
    }
    return render(request, "versions/item_history.html", context)


@require_http_methods(["GET", "POST"])
def take(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    """Into this version if it is a draft, or else into the draft that follows it."""
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    others = [other for other in access.versions_for(request, game) if other != version]
    named = request.POST.get("source") or request.GET.get("source")
    source = access.version_for(request, game, named) if named else version.parent
    if source and request.method == "POST":
        kind = request.POST.get("kind", "")
        with transaction.atomic():
            draft = draft_from(version)
            take_from(source, draft, kind, request.POST.get("key", ""))
        what = "the sheet" if kind == "sheet" else f"that {kind}"
        messages.success(request, f"The draft now has {what} as it is in {source}.")
        here = reverse("take_from_version", args=[slug, draft.ref])
        return redirect(f"{here}?{urlencode({'source': source.ref})}")
    diff = changes_on_offer(version, source) if source else Diff()
    context = {
        "game": game,
        "version": version,
        "source": source,
        "others": others,
        "gaps": diff.gaps,
        "page": Paginator(list(differences(diff)), DIFFERENCES_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "versions/take.html", context)
