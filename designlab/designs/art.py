"""Pictures for cards, matched to them by file name."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from designlab.designs.content import Art, Card, CardList, Content
from designlab.designs.drafts import edit_draft
from designlab.designs.models import Attachment, Version
from designlab.errors import Refusal
from designlab.formats.cards.columns import FILE_NAME
from designlab.formats.cards.vocabulary import plain, words

_HEADERS = {"art", "artwork", "image", "img", "picture", "pic", "illustration", "icon", "photo"}
_EXTENSION = re.compile(r"\.(png|jpe?g|webp|gif|bmp|tiff?|svg|psd)$", re.IGNORECASE)


class Matcher:
    """Finds a card's picture: the one that its cell names, else the one named after it."""

    def __init__(self, art: Iterable[Art]) -> None:
        self.by_stem = {stem(picture.name): picture for picture in art}
        self.by_card = {key: picture for picture in art for key in picture.cards}

    def front(self, card: Card, columns: Iterable[str]) -> Art | None:
        if not self.by_stem:
            return None
        stems = [*(stem(card.cells.get(column, "")) for column in columns), _loose(card.name)]
        named = (self.by_stem[each] for each in stems if each and each in self.by_stem)
        return next(named, None) or self.by_card.get(card.key)

    def back(self, card_list: CardList) -> Art | None:
        return self.by_stem.get(_loose(f"{card_list.name} back")) or self.by_stem.get("back")


def stem(file_name: str) -> str:
    """`art/Gold_Mine.PNG` and `gold-mine.jpg` are the same picture's name."""
    return _loose(_EXTENSION.sub("", re.split(r"[/\\]", file_name.strip())[-1]))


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
        return _tied_to_cards(replace(content, art=tuple(art.values())))

    edit_draft(draft, change)


def remove_art(draft: Version, name: str) -> None:
    edit_draft(draft, lambda c: replace(c, art=tuple(a for a in c.art if a.name != name)))


def give_art(draft: Version, name: str, card_key: str) -> None:
    """For a picture whose name matches no card."""

    def given(picture: Art) -> Art:
        others = tuple(key for key in picture.cards if key != card_key)
        return replace(picture, cards=(*others, card_key) if picture.name == name else others)

    def change(content: Content) -> Content:
        changed = replace(content, art=tuple(map(given, content.art)))
        shown = art_by_card(changed).get(card_key)
        if not shown:
            raise Refusal("That card or picture is no longer in this draft.")
        if shown.name != name:
            raise Refusal(f"That card is matched to {shown.name} by name. Remove that first.")
        return changed

    edit_draft(draft, change)


def _tied_to_cards(content: Content) -> Content:
    shown = art_by_card(content)
    art = (replace(a, cards=tuple(k for k in shown if shown[k] is a)) for a in content.art)
    return replace(content, art=tuple(art))


def _loose(name: str) -> str:
    # Suits, signs and numbers' marks tell cards apart: "7♥" from "7♠", and "+1" from "-1".
    signs = "".join(re.findall(r"^-(?=\d)|[+♠♥♦♣]", name))
    return (plain(name) + signs) or name.strip()
