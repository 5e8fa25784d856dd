from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab import limits
from designlab.designs.attachments import add_picture
from designlab.designs.cards.art import (
    Matcher,
    add_art,
    art_by_card,
    give_art,
    icons_of,
    remove_art,
    stem,
)
from designlab.designs.content import Content
from designlab.designs.models import Attachment, Version
from designlab.errors import Refusal
from designlab.formats.symbols import CREDIT, SYMBOLS
from designlab.web import access
from designlab.web.access import Level


@require_http_methods(["GET", "POST"])
def art(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    if request.method == "GET":
        context = {"game": game, "version": version} | _matches(version.content)
        return render(request, "printing/art.html", context)
    try:
        _change(request, version)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(request.path)


def _change(request: HttpRequest, draft: Version) -> None:
    if not draft.is_draft:
        raise Refusal(f"{draft} is published, so its art cannot change. Start a draft from it.")
    if "remove" in request.POST:
        remove_art(draft, request.POST["remove"])
    elif "card" in request.POST:
        give_art(draft, request.POST.get("name", ""), request.POST["card"])
    else:
        _upload(request, draft, request.FILES.getlist("pictures"))


def _upload(request: HttpRequest, draft: Version, files: list[UploadedFile]) -> None:
    """One bad file does not waste the wait for all the others."""
    if not 0 < len(files) <= limits.ART_FILES_AT_ONCE:
        raise Refusal(f"Choose from 1 to {limits.ART_FILES_AT_ONCE} pictures at a time.")
    pictures: dict[str, Attachment] = {}
    for file in files:
        name = file.name or ""
        try:
            if twin := pictures.get(stem(name)):
                raise Refusal(f"{name} was left out: its name is too like {twin.name}.")
            if (file.size or 0) > limits.UPLOAD_BYTES:
                megabytes = limits.UPLOAD_BYTES // limits.MEGABYTE
                raise Refusal(f"{name} is over the limit of {megabytes} MB.")
            uploader = access.signed_in(request)
            pictures[stem(name)] = add_picture(draft.game, file.read(), name, uploader)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if pictures:
        add_art(draft, list(pictures.values()))
        messages.success(request, f"Added {len(pictures)} picture{'s' * (len(pictures) > 1)}.")


def _matches(content: Content) -> dict[str, Any]:
    shown, matcher = art_by_card(content), Matcher(content.art)
    users, bare = defaultdict(list), []
    for card_list in content.card_lists:
        if back := matcher.back(card_list):
            users[back.name].append(f"Back of {card_list.name}")
        for card in card_list.cards:
            if card.key in shown:
                users[shown[card.key].name].append(card.name)
            else:
                bare.append(card)
    icons = icons_of(content)
    cards = (card for card_list in content.card_lists for card in card_list.cards)
    texts = (text for card in cards for text in (card.name, *card.cells.values()))
    names = {picture.key: picture.name for picture in content.art}
    for code, icon in icons.found_in("\n".join([content.rules, *texts])):
        if icon in names:
            users[names[icon]].append(code)
    return {
        "symbols": SYMBOLS,
        "symbols_credit": CREDIT,
        "matched": [(each, users[each.name]) for each in content.art if each.name in users],
        "unmatched": [each for each in content.art if each.name not in users],
        "bare": bare,
    }
