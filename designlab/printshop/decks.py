"""A version's lists as they are printed, each card stamped with the version of its face."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from designlab.designs.art import Matcher
from designlab.designs.attachments import file_path
from designlab.designs.content import CardList, Content
from designlab.designs.history import lineage, versions_of
from designlab.designs.models import Game, Version, VersionContent
from designlab.printing.cards import Back, Deck, PrintedCard
from designlab.printshop.guessing import extended, first_look
from designlab.printshop.looks import Look, face_of


class PrintedList(NamedTuple):
    card_list: CardList
    look: Look
    deck: Deck


def printed_lists(version: Version, chosen: Mapping[str, Look]) -> list[PrintedList]:
    """Looks and stamps are both handed down from the first version, one version at a time."""
    lists: list[PrintedList] = []
    before = None
    for stamp, content in _history(version):
        now = (content.card_lists, content.parameters, content.art)
        if now != before:
            lists, before = _next(lists, content, stamp, chosen, version.game.title), now
    return lists


def pictures_of(game: Game) -> dict[str, Path]:
    """Only the game's own: a key typed into its rules must not fetch another game's picture."""
    keys = game.attachments.exclude(width=None).values_list("key", flat=True)
    return {key: file_path(key) for key in keys}


def _history(version: Version) -> Iterator[tuple[str, Content]]:
    known = next(v for v in versions_of(version.game, drafts=True) if v == version)
    earlier = lineage(known.parent)[::-1]
    stored = VersionContent.objects.filter(version__in=earlier)
    documents = dict(stored.values_list("version_id", "document"))
    for each in earlier:
        content = msgspec.json.decode(documents.pop(each.pk), type=Content)
        # History entered after the fact may lack its cards, which does not mean that they went.
        if content.card_lists:
            yield each.label, content
    yield str(version) if version.label else "draft", version.content


def _next(
    before: Sequence[PrintedList],
    content: Content,
    stamp: str,
    chosen: Mapping[str, Look],
    title: str,
) -> list[PrintedList]:
    stamps = {card.face: card.stamp for each in before for card in each.deck.cards}
    art, lists = Matcher(content.art), []
    for place, card_list in enumerate(content.card_lists):
        earlier = _earlier(card_list, before, is_alone=len(content.card_lists) == 1)
        if earlier and (earlier.card_list.key == card_list.key or card_list.key not in chosen):
            start = earlier.look
        else:
            start = chosen.get(card_list.key) or first_look(card_list, place)
        # An earlier version may have lacked the chosen column, and have been coloured by a guess.
        if card_list.key in chosen and chosen[card_list.key].colour_by in card_list.columns:
            start = msgspec.structs.replace(start, colour_by=chosen[card_list.key].colour_by)
        look = extended(start, card_list, is_first=not (earlier and earlier.card_list.cards))
        faces = ((card, face_of(card, look, content.parameters, art)) for card in card_list.cards)
        cards = tuple(
            PrintedCard(face.title, face, card.quantity, stamps.get(face, stamp))
            for card, face in faces
        )
        picture = art.back(card_list)
        subtitle = card_list.name if len(content.card_lists) > 1 else ""
        back = Back(title, subtitle, picture.key if picture else "", look.colours[""], look.size)
        lists.append(PrintedList(card_list, look, Deck(card_list.name, back, cards)))
    return lists


def _earlier(
    card_list: CardList, before: Sequence[PrintedList], is_alone: bool
) -> PrintedList | None:
    matches = [
        *(each for each in before if each.card_list.key == card_list.key),
        *(each for each in before if each.card_list.name.casefold() == card_list.name.casefold()),
        *(before if is_alone and len(before) == 1 else ()),
    ]
    return matches[0] if matches else None
