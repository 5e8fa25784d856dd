import re
from collections.abc import Sequence
from html import escape
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from designlab.library.search import MOST_OF_A_KIND, Hit, search, words_in
from designlab.web import access

HEADINGS = {
    "game": "Games",
    "group": "Groups",
    "section": "Rules",
    "card": "Cards",
    "sheet": "Sheets",
    "version": "Change notes",
    "problem": "Problems",
    "note": "Notes",
    "playtest": "Playtests",
    "answer": "Feedback",
    "review": "My reviews",
}
EXCERPT_CHARACTERS = 200
LONGEST_WORD = 20


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:200].strip()
    words = words_in(query)
    groups = [
        {
            "heading": HEADINGS[kind],
            "hits": [_shown(kind, hit, words) for hit in hits[:MOST_OF_A_KIND]],
            "has_more": len(hits) > MOST_OF_A_KIND,
        }
        for kind, hits in search(access.search_scope(request), words).items()
    ]
    return render(request, "search/results.html", {"query": query, "groups": groups})


def _shown(kind: str, hit: Hit, words: Sequence[str]) -> dict[str, Any]:
    pattern = re.compile(f"({'|'.join(map(re.escape, words))})", re.IGNORECASE)
    return {
        "address": _address(kind, hit, pattern),
        "game": hit.game,
        "source": hit.row if kind == "game" else hit.game,
        "version": hit.row if hit.key else None,
        "title": _marked(hit.title, pattern),
        "excerpt": _marked(_excerpt(" ".join(hit.text.split()), pattern), pattern),
    }


def _marked(text: str, pattern: re.Pattern[str]) -> SafeString:
    pieces = list(map(escape, pattern.split(text)))
    pieces[1::2] = [f"<mark>{match}</mark>" for match in pieces[1::2]]
    return mark_safe("".join(pieces))


def _address(kind: str, hit: Hit, pattern: re.Pattern[str]) -> str:
    if kind == "section":
        return reverse("version_rules", args=[hit.row.game.slug, hit.row.ref]) + f"#{hit.key}"
    if kind == "card":
        return reverse("item_history", args=[hit.row.game.slug, "card", hit.key])
    if kind == "sheet":
        line = pattern.split(hit.text, maxsplit=1)[0].count("\n") + 1
        return reverse("sheet", args=[hit.row.game.slug, hit.row.ref]) + f"#line-{line}"
    if kind == "answer":
        slug, about = hit.row.game.slug, hit.row.playtest_id
        page = (
            reverse("playtest", args=[slug, about]) if about else reverse("feedback", args=[slug])
        )
        return f"{page}#response-{hit.row.pk}"
    return str(hit.row.get_absolute_url())


def _excerpt(text: str, pattern: re.Pattern[str]) -> str:
    found = pattern.search(text)
    start = max(found.start() - EXCERPT_CHARACTERS // 3, 0) if found else 0
    if found and start:
        start = text.find(" ", start, found.start()) + 1 or start
    end = start + EXCERPT_CHARACTERS
    if end < len(text):
        end = max(text.rfind(" ", end - LONGEST_WORD, end), 0) or end
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
