"""A tester pack: one version as one HTML file that needs no site.

It is made only of what a blind test's link shows, and has no link, token or address in it.
"""

import hashlib
import math
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from designlab import limits
from designlab.designs.models import Version
from designlab.designs.versions.publishing import freeze
from designlab.errors import Refusal
from designlab.formats import symbols
from designlab.formats.replies import PACK_MARK
from designlab.playtests.feedback.questionnaires import with_change_questions
from designlab.playtests.feedback.questions import Form
from designlab.playtests.own_questions import encode_question
from designlab.playtests.replies.responses import LOGGED_ELSEWHERE
from designlab.printing.decks import pictures_of
from designlab.printing.orders import Order, PrintPlan, plan
from designlab.printing.pack_pictures import FULL_PIXELS, PackPictures, pending_address
from designlab.printing.setup import setup_of
from designlab.printing.typeset.archives import file_name
from designlab.printing.typeset.pdfs import make_pdf
from designlab.web.cards.faces import face_html
from designlab.web.feedback.blind_form import BlindPlayForm
from designlab.web.packs.forms import PackAnswersForm
from designlab.web.rules.reader import read_rules

_STYLES = "base layout controls components old-browsers feedback rules card-face pack"
_SCRIPTS = "old-browsers card-zoom pack-reply pack-entries pack"
# What a painting's two copies cost in a pack, for each pixel of a square as wide as it.
_BYTES_A_PIXEL = 0.5
_FEWEST_PIXELS = 100


class TesterPack(NamedTuple):
    file_name: str
    data: bytes
    notices: list[str]


def check_pack(version: Version) -> None:
    """All that can be refused quickly, and before the version is frozen."""
    name, content = version.name_in_list, version.content
    cards = sum(bool(card.quantity) for one in content.card_lists for card in one.cards)
    copies = sum(one.copies for one in content.card_lists)
    if version.fills_parent:
        raise Refusal(f"{name} fills in an earlier version. Finish that first.", field="version")
    if not (cards or content.rules.strip()):
        raise Refusal(f"{name} has no rules or cards for a group to read.", field="version")
    if cards > limits.PACK_CARDS or copies > limits.PRINTED_COPIES:
        raise Refusal(
            f"A pack holds at most {limits.PACK_CARDS:,} different cards and "
            f"{limits.PRINTED_COPIES:,} copies. {name} has {cards:,} and {copies:,}.",
            field="version",
        )


def make_pack(version: Version, form: Form) -> TesterPack:
    """Freezes the version. Typesetting takes seconds, so call this outside any transaction."""
    check_pack(version)
    version = freeze(version, Version.Seal.SHARED)
    plans = _plans(version)
    context = _context(version, with_change_questions(form, version), plans)
    decks = plans["cards"].decks if "cards" in plans else []
    words = "".join(section.html + section.heading_html for section in context["reading"].sections)
    originals = pictures_of(version.game)
    in_rules = {key for key in originals if pending_address(key) in words}
    used = {key for deck in decks for card in deck.wanted for key in card.face.pictures}
    used |= in_rules | {deck.back.art for deck in decks}
    originals = {key: path for key, path in originals.items() if key in used}
    with TemporaryDirectory(prefix="designlab-pack-", ignore_cleanup_errors=True) as folder:
        pictures = PackPictures(originals, in_rules, Path(folder))
        room = limits.PACK_BYTES / _BYTES_A_PIXEL / max(len(originals) + 3 * len(in_rules), 1)
        pixels = max(_FEWEST_PIXELS, min(FULL_PIXELS, int(math.sqrt(room))))
        while True:
            pictures.shrink(pixels)
            data, notices = _written(context, plans, pictures)
            if len(data) <= limits.PACK_BYTES:
                name = f"{file_name(f'{version.game.title} {version}')} tester pack.html"
                return TesterPack(name, data, [*_about_shrinking(pixels), *notices])
            if not originals or pixels == _FEWEST_PIXELS:
                break
            scale = 0.9 * math.sqrt(limits.PACK_BYTES / len(data))
            pixels = max(_FEWEST_PIXELS, int(pixels * scale))
    raise Refusal(
        f"Even with its pictures shrunk, the pack of {version} is over the limit of "
        f"{limits.PACK_BYTES // limits.MEGABYTE} MB. Send its files from the Print page instead."
    )


def _plans(version: Version) -> dict[str, PrintPlan]:
    content, paper, plans = version.content, setup_of(version.game).paper, {}
    if content.rules.strip():
        plans["rules"] = plan(version, Order("rules", paper))
    if any(card_list.copies for card_list in content.card_lists):
        plans["cards"] = plan(version, Order("cards", paper))
    return plans


def _written(
    context: dict[str, Any], plans: dict[str, PrintPlan], pictures: PackPictures
) -> tuple[bytes, list[str]]:
    files, notices = {}, []
    for kind, planned in plans.items():
        paper, text, decks = planned.order.paper, planned.text, planned.decks
        printed = make_pdf(planned.title, paper, pictures.files, text=text, decks=decks)
        data = mark_safe(b64encode(printed.data).decode())
        files[kind] = {"name": planned.file_name, "pages": printed.pages, "data": data}
        notices += printed.notices + planned.notices
    html = render_to_string("packs/pack.html", context | {"files": files, "paper": paper})
    return pictures.written_into(html).encode(), notices


def _about_shrinking(pixels: int) -> list[str]:
    notice = (
        f"To fit, pictures are shrunk to {pixels} pixels a side. For a sharper print, also send "
        "the cards from the Print page."
    )
    return [notice] if pixels < FULL_PIXELS else []


def _context(version: Version, form: Form, plans: dict[str, PrintPlan]) -> dict[str, Any]:
    game, script = version.game, _static("js", _SCRIPTS)
    play_form = BlindPlayForm(None, version)
    play_form.initial["date"] = None
    decks = plans["cards"].decks if "cards" in plans else []
    return {
        "mark": mark_safe(PACK_MARK.decode()),
        "style": _static("css", _STYLES),
        "script": script,
        "script_hash": b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "title": game.title,
        "pitch": game.pitch,
        "credit": game.credit,
        "label": str(version),
        "symbols_credit": symbols.CREDIT,
        "reading": read_rules(version, pending_address),
        "decks": [
            (deck, [(card, face_html(card.face, pending_address)) for card in deck.wanted])
            for deck in decks
            if deck.copies
        ],
        "play_form": play_form,
        "answers_form": PackAnswersForm(version, form),
        "elsewhere": LOGGED_ELSEWHERE,
        "about": {
            "game": str(game.uuid),
            "version": str(version.uuid),
            "title": game.title,
            "label": str(version),
            "form": form.key,
            "questions": {one.key: encode_question(one) for one in form.questions},
            "options": {field: option.name for field, option in play_form.options.items()},
            # Less the room for scores that are not numbers, which are added to the notes.
            "mostCharacters": limits.TEXT_CHARACTERS - 2_500,
            "mostSeats": limits.PLAYTEST_SEATS,
        },
    }


def _static(kind: str, names: str) -> SafeString:
    folder = Path(settings.ASSETS) / "static" / kind
    texts = ((folder / f"{name}.{kind}").read_text("utf-8") for name in names.split())
    return mark_safe("\n".join(texts))
