"""A card's printed face as HTML."""

import re
from collections.abc import Callable
from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import ImageColor

from designlab.designs.attachments import has_clear_ground
from designlab.formats.card_text import IconsByCode, run_html, runs_of
from designlab.formats.colours import is_pale, luminance
from designlab.formats.symbols import SYMBOLS, symbol_svg
from designlab.printing.typeset.cards import Labelled, PrintedFace
from designlab.printing.typeset.sizes import CARD_SIZES

# Says where a reader gets the uploaded picture with a given key.
PictureAddress = Callable[[str], str]

# Far more than fits on a card.
_MOST_CHARACTERS = 6_000
# Browsers would start a line with the colon of `{tap}: draw`. Typed text is escaped by now.
_ICON_AND_STOP = re.compile(r"<img [^>]*>[.,:;!?)]+")
_WEEK = 7 * 24 * 3600


def pictures_at(route: str, first: str) -> PictureAddress:
    """For a route that takes a game's slug or a link's token, and then a key."""
    return lambda key: reverse(route, args=[first, key])


def face_html(face: PrintedFace, picture_address: PictureAddress) -> SafeString:
    def drawn(text: str) -> SafeString:
        return text_html(text, face.icons, picture_address)

    def pairs(labelled: Labelled) -> list[tuple[SafeString, SafeString]]:
        return [(drawn(label), drawn(value)) for label, value in labelled]

    size = CARD_SIZES[face.size]
    context = {
        "layout": face.layout,
        "style": f"{inks_of(face.colour)};--tall:{size.height / size.width:.2f}",
        "title": drawn(face.title),
        "coin": drawn(face.coin),
        "number_label": drawn(face.number[0]),
        "number": drawn(face.number[1]),
        "art": face.art and picture_address(face.art),
        "is_whole": has_clear_ground(face.art),
        "kind": drawn(face.kind),
        "costs": [] if face.coin else pairs(face.costs),
        "facts": pairs(face.facts),
        "text": drawn(face.text),
        "flavour": drawn(face.flavour),
    }
    return render_to_string("cards/_face.html", context)


def face_fragment(face: PrintedFace | None, picture_address: PictureAddress) -> HttpResponse:
    """What `card-zoom.js` asks for."""
    if not face:
        raise Http404
    return HttpResponse(face_html(face, picture_address))


def text_html(text: str, icons: IconsByCode, picture_address: PictureAddress) -> SafeString:
    runs = runs_of(text[:_MOST_CHARACTERS], icons)
    html = "".join(run_html(run, picture_address) for run in runs)
    return mark_safe(_ICON_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html))


@lru_cache(maxsize=1024)
def inks_of(colour: str) -> str:
    """As CSS: the colour, the ink that can be read on it, and a shade of it to read on paper."""
    channels = ImageColor.getrgb(colour)[:3]
    shade = min(0.88, (0.1 / max(luminance(colour), 0.1)) ** (1 / 2.2))
    deep = "".join(f"{round(channel * shade):02x}" for channel in channels)
    return f"--colour:{colour};--on:{'#000' if is_pale(colour) else '#fff'};--deep:#{deep}"


@require_safe
@cache_control(public=True, max_age=_WEEK)
def symbol(request: HttpRequest, name: str) -> HttpResponse:
    if name not in SYMBOLS:
        raise Http404
    return HttpResponse(symbol_svg(name), "image/svg+xml")
