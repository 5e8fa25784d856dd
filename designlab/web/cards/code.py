"""Checking a card's effect while it is typed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from designlab.designs.cards.editing import find_list
from designlab.designs.referee.card_code import code_columns
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.forms import CardForm


@require_POST
def check_cell(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    """It is sent the card's whole form, and stores nothing."""
    content = access.version_for(request, access.game_for(request, slug, Level.EDITOR), ref).content
    card_list = find_list(content.card_lists, list_key)
    card = next((card for card in card_list.cards if card.key == request.GET.get("card")), None)
    form = CardForm(request.POST, card_list, card, code=code_columns(content, card_list))
    mistakes = form.mistakes(content).get(request.GET.get("box", ""), [])
    return render(request, "cards/card_form.html#mistakes", {"mistakes": mistakes})
