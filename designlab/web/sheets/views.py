"""The Referee tab: a version's sheet, which editors can change while it is a draft."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import referee_title
from designlab.web import access
from designlab.web.sheets.forms import SheetForm
from designlab.web.sheets.marks import findings_in
from designlab.web.sheets.menu import MENU
from designlab.web.sheets.names import vocabulary_for
from games.sheet.starters import RECIPES


@never_cache
@require_safe
def sheet(request: HttpRequest, slug: str, ref: str = "") -> HttpResponse:
    game = access.game_for(request, slug, access.Level.READER)
    version = (
        access.version_for(request, game, ref) if ref else access.default_version(request, game)
    )
    return render(request, "sheets/sheet.html", page_context(request, game, version))


def page_context(
    request: HttpRequest, game: Game, version: Version | None, sent: SheetForm | None = None
) -> dict[str, Any]:
    """`sent` is a form that could not be saved. Its draft may have been published meanwhile."""
    content = version.content if version else Content()
    may_edit = access.can(request, game).edit
    is_editable = bool(sent) or (may_edit and (not version or version.is_draft))
    form = sent or SheetForm(initial=dict.fromkeys(("text", "base"), content.sheet))
    form.fields["text"].widget.attrs["readonly"] = not is_editable
    findings = findings_in(version, may_edit=may_edit)
    return {
        **heading_context(request, game, version),
        **findings,
        # They are about the stored text.
        "marks": [] if sent else findings["marks"],
        "form": form,
        "is_editable": is_editable,
        "shows_sheet": bool(sent or content.sheet or (is_editable and not content.referee)),
        "other_referee": content.referee and referee_title(content.referee),
        "vocabulary": vocabulary_for(content),
        "menu": _menu() if is_editable else {"groups": [], "recipes": []},
    }


def heading_context(request: HttpRequest, game: Game, version: Version | None) -> dict[str, Any]:
    return {"game": game, "version": version, "versions": access.versions_for(request, game)}


def _menu() -> dict[str, Any]:
    return {
        "groups": [[title, [each._asdict() for each in group]] for title, group in MENU.items()],
        "recipes": [
            {"key": key, "title": recipe.title, "about": recipe.about}
            for key, recipe in RECIPES.items()
        ],
    }
