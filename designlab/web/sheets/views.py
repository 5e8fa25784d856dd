"""A version's sheet in plain words, and the changes that are made from that page."""

from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from designlab.designs.models import Version
from designlab.designs.referee import sheet_editing
from designlab.designs.referee.engine_input import referee_title
from designlab.designs.versions.drafts import draft_from
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.sheets.topics import TOPICS
from games.sheet.data.grammar import NOUNS
from games.sheet.data.parts import PARTS, Button, Item, Play, Sheet
from games.sheet.data.problems import Problem
from games.sheet.data.wording import PLAY_TITLE, describe, describe_step
from games.sheet.play.bots import why_bots_cannot_play
from games.sheet.starters import STARTERS


class Told(NamedTuple):
    key: str
    name: str
    sentences: list[str]
    steps: list[str]
    problems: list[Problem]


@require_safe
def sheet(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.READER)
    return _page(request, access.version_for(request, game, ref))


@require_POST
def change(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    version = access.version_for(request, game, ref)
    try:
        with transaction.atomic():
            return redirect(_change(draft_from(version), request.POST))
    except Refusal as refusal:
        return _page(request, version, str(refusal))


def _change(draft: Version, form: Any) -> str:
    """Gives the address to go on to."""
    do, part, where = form.get("do"), form.get("part"), [draft.game.slug, draft.ref]
    page = reverse("sheet", args=where)
    if "starter" in form:
        sheet_editing.start_sheet(draft, form["starter"])
    elif do == "remove":
        sheet_editing.remove_sheet(draft, form.get("seen", ""))
    elif do == "up" and part in PARTS:
        sheet_editing.move_item_up(draft, part, form.get("key", ""))
        return f"{page}#{part}"
    elif do == "add" and part in PARTS:
        item = sheet_editing.add_item(draft, part, form.get("name", ""))
        # A phase is only a name.
        is_done = part == "phases"
        return f"{page}#{part}" if is_done else reverse("sheet_item", args=[*where, part, item.key])
    else:
        raise Refusal("That is not something that can be done to a sheet.")
    return page


def _page(request: HttpRequest, version: Version, refusal: str = "") -> HttpResponse:
    content = version.content
    context: dict[str, Any] = {
        "game": version.game,
        "version": version,
        "sheet": content.sheet,
        "starters": STARTERS,
        "other_referee": content.referee and referee_title(content.referee),
        "refusal": refusal,
        "sent": request.POST,
    }
    if sheet := content.sheet:
        problems = sheet_editing.sheet_problems(content)
        context |= {
            "play": told(sheet.play, sheet, problems),
            "parts": [
                (part, topic, NOUNS[PARTS[part]], [told(i, sheet, problems) for i in items])
                for part, topic in TOPICS.items()
                for items in [getattr(sheet, part)]
            ],
            "problems": problems,
            "why_no_bots": list(why_bots_cannot_play(sheet)),
            "seen": sheet_editing.fingerprint(sheet),
        }
    return render(request, "sheets/sheet.html", context, status=409 if refusal else 200)


def told(piece: Item | Play, sheet: Sheet, problems: list[Problem]) -> Told:
    key, name = (
        (piece.key, piece.name) if isinstance(piece, Item) else (sheet_editing.PLAY, PLAY_TITLE)
    )
    steps = piece.steps if isinstance(piece, Button) else ()
    return Told(
        key,
        name,
        describe(piece, sheet),
        [describe_step(step, sheet) for step in steps],
        [problem for problem in problems if problem.item == piece],
    )
