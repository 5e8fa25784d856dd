"""A table's cards in their printed look. Only a card whose face a viewer has is ever asked for."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

import msgspec
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from msgspec.structs import replace

from designlab.designs.attachments import has_clear_ground
from designlab.designs.content import Card, CardList
from designlab.designs.models import Game, Version
from designlab.designs.referee.card_code import code_columns
from designlab.designs.referee.engine_input import has_own_sheet
from designlab.formats.card_text import MAY_BE_MARKED, is_marked, runs_of, words_of
from designlab.printing.looks import tidied
from designlab.printing.typeset.cards import PrintedFace
from designlab.printing.version_faces import VersionFaces
from designlab.web.cards.faces import inks_of, text_html
from games.engine import Card as PlayedCard
from games.engine import Face, Rules, with_names
from games.sheet.language.formulas import folded
from games.sheet.looks.faces import column_key, face_of

# From a seat's page or a shared screen's, so that they share fragments, with no token in them.
BESIDE_THE_PAGE = "files/"


class TableFace(NamedTuple):
    """A referee's face, with what the printed one adds to it."""

    name: str
    text: str
    stats: list[tuple[str, SafeString]] | tuple[tuple[str, str], ...]
    glyph: str
    # The key of its row, if it has a printed face to be enlarged to.
    row: str = ""
    inks: str = ""
    coin: str = ""
    number_label: str = ""
    number: str = ""
    art: str = ""
    is_art_whole: bool = False


def among_attachments(game: Game) -> str:
    return reverse("attachment", args=[game.slug, "key"]).removesuffix("key")


def as_the_referee_drew(face: Face) -> TableFace:
    return TableFace(face.name, face.text, face.stats, face.glyph)


