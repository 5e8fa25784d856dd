"""Picking a version's cards for the cover, once, when its content is stored."""

from itertools import chain, zip_longest
from typing import Any

import msgspec
from django.db import connection
from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.art import Matcher, art_columns
from designlab.designs.content import Card, CardList, Content
from designlab.designs.models import VersionContent
from designlab.designs.rules.placeholders import fill_parameters
from designlab.pitch.models import CoverHand
from designlab.printing.guessing import extended, first_look
from designlab.printing.looks import ListLook

HAND = 3
# Every edit of a draft pays for this, so only the start of the first lists is looked at.
_LISTS, _CARDS = 6, 120
_CATEGORY_CHARACTERS = 40


class PickedCard(Struct, frozen=True):
    list_key: str
    # With only the cells that a look could colour it by. No cell is ever drawn.
    card: Card
    # What it has until the team chooses a look for its list.
    colour: str
    art: str


def pick_from_saved_content(instance: VersionContent, **signal: Any) -> None:
    hand = CoverHand(pk=instance.pk, document=msgspec.json.encode(_pick(instance.read())).decode())
    CoverHand.objects.bulk_create(
        [hand], update_conflicts=True, unique_fields=["version"], update_fields=["document"]
    )


def pick_from_older_content(**signal: Any) -> None:
    """After an upgrade or a restore."""
    if CoverHand._meta.db_table in connection.introspection.table_names():
        waiting = VersionContent.objects.filter(version__cover_hand=None)
        for pk in list(waiting.values_list("pk", flat=True)):
            pick_from_saved_content(VersionContent.objects.get(pk=pk))


def _pick(content: Content) -> list[PickedCard]:
    """Cards with art come first, then one of each colour, from the lists in turn."""
    lists = [_offered(content, *each) for each in enumerate(content.card_lists[:_LISTS])]
    waiting = [card for card in chain.from_iterable(zip_longest(*lists)) if card]
    hand: list[PickedCard] = []
    while waiting and len(hand) < HAND:
        pictures, colours = {"", *(one.art for one in hand)}, {one.colour for one in hand}
        hand.append(min(waiting, key=lambda one: (one.art in pictures, one.colour in colours)))
        waiting = [one for one in waiting if one.card.name != hand[-1].card.name]
    return hand


def _offered(content: Content, place: int, whole: CardList) -> list[PickedCard]:
    card_list = replace(whole, cards=whole.cards[:_CARDS])
    first = first_look(card_list, place)
    look = extended(ListLook(first.layout, colours=first.colours), card_list, ())
    matcher, columns = Matcher(content.art), art_columns(card_list)
    offered = []
    for card in (card for card in card_list.cards if card.quantity):
        name = fill_parameters(card.name, content.parameters)[:100]
        cells = {c: text for c, text in card.cells.items() if 0 < len(text) <= _CATEGORY_CHARACTERS}
        picture, colour = matcher.front(card, columns), look.colours[look.category(card)]
        kept = Card(card.key, name, cells=cells)
        offered.append(PickedCard(card_list.key, kept, colour, picture.key if picture else ""))
    return offered
