"""Pictures for cards, matched to them by file name."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from designlab.designs.content import Art, Card, CardList, Content
from designlab.designs.models import Attachment, Version
from designlab.designs.versions.drafts import edit_draft
from designlab.errors import Refusal
from designlab.formats.card_text import IconSet
from designlab.formats.cards.columns import FILE_NAME
from designlab.formats.mapping.header_words import plain, words

_HEADERS = {"art", "artwork", "image", "img", "picture", "pic", "illustration", "icon", "photo"}
_EXTENSION = re.compile(r"\.(png|jpe?g|webp|gif|bmp|tiff?|svg|psd)$", re.IGNORECASE)


class Matcher:
    """Finds a card's picture: the one that its cell names, else by its name, else its own."""

    def __init__(self, art: Iterable[Art]) -> None:
        self.by_stem = {stem(picture.name): picture for picture in art}
        self.by_card = {key: picture for picture in art for key in picture.cards}

    def front(self, card: Card, columns: Iterable[str]) -> Art | None:
        if not self.by_stem:
            return None
        cells = [cell for column in columns if (cell := card.cells.get(column, "").strip())]
        for cell in cells:
            if picture := self.by_stem.get(stem(cell)):
                return picture
        own = self.by_card.get(card.key)
        # A cell that names a file which is yet to come does not mean the card's old picture.
        if not own and any(map(_EXTENSION.search, cells)):
            return None
        return self.named_after(card) or own

    def named_after(self, card: Card) -> Art | None:
        return self.by_stem.get(_loose(card.name))

    def back(self, card_list: CardList) -> Art | None:
        return self.by_stem.get(_loose(f"{card_list.name} back")) or self.by_stem.get("back")


def stem(file_name: str) -> str:
    """`art/Gold_Mine.PNG` and `gold-mine.jpg` are the same picture's name."""
    return _loose(_EXTENSION.sub("", re.split(r"[/\\]", file_name.strip())[-1]))


def icons_of(content: Content) -> IconSet:
    """Any of a version's pictures is an icon where a code names it."""
    names = frozenset(card.name for card in _cards(content).values())
    return IconSet({stem(picture.name): picture.key for picture in content.art}, names)


def art_columns(card_list: CardList) -> list[str]:
    def holds_files(column: str) -> bool:
        cells = [cell for card in card_list.cards[:50] if (cell := card.cells.get(column))]
        return 2 * sum(bool(FILE_NAME.fullmatch(cell)) for cell in cells) > len(cells)

    return [c for c in card_list.columns if _HEADERS.intersection(words(c)) or holds_files(c)]


def art_by_card(content: Content) -> dict[str, Art]:
    """By the card's key."""
    matcher, found = Matcher(content.art), {}
    for card_list in content.card_lists if content.art else ():
        columns = art_columns(card_list)
        for card in card_list.cards:
            if picture := matcher.front(card, columns):
                found[card.key] = picture
    return found


def add_art(draft: Version, pictures: Sequence[Attachment]) -> None:
    """A picture replaces one of the same name."""

    def change(content: Content) -> Content:
        art = {stem(picture.name): picture for picture in content.art}
        for picture in pictures:
            before = art.get(stem(picture.name))
            art[stem(picture.name)] = Art(picture.name, picture.key, before.cards if before else ())
        changed = replace(content, art=tuple(art.values()))
        added = Matcher([art[stem(picture.name)] for picture in pictures])
        return _tied(changed, _matched_only_by_name(changed, _cards(changed).values(), added))

    edit_draft(draft, change)


def remove_art(draft: Version, name: str) -> None:
    edit_draft(draft, lambda c: replace(c, art=tuple(a for a in c.art if a.name != name)))


def give_art(draft: Version, name: str, card_key: str) -> None:
    """For a picture whose name matches no card."""

    def change(content: Content) -> Content:
        picture = next((each for each in content.art if each.name == name), None)
        changed = _tied(content, {card_key: picture})
        shown = art_by_card(changed).get(card_key)
        if not shown:
            raise Refusal("That card or picture is no longer in this draft.")
        if shown.name != name:
            raise Refusal(f"That card is matched to {shown.name} by name. Remove that first.")
        return changed

    edit_draft(draft, change)


def with_art_following(before: Content, after: Content) -> Content:
    """A renamed card keeps its picture, and one whose art cell has changed does not."""
    if not after.art or before.card_lists == after.card_lists:
        return after
    old, new, matcher = _cards(before), _cards(after), Matcher(after.art)
    shown, still_shown = art_by_card(before), art_by_card(after)
    columns = {c for each in before.card_lists for c in art_columns(each)}
    arrived = [card for key, card in new.items() if key not in old or old[key].name != card.name]
    ties = _matched_only_by_name(after, arrived, matcher)
    for key in old.keys() & new.keys() - ties.keys():
        was, now, picture = old[key], new[key], shown.get(key)
        if not picture or was == now:
            continue
        was_named = _names(picture, (was.cells.get(column, "") for column in columns))
        changed = (cell for c in columns if (cell := now.cells.get(c, "")) != was.cells.get(c, ""))
        is_repointed = any(map(_EXTENSION.search, changed))
        if (was_named or is_repointed) and not _names(picture, now.cells.values()):
            ties[key] = None
        elif key not in still_shown or (was.name != now.name and not was_named):
            ties[key] = picture
    return _tied(after, ties)


def _matched_only_by_name(
    content: Content, cards: Iterable[Card], matcher: Matcher
) -> dict[str, Art | None]:
    """Cards whose cell names a missing file, but which have a picture named after them."""
    shown = art_by_card(content)
    bare = (card for card in cards if card.key not in shown)
    return {card.key: picture for card in bare if (picture := matcher.named_after(card))}


def _tied(content: Content, ties: Mapping[str, Art | None]) -> Content:
    """`ties` has a picture, or none, by the card's key."""

    def tied(picture: Art) -> Art:
        kept = (key for key in picture.cards if key not in ties)
        given = (key for key, its in ties.items() if its and its.name == picture.name)
        return replace(picture, cards=(*kept, *sorted(given)))

    return replace(content, art=tuple(map(tied, content.art))) if ties else content


def _cards(content: Content) -> dict[str, Card]:
    return {card.key: card for card_list in content.card_lists for card in card_list.cards}


def _names(picture: Art, cells: Iterable[str]) -> bool:
    return stem(picture.name) in (stem(cell) for cell in cells if cell)


def _loose(name: str) -> str:
    # Suits, signs and numbers' marks tell cards apart: "7♥" from "7♠", and "+1" from "-1".
    signs = "".join(re.findall(r"^-(?=\d)|[+♠♥♦♣]", name))
    return (plain(name) + signs) or name.strip()