class TableFaces:
    """Its `repr` changes with anything that it draws, so `fragments.piece` can be given one."""

    def __init__(self, version: Version, pictures_at: str) -> None:
        """A picture's address is its key after `pictures_at`."""
        self._printed, content = VersionFaces(version), version.content
        self._pictures_at = pictures_at if content.art else ""
        names = [[card.name for card in one.cards] for one in content.card_lists]
        sheet = content.sheet if has_own_sheet(content) else ""
        self._grounds = [
            self._printed.looks,
            content.art,
            names,
            sheet,
            content.parameters,
            self._pictures_at,
        ]
        self._rules: Rules | None = None
        # The keys of cards that the referee's colours tell apart from others of their list.
        self._suited: set[str] = set()
        self._code: dict[str, set[str]] = {}
        self._hold(card for card_list in content.card_lists for card in card_list.cards)

    def _hold(self, cards: Iterable[Card | PlayedCard]) -> None:
        self._cards = {c.key: Card(c.key, c.name, c.quantity, c.cells) for c in cards}
        self._drawn: dict[Face, TableFace] = {}
        self._marked: list[str] | None = None
        grounds = msgspec.json.encode([self._grounds, self._cards, sorted(self._suited)])
        self._digest = hashlib.sha256(grounds).hexdigest()

    def __repr__(self) -> str:
        return self._digest

    def under(self, rules: Rules) -> "TableFaces":
        """The rules have the cards' cells as they are played: with options and patches."""
        if rules is self._rules:
            return self
        faces = copy(self)
        faces._rules = rules
        suited = (cards for cards in rules.lists.values() if len({c.face.tone for c in cards}) > 1)
        faces._suited = {card.key for cards in suited for card in cards}
        faces._hold(card for cards in rules.lists.values() for card in cards)
        return faces

    def of(self, face: Face) -> TableFace:
        if face not in self._drawn:
            played, card_list = self._cards.get(face.row), self._printed.list_of(face.row)
            self._drawn[face] = (
                self._dressed(face, played, card_list)
                if played and card_list
                else as_the_referee_drew(face)
            )
        return self._drawn[face]

    def drawn_in(self, sentence: str) -> SafeString | None:
        """With the cards' names and texts that it quotes drawn. None if there are none to draw."""
        parts = self._parted(sentence)
        if len(parts) == 1:
            return None
        parts[::2] = map(escape, parts[::2])
        parts[1::2] = map(self._html, parts[1::2])
        return mark_safe("".join(parts))

    def words_in(self, sentence: str) -> str:
        """The same, for where only plain text can go."""
        parts, icons = self._parted(sentence), self._printed.icons
        parts[1::2] = (words_of(runs_of(text, icons.found_in(text))) for text in parts[1::2])
        return "".join(parts)

    def _parted(self, sentence: str) -> list[str]:
        """Other words and cards' marked texts, by turns. So what a player types stays as typed."""
        if not MAY_BE_MARKED.search(sentence):
            return [sentence]
        if self._marked is None:
            # The log still has the names that cards had before a patch.
            printed = (card for one in self._printed.content.card_lists for card in one.cards)
            cards = (*printed, *self._cards.values())
            texts = {text.strip() for card in cards for text in (card.name, *card.cells.values())}
            self._marked = [text for text in texts if MAY_BE_MARKED.search(text)]
        quoted = [t for t in self._marked if t in sentence and is_marked(t, self._printed.icons)]
        if not quoted:
            return [sentence]
        longest_first = sorted(quoted, key=len, reverse=True)
        return re.split(f"({'|'.join(map(re.escape, longest_first))})", sentence)

    def _html(self, text: str) -> SafeString:
        return text_html(tidied(text), self._printed.icons.found_in(text), self._address)

    def _dressed(self, face: Face, played: Card, card_list: CardList) -> TableFace:
        printed = self._printed.of(played)
        look = self._printed.looks[card_list.key]
        is_only_a_sign = face.glyph and not (face.text or face.stats or printed.art)
        is_guessed = has_own_sheet(self._printed.content)
        if is_guessed and not is_only_a_sign:
            face = self._without_corners(played, card_list, printed)

        def corner(text: str) -> str:
            """Left off where the name says it already, as "Red 7" does."""
            said = re.findall(r"\w+", f"{face.name} {face.glyph}")
            return "" if text.lstrip("+-−") in said else self._html(text)

        has_colour = is_guessed or bool(look.colour_by) or played.key not in self._suited
        number = corner(printed.number[1])
        return TableFace(
            name=self._html(printed.title if face.name == played.name else face.name),
            text=self._html(face.text),
            stats=[(heading, self._html(value)) for heading, value in face.stats],
            glyph="" if printed.art and face.glyph == face.name else face.glyph,
            row=played.key,
            inks=inks_of(printed.colour) if has_colour and not is_only_a_sign else "",
            coin="" if is_only_a_sign and printed.layout == "corners" else corner(printed.coin),
            number_label=self._html(printed.number[0]) if number else "",
            number=number,
            art=printed.art and self._address(printed.art),
            is_art_whole=has_clear_ground(printed.art),
        )

    def _address(self, key: str) -> str:
        return f"{self._pictures_at}{key}?small"

    def _without_corners(self, card: Card, card_list: CardList, printed: PrintedFace) -> Face:
        """A sheet's face is guessed from all columns, but the look has placed or left off some."""
        content, look = self._printed.content, self._printed.looks[card_list.key]
        if card_list.key not in self._code:
            self._code[card_list.key] = set(map(column_key, code_columns(content, card_list)))
        # Players need to see what the sheet plays by, even if nobody thought to print it.
        sheet = folded(content.sheet)
        unprinted = (*look.columns("hidden"), *look.columns("art"), *look.columns("flavour"))
        placed = {
            *(c for c in unprinted if not re.search(rf"\b{re.escape(folded(c))}\b", sheet)),
            *look.columns("title"),
            *(c for c, text in card.cells.items() if look.is_colour_code(c, text)),
            *(look.columns("cost") if printed.coin else ()),
            *(look.columns("number")[:1] if printed.number[1] else ()),
        }
        cells = {column: text for column, text in card.cells.items() if column not in placed}
        rest = PlayedCard(card.key, card.name, cells=cells)
        face = face_of(card_list.name, rest, self._code[card_list.key])
        return replace(face, text=face.text or printed.text)


def said_html(text: str, names: Sequence[str], faces: TableFaces | None) -> SafeString:
    """A referee's words, with the players' names, and with what they quote from cards drawn."""
    if faces and (html := faces.drawn_in(text)):
        # One element, since a button would lay several out apart.
        return mark_safe(f"<span>{with_names(html, [escape(name) for name in names])}</span>")
    return escape(with_names(text, names))


def said_plainly(text: str, names: Sequence[str], faces: TableFaces | None) -> str:
    return with_names(faces.words_in(text) if faces else text, names)
