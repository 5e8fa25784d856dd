"""A version's lists as they are printed, each card stamped with the version of its face."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

import msgspec
from cachetools import LRUCache

from designlab.designs.attachments import file_path
from designlab.designs.cards.art import Matcher, icons_of
from designlab.designs.cards.column_renames import (
    FormerNames,
    Renames,
    former_names,
    renamed_columns,
)
from designlab.designs.content import Card, CardList, Content
from designlab.designs.models import Game, Version, VersionContent
from designlab.designs.referee.card_code import code_columns
from designlab.designs.rules.placeholders import fill_card
from designlab.designs.versions.history import lineage, versions_of
from designlab.printing.following import followed, with_choices, with_secrets_kept, without_code
from designlab.printing.guessing import extended, first_look
from designlab.printing.looks import ListLook, Look, as_first_printed, face_of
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


_Faces = Literal["new", "old", "none"]
_looks: LRUCache[bytes, dict[str, ListLook]] = LRUCache(200)
_looks_lock = Lock()


def printed_lists(
    version: Version, chosen: Mapping[str, Look], *, old: bool = False
) -> list[PrintedList]:
    """The `old` faces are those of a box that release 0.1 printed."""
    steps, game = _steps(version, _earlier_documents(version)), version.game
    return _handed_down(steps, chosen, former_names(game), game.title, "old" if old else "new")


def looks_of(version: Version, chosen: Mapping[str, Look]) -> dict[str, ListLook]:
    """By the list's key. Pages ask often, so the answer is kept under all that it rests on."""
    renames, earlier, content = (
        former_names(version.game),
        _earlier_documents(version),
        version.content,
    )
    grounds = [version.pk, chosen, list(renames.items()), content.card_lists, content.sheet]
    digest = hashlib.sha256(msgspec.json.encode([*grounds, content.referee, content.parameters]))
    for each, document in earlier:
        digest.update(f"{each.pk} {document}".encode())
    with _looks_lock:
        looks = _looks.get(digest.digest())
    if looks is None:
        lists = _handed_down(_steps(version, earlier), chosen, renames, "", "none")
        with _looks_lock:
            looks = _looks[digest.digest()] = {each.card_list.key: each.look for each in lists}
    return looks


def _handed_down(
    steps: Iterator[_Step],
    chosen: Mapping[str, Look],
    renames: Renames,
    title: str,
    faces: _Faces,
) -> list[PrintedList]:
    """Looks and stamps are both handed down from the first version, one version at a time."""
    lists: list[PrintedList] = []
    before = None
    for step in steps:
        content = step.content
        now = (content.card_lists, content.parameters, content.art, content.sheet)
        if now != before:
            lists, before = _next(lists, step, chosen, renames, title, faces), now
    return lists


def pictures_of(game: Game) -> dict[str, Path]:
    """Only the game's own: a key typed into its rules must not fetch another game's picture."""
    keys = game.attachments.exclude(width=None).values_list("key", flat=True)
    return {key: file_path(key) for key in keys}


def _earlier_documents(version: Version) -> list[tuple[Version, str]]:
    known = next(v for v in versions_of(version.game, drafts=True) if v == version)
    earlier = lineage(known.parent)[::-1]
    stored = VersionContent.objects.filter(version__in=earlier)
    documents = dict(stored.values_list("version_id", "document"))
    return [(each, documents[each.pk]) for each in earlier]


def _steps(version: Version, earlier: Sequence[tuple[Version, str]]) -> Iterator[_Step]:
    for each, document in earlier:
        content = msgspec.json.decode(document, type=Content)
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
    faces: _Faces,
) -> list[PrintedList]:
    content = step.content
    stamps = {card.face: card.stamp for each in before for card in each.deck.cards}
    art, icons, lists = Matcher(content.art), icons_of(content), []
    by_title = {card.name: card for each in before for card in each.deck.cards}

    def printed(card: Card, look: ListLook) -> PrintedCard:
        face = face_of(card, look, content.parameters, art, icons)
        if faces == "old":
            face = as_first_printed(face, fill_card(card, content.parameters), look)
        stamp, was = stamps.get(face), by_title.get(face.title)
        # `[fire]` may have been retyped as `{fire}`, which prints the same.
        if not stamp and was and was.face.as_drawn == face.as_drawn:
            stamp = was.stamp
        return PrintedCard(face.title, face, card.quantity, stamp or step.stamp)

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
        added = () if is_first else set(card_list.columns) - set(renamed)
        look = extended(look, card_list, added, is_old=faces == "old")
        look = without_code(look, code_columns(content, card_list), own)
        cards = tuple(printed(card, look) for card in card_list.cards if faces != "none")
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
