"""Editing one part of a sheet. Every change is saved as it is made."""

from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.designs.models import Version
from designlab.designs.referee import sheet_editing
from designlab.designs.versions.drafts import draft_from
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.sheets.arranging import arranged, piece_in
from designlab.web.sheets.gaps import Sentence, sentences_of
from designlab.web.sheets.topics import STEP_MENU
from designlab.web.sheets.views import told
from games.sheet.data.choices import Choices, known_at
from games.sheet.data.grammar import NOUNS
from games.sheet.data.parts import PARTS, Button, Item, Play, Sheet
from games.sheet.data.problems import Problem
from games.sheet.data.steps import name_given
from games.sheet.data.wording import narrows, picks_out_players


class StepForm(NamedTuple):
    prefix: str
    tag: str
    name: str
    sentences: list[Sentence]
    # Each with whether it narrows a question's choices.
    tests: list[tuple[bool, list[Sentence]]]
    is_for_each: bool
    problems: list[Problem]


@never_cache
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str, ref: str, part: str, key: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    version = access.version_for(request, game, ref)
    if part != sheet_editing.PLAY and part not in PARTS:
        raise Http404
    if request.method == "POST":
        return _save(request, version, part, key)
    piece = sheet_editing.piece_of(version.content.sheet, part, key)
    if piece is None:
        messages.info(request, "That is no longer on the sheet.")
        return redirect("sheet", slug, version.ref)
    return _page(request, version, part, piece, seen=sheet_editing.fingerprint(piece))


def _save(request: HttpRequest, version: Version, part: str, key: str) -> HttpResponse:
    form, choices = request.POST, _choices(version, Play())
    do, typed = form.get("do", ""), piece_in(form, part, key, choices.sheet)
    piece = arranged(typed, form, replace(choices, item=typed))
    seen, draft = form.get("theirs" if do == "overwrite" else "seen", ""), version
    try:
        with transaction.atomic():
            draft = draft_from(version)
            if do == "remove" and part in PARTS:
                sheet_editing.remove_item(draft, part, key, seen)
            else:
                sheet_editing.save_piece(draft, part, piece, seen)
    except sheet_editing.ChangedElsewhere as clash:
        return _page(request, draft, part, piece, seen=seen, **_clash(draft, part, key, clash))
    except Refusal as refusal:
        return _page(request, version, part, typed, seen=seen, refusal=str(refusal))
    if do in ("done", "remove"):
        return redirect(reverse("sheet", args=[draft.game.slug, draft.ref]) + f"#{part}")
    before = msgspec.json.encode(typed).decode() if do.startswith("drop") else ""
    return _page(request, draft, part, piece, seen=sheet_editing.fingerprint(piece), before=before)


def _clash(draft: Version, part: str, key: str, clash: Refusal) -> dict[str, Any]:
    sheet = draft.content.sheet
    theirs = sheet_editing.piece_of(sheet, part, key)
    return {
        "clash": str(clash),
        "theirs": theirs and sheet and told(theirs, sheet, []),
        "theirs_seen": sheet_editing.fingerprint(theirs),
    }


def _choices(version: Version, piece: Item | Play) -> Choices:
    content = version.content
    return Choices(content.sheet or Sheet(), sheet_editing.materials_of(content), piece)


def _page(
    request: HttpRequest, version: Version, part: str, piece: Item | Play, **state: Any
) -> HttpResponse:
    choices = _choices(version, piece)
    problems = [
        each for each in sheet_editing.sheet_problems(version.content) if each.item == piece
    ]
    tests = getattr(piece, "when", ())
    context = {
        "game": version.game,
        "version": version,
        "part": part,
        "key": getattr(piece, "key", sheet_editing.PLAY),
        "piece": piece,
        "noun": NOUNS.get(type(piece)),
        "sentences": sentences_of(piece, "", choices),
        "tests": [(False, sentences_of(t, f"when-{n}-", choices)) for n, t in enumerate(tests)],
        "steps": _step_forms(piece, choices, problems) if isinstance(piece, Button) else None,
        "step_menu": STEP_MENU,
        "problems": [problem for problem in problems if not problem.step],
        **state,
    }
    is_unsaved = "refusal" in state or "clash" in state
    return render(request, "sheets/item.html", context, status=409 if is_unsaved else 200)


def _step_forms(button: Button, choices: Choices, problems: list[Problem]) -> list[StepForm]:
    forms = []
    for index, step in enumerate(button.steps):
        prefix = f"steps-{index}-"
        own, in_tests = (
            replace(choices, earlier=known_at(button, index, t)) for t in (False, True)
        )
        forms.append(
            StepForm(
                prefix,
                str(step.__struct_config__.tag),
                name_given(step),
                sentences_of(step, prefix, own),
                [
                    (narrows(test, step), sentences_of(test, f"{prefix}when-{number}-", in_tests))
                    for number, test in enumerate(step.when)
                ],
                picks_out_players(step),
                [problem for problem in problems if problem.step == index + 1],
            )
        )
    return forms
