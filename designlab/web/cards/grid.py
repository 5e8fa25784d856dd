"""Edits made in the table itself: typed or pasted cells, and changes to the ticked rows."""

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.cards import editing, finding
from designlab.designs.cards.fields import field, stamp
from designlab.designs.models import Version
from designlab.designs.referee.card_code import first_mistakes
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.browsing import cards_page, list_address


class CellEdits(msgspec.Struct):
    edits: list[editing.CellEdit]
    stamp: str


@require_POST
def save_cells(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    draft = access.version_for(request, game, ref)
    try:
        sent = msgspec.json.decode(request.POST.get("cells", ""), type=CellEdits)
        return JsonResponse(_save(draft, list_key, sent))
    except msgspec.DecodeError:
        return JsonResponse({"error": "That edit was not understood. Reload the page."}, status=400)
    except Refusal as refusal:
        clashes = refusal.edits if isinstance(refusal, editing.EditClash) else []
        answer = {"error": str(refusal), "clashes": msgspec.to_builtins(clashes)}
        return JsonResponse(answer, status=409)


@transaction.atomic
def _save(draft: Version, list_key: str, sent: CellEdits) -> dict[str, object]:
    lock_history(draft.game)
    draft.refresh_from_db()
    was_current = stamp(editing.find_list(draft.content.card_lists, list_key)) == sent.stamp
    saved = editing.edit_cells(draft, list_key, sent.edits)
    cards = {card.key: card for card in saved.cards}
    marks = first_mistakes(draft.content, saved)
    return {
        "mistakes": [[card, column, words] for (card, column), words in marks.items()],
        "texts": [field(cards[edit.card], edit.column) for edit in sent.edits],
        "copies": saved.copies,
        # A page that has missed someone else's edit must stay out of date for bulk changes.
        "stamp": stamp(saved) if was_current else sent.stamp,
    }


@require_http_methods(["GET", "POST"])
def change_selected(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    draft = access.version_for(request, game, ref)
    try:
        # A refusal is shown at this address, so its page links come here too.
        if request.method == "POST":
            _change(request, draft, list_key)
    except Refusal as refusal:
        ticked = set(request.POST.getlist("card"))
        return cards_page(request, game, draft, refusal=refusal, ticked=ticked, typed=request.POST)
    return redirect(f"{list_address(draft)}?{request.GET.urlencode()}")


def _change(request: HttpRequest, draft: Version, list_key: str) -> None:
    sent = request.POST
    keys = set(sent.getlist("card"))
    if "every_page" in sent:
        card_list = editing.find_list(draft.content.card_lists, list_key)
        keys = {card.key for card in finding.matching(card_list, request.GET.get("q", ""))}
    if not keys:
        raise Refusal("Tick the cards to change first.")
    seen = sent.get("stamp", "")
    if "remove" in sent:
        editing.remove_cards(draft, list_key, keys, seen)
    elif "move" in sent:
        editing.move_cards(draft, list_key, keys, sent.get("to", ""), seen)
    else:
        editing.set_cells(draft, list_key, keys, sent.get("column", ""), sent.get("text", ""), seen)
