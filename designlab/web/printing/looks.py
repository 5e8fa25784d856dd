from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from designlab.designs.models import Version
from designlab.printing.decks import PrintedList, pictures_of, printed_lists
from designlab.printing.looks import Look
from designlab.printing.setup import forget_look, remember_look, setup_of
from designlab.printing.typeset.cards import LAYOUTS, Deck, PrintedCard
from designlab.printing.typeset.images import Camera, encoded, opened
from designlab.printing.typeset.sides import Side
from designlab.printing.typeset.sizes import CARD_SIZES
from designlab.web import access
from designlab.web.access import Level
from designlab.web.edits import OPENED
from designlab.web.forms import posted
from designlab.web.printing.forms import LookForm

PREVIEW_PIXELS = 460
THUMBNAIL_PIXELS = 240


@require_http_methods(["GET", "POST"])
def change(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    printed = _printed(version, list_key)
    form = LookForm(posted(request), printed, setup_of(game).looks.get(list_key))
    if "forget" in request.POST:
        forget_look(game, list_key)
        return redirect(request.path)
    if form.is_valid():
        remember_look(game, list_key, form.look)
        messages.success(request, f"Saved the look of {printed.deck.name}, for every version.")
        return redirect("print", slug, version.ref)
    camera, deck = Camera(pictures_of(game)), printed.deck
    examples = [
        replace(card, face=replace(card.face, layout=layout))
        for card in _examples(deck)[:1]
        for layout in LAYOUTS
    ]
    thumbnails = _drawn(camera, examples, deck, THUMBNAIL_PIXELS) or [""] * len(LAYOUTS)
    context = {
        "game": game,
        "version": version,
        "list": printed.card_list,
        "form": form,
        "layouts": zip(form["layout"], thumbnails, strict=True),
        "is_chosen": bool(form.chosen),
    }
    return render(request, "printing/look.html", context | _preview(version, deck))


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    """A few cards in the list's look, or in the one that is posted. Nothing is saved."""
    game = access.game_for(request, slug, Level.READER)
    version = access.version_for(request, game, ref)
    printed = _printed(version, list_key)
    # It shows what the page says, whatever others have saved meanwhile.
    tried = {name: value for name, value in request.POST.items() if name != OPENED}
    form = LookForm(tried or None, printed, setup_of(game).looks.get(list_key))
    context = {}
    if form.is_valid():
        printed = _printed(version, list_key, form.look)
        if request.POST.get("colours_of") != form["colour_by"].value():
            context["recoloured"] = form
    shown = _preview(version, printed.deck, request.POST.get("card", ""), "low_ink" in request.GET)
    return render(request, "printing/_preview.html", context | shown)


def _printed(version: Version, list_key: str, trial: Look | None = None) -> PrintedList:
    looks = setup_of(version.game).looks | ({list_key: trial} if trial else {})
    for printed in printed_lists(version, looks):
        if printed.card_list.key == list_key:
            return printed
    raise Http404


def _preview(version: Version, deck: Deck, name: str = "", low_ink: bool = False) -> dict[str, Any]:
    cards, camera = _examples(deck, name), Camera(pictures_of(version.game))
    images = _drawn(camera, [*cards, deck.back], deck, PREVIEW_PIXELS, low_ink)
    names = [*(card.name for card in cards), "The back"]
    return {"shown": list(zip(names, images, strict=True)), "notices": camera.notices}


def _examples(deck: Deck, name: str = "") -> list[PrintedCard]:
    """The card that was asked for or a typical one, the wordiest, and one of another colour."""
    cards = sorted(deck.wanted or deck.cards, key=lambda card: len(card.face.words))
    if not cards:
        return []
    typical = [card for card in cards if card.face.art] or cards
    wanted = name.strip().casefold()
    asked = (card for card in deck.cards if wanted and wanted in card.name.casefold())
    chosen = list(dict.fromkeys([next(asked, typical[len(typical) // 2]), cards[-1]]))
    colours = {card.face.colour for card in chosen}
    others = sorted(cards, key=lambda card: card.face.colour in colours)
    return list(dict.fromkeys([*chosen, *others[:3]]))[:3]


def _drawn(
    camera: Camera, sides: Sequence[Side], deck: Deck, width: int, low_ink: bool = False
) -> list[str]:
    images = camera.trimmed(sides, CARD_SIZES[deck.back.size], width, low_ink=low_ink)
    jpegs = (b64encode(encoded(opened(png), "JPEG")).decode() for png in images)
    return [f"data:image/jpeg;base64,{jpeg}" for jpeg in jpegs]
