"""A pitch as a PDF of exactly one page."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import segno

from designlab.designs.attachments import file_path
from designlab.pitch.cover_drawing import Cover, draw_cover, inks_of
from designlab.pitch.covers import ART_PIXELS, small_copy
from designlab.pitch.quotes import shortened
from designlab.pitch.showing import Component, ShownPitch
from designlab.printing.typeset.fonts import missing_characters
from designlab.printing.typeset.sides import breakable, glyph_notice, reads_right_to_left
from designlab.printing.typeset.sizes import PAPER_SIZES
from designlab.printing.typeset.typesetting import typesetter

# With the pitch's own limits, these keep the fullest page readable. The link has the whole of each.
_CREDIT_CHARACTERS, _NAME_CHARACTERS = 300, 60
_PARAGRAPHS, _CONTACT_LINES, _COMPONENTS = 8, 5, 14
_PHOTO_PIXELS = 1_000


def pitch_pdf(pitch: ShownPitch, paper: str, address: str) -> bytes:
    """`address` is that of its link, or empty if it has none that a publisher could open."""
    record = pitch.record
    document = {
        "page": PAPER_SIZES[paper][1:3],
        "inks": inks_of(pitch.title)._asdict(),
        "cover": _cover(pitch.cover),
        "title": _words(pitch.title),
        "tagline": _words(pitch.tagline),
        "credit": _words(shortened(pitch.credit, _CREDIT_CHARACTERS)),
        "description": _words(_in_lines(pitch.description, _PARAGRAPHS, " ")),
        "contact": _words(_in_lines(pitch.contact, _CONTACT_LINES, " · ")),
        "version": breakable(pitch.version),
        "facts": [fact._asdict() for fact in pitch.facts],
        "components": [(each.copies, _words(each.name)) for each in _fitted(pitch.components)],
        "figures": [figure._asdict() for figure in record.figures.values()],
        "notes": breakable(" ".join(record.notes)),
        "quotes": [(_words(quote.text), breakable(quote.source)) for quote in pitch.quotes],
        "is_example": pitch.is_example,
        "files": _files(pitch),
        "address": address,
        "qr": address and _qr_code(address),
    }
    with typesetter({}) as setter:
        return setter.pdf("pitch.typ", document, tags=True).files[0]


def font_notice(pitch: ShownPitch) -> str:
    """Empty unless the PDF would show a box for some character."""
    texts = [pitch.title, pitch.tagline, pitch.credit, pitch.description, pitch.contact]
    texts += [each.name for each in pitch.components] + [card.name for card in pitch.cover.cards]
    texts += [quote.text + quote.source for quote in pitch.quotes]
    missing = missing_characters("".join(texts))
    return glyph_notice(missing, "in the PDF") if missing else ""


def _cover(cover: Cover) -> str:
    there = {key for key in cover.pictures if file_path(key).exists()}
    cards = tuple(card if card.art in there else card._replace(art="") for card in cover.cards)

    def address_of(key: str) -> str:
        data = small_copy(key, _PHOTO_PIXELS if cover.photo else 2 * ART_PIXELS)
        return f"data:image/jpeg;base64,{b64encode(data).decode()}"

    return draw_cover(Cover(cover.title, cover.photo if there else "", cards), address_of)


def _qr_code(address: str) -> str:
    drawing = BytesIO()
    segno.make(address, micro=False).save(drawing, kind="svg", border=0)
    return drawing.getvalue().decode()


def _words(text: str) -> dict[str, Any]:
    return {"text": "\n".join(map(breakable, text.split("\n"))), "rtl": reads_right_to_left(text)}


def _in_lines(text: str, most: int, separator: str) -> str:
    """Lines beyond that many run on, so that no word is lost."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return "\n".join([*lines[: most - 1], separator.join(lines[most - 1 :])]).strip()


def _fitted(components: list[Component]) -> list[Component]:
    named = [each._replace(name=shortened(each.name, _NAME_CHARACTERS)) for each in components]
    if len(named) <= _COMPONENTS:
        return named
    return [*named[: _COMPONENTS - 1], Component("", f"and {len(named) - _COMPONENTS + 1} more")]


def _files(pitch: ShownPitch) -> str:
    names = ["rulebook"] * pitch.has_rules + ["print-and-play"] * pitch.has_cards
    return " and ".join(names).capitalize()
