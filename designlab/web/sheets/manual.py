"""The pages of the manual that a designer needs beside the editor."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from designlab.designs.rules.markdown import PARSER, render_tokens

TOPICS = {"tutorial": "Tutorial", "recipes": "Recipes", "reference": "Reference"}
_LINK = re.compile(r"\[([^\]]+)\]\(([\w-]+)\.md(#[\w-]+)?\)")


@require_safe
def page(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in TOPICS:
        raise Http404
    html, headings = _rendered(topic)
    context = {"topic": topic, "topics": TOPICS, "html": html, "headings": headings}
    return render(request, "sheets/manual.html", context | {"title": TOPICS[topic]})


@cache
def _rendered(topic: str) -> tuple[SafeString, dict[str, str]]:
    text = (settings.ASSETS / "docs" / f"sheet-{topic}.md").read_text("utf-8")
    tokens, headings = PARSER.parse(_LINK.sub(_on_this_site, text)), {}
    for place, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == "h2":
            heading = tokens[place + 1].content
            token.attrs["id"] = slugify(heading)
            headings[slugify(heading)] = heading
    # A long line scrolls by itself, and so must be reachable by keyboard.
    return mark_safe(render_tokens(tokens).replace("<pre>", '<pre tabindex="0">')), headings


def _on_this_site(link: re.Match[str]) -> str:
    """The rest of the manual is not installed, so a link to it keeps only its words."""
    words, topic = link[1], link[2].removeprefix("sheet-")
    if topic not in TOPICS:
        return words
    return f"[{words}]({reverse('sheet_manual', args=[topic])}{link[3] or ''})"
