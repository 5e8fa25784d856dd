"""A version's lists as they are printed, each card stamped with the version of its face."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from designlab.designs.attachments import file_path
from designlab.designs.cards.art import Matcher
from designlab.designs.cards.column_renames import (
    FormerNames,
    Renames,
    former_names,
    renamed_columns,
)
from designlab.designs.content import CardList, Content
from designlab.designs.models import Game, Version, VersionContent
from designlab.designs.referee.card_code import code_columns
from designlab.designs.versions.history import lineage, versions_of
from designlab.printing.following import followed, with_choices, with_secrets_kept, without_code
from designlab.printing.guessing import extended, first_look
from designlab.printing.looks import ListLook, Look, face_of
from designlab.printing.typeset.cards import Back, Deck, PrintedCard


class PrintedList(NamedTuple):
    card_list: CardList
    look: ListLook
    deck: Deck


class _Step(NamedTuple):
    """A version on the way to the one that is printed."""

    id: int
    stamp: str
    content: Content


def printed_lists(version: Version, chosen: Mapping[str, Look]) -> list[PrintedList]:
    """Looks and stamps are both handed down from the first version, one version at a time."""
    lists: list[PrintedList] = []
    before, renames = None, former_names(version.game)
    for step in _history(version):
        content = step.content
        now = (content.card_lists, content.parameters, content.art, content.sheet)
        if now != before:
            lists, before = _next(lists, step, chosen, renames, version.game.title), now
    return lists


def pictures_of(game: Game) -> dict[str, Path]:
    """Only the game's own: a key typed into its rules must not fetch another game's picture."""
    keys = game.attachments.exclude(width=None).values_list("key", flat=True)
    return {key: file_path(key) for key in keys}


def _history(version: Version) -> Iterator[_Step]:
    known = next(v for v in versions_of(version.game, drafts=True) if v == version)
    earlier = lineage(known.parent)[::-1]
    stored = VersionContent.objects.filter(version__in=earlier)
    documents = dict(stored.values_list("version_id", "document"))
    for each in earlier:
        content = msgspec.json.decode(documents.pop(each.pk), type=Content)
        # History entered after the fact may lack its cards, which does not mean that they went.
        if content.card_lists:
            yield _Step(each.pk, each.label, content)
    yield _Step(version.pk, str(version) if version.label else "draft", version.content)


def _next(
    before: Sequence[PrintedList],
    step: _Step,
    chosen: Mapping[str, Look],
    renames: Renames,
    title: str,
) -> list[PrintedList]:
    content = step.content
    stamps = {card.face: card.stamp for each in before for card in each.deck.cards}
    art, lists = Matcher(content.art), []
    for place, card_list in enumerate(content.card_lists):
        earlier = _earlier(card_list, before, content.card_lists)
        own = chosen.get(card_list.key)
        if earlier and (earlier.card_list.key == card_list.key or not own):
            start = earlier.look
        else:
            first = own or first_look(card_list, place)
            keys = earlier.look.keys if earlier else {}
            start = ListLook(first.layout, first.size, {}, first.colour_by, first.colours, keys)
        noted = renames[step.id, card_list.key]
        renamed = _renamed(earlier, card_list, noted)
        look = followed(start, card_list, renamed)
        look = with_choices(look, own, card_list) if own else look
        hidden = {*start.columns("hidden"), *(own.columns("hidden") if own else ())}
        pasts = _pasts(card_list, noted, renames[None, card_list.key])
        look = with_secrets_kept(look, card_list, pasts, hidden | _moved_in(card_list, before))
        is_first = not (earlier and earlier.card_list.cards)
        look = extended(look, card_list, () if is_first else set(card_list.columns) - set(renamed))
        look = without_code(look, code_columns(content, card_list), own)
        faces = ((card, face_of(card, look, content.parameters, art)) for card in card_list.cards)
        cards = tuple(
            PrintedCard(face.title, face, card.quantity, stamps.get(face, step.stamp))
            for card, face in faces
        )
        picture = art.back(card_list)
        # A list's backs are all alike, so they stay as they are when other lists come and go.
        is_named = bool(earlier.deck.back.subtitle) if earlier else len(content.card_lists) > 1
        subtitle = card_list.name if is_named else ""
        back = Back(title, subtitle, picture.key if picture else "", look.colours[""], look.size)
        lists.append(PrintedList(card_list, look, Deck(card_list.name, back, cards)))
    return lists


def _earlier(
    card_list: CardList, before: Sequence[PrintedList], lists: Sequence[CardList]
) -> PrintedList | None:
    names, keys = {card.name for card in card_list.cards}, {one.key for one in lists}

    def is_carried_on(old: CardList) -> bool:
        kept = sum(card.name in names for card in old.cards)
        return old.key not in keys and 2 * kept > len(old.cards)

    matches = [
        *(each for each in before if each.card_list.key == card_list.key),
        *(each for each in before if each.card_list.name.casefold() == card_list.name.casefold()),
        *(before if len(lists) == len(before) == 1 else ()),
        *(each for each in before if is_carried_on(each.card_list)),
    ]
    return matches[0] if matches else None


def _renamed(
    earlier: PrintedList | None, card_list: CardList, noted: FormerNames
) -> dict[str, str]:
    """Those noted while the draft was edited, and any others that the cells show."""
    firsts = ((noted[name][0], name) for name in card_list.columns if name in noted)
    sure = {first: name for first, name in firsts if first != name}
    seen = renamed_columns(earlier.card_list, card_list) if earlier else {}
    return {new: old for new, old in seen.items() if old not in sure} | {
        new: old for old, new in sure.items()
    }


def _pasts(card_list: CardList, noted: FormerNames, of_deleted: FormerNames) -> dict[str, set[str]]:
    """Every name that each column has had, also in versions that are gone for good."""
    pasts = {}
    for column in card_list.columns:
        names = [column, *noted.get(column, ())]
        for name in names:
            names += [former for former in of_deleted.get(name, ()) if former not in names]
        pasts[column] = set(names)
    return pasts


def _moved_in(card_list: CardList, before: Sequence[PrintedList]) -> set[str]:
    """Unprinted columns of the lists that some of these cards were in."""
    keys = {card.key for card in card_list.cards}
    sources = (each for each in before if any(card.key in keys for card in each.card_list.cards))
    return {column for each in sources for column in each.look.columns("hidden")}
