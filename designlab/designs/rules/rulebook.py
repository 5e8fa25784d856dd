"""The rules as a tester reads them: values filled in, and card names that show their card."""

import re
from collections.abc import Callable, Iterator
from html import escape
from urllib.parse import unquote

from markdown_it.token import Token
from msgspec import Struct

from designlab.designs.cards.art import icons_of
from designlab.designs.content import Card, Content
from designlab.designs.matching import UNSPACED
from designlab.designs.rules.markdown import PARSER, render_tokens
from designlab.designs.rules.placeholders import PLACEHOLDER, fill_card, fill_parameters
from designlab.designs.rules.sections import keyed_sections
from designlab.formats.card_text import icon_runs, run_html

PICTURE_KEY = re.compile(r"[0-9a-f]{32}\.(?:jpg|png)")
_LETTER = rf"[^\W{UNSPACED}]"
_WORD = re.compile(rf"{_LETTER}+|\S")
_END_OF_NAME = re.compile(rf"(?:e?s)?(?!{_LETTER})|(?<!{_LETTER})")


class ReadSection(Struct, frozen=True):
    key: str
    # Empty for the text before the first heading.
    heading: str
    # 1 for the highest headings that the rules use, whatever their number of # marks.
    depth: int
    html: str
    heading_html: str = ""

    @property
    def rank(self) -> int:
        """The number of its HTML heading, under the page's own <h1>."""
        return min(self.depth + 1, 6)


class Rulebook(Struct, frozen=True):
    sections: tuple[ReadSection, ...]
    # The cards that the rules name, as players see them.
    cards: tuple[Card, ...]
    # For a page to fill in: each of those cards, with its printed face as HTML.
    faces: tuple[tuple[Card, str], ...] = ()

    @property
    def contents(self) -> list[ReadSection]:
        return [section for section in self.sections if section.heading and section.depth <= 3]


def prepare_reading(content: Content, picture_address: Callable[[str], str] = str) -> Rulebook:
    """`picture_address` says where this reader gets the stored picture with a given key."""
    sections = keyed_sections(content)
    levels = sorted({section.level for section in sections.values() if section.level})
    anchors = {_anchor(section.heading): f"#{key}" for key, section in reversed(sections.items())}
    marker = _Marker(content, anchors, picture_address)
    bodies: list[list[Token]] = [[]]
    tokens = iter(PARSER.parse(content.rules))
    for token in tokens:
        if token.type == "heading_open" and token.level == 0:
            next(tokens), next(tokens)
            bodies.append([])
        else:
            token.children = token.children and list(marker.marked(token.children))
            bodies[-1].append(token)
    read = tuple(
        ReadSection(
            key,
            fill_parameters(section.heading, content.parameters),
            levels.index(section.level) + 1 if section.level else 0,
            render_tokens(body),
            marker.with_icons(fill_parameters(section.heading, content.parameters)),
        )
        for (key, section), body in zip(sections.items(), bodies[-len(sections) :], strict=False)
    )
    return Rulebook(read, tuple(fill_card(c, content.parameters) for c in marker.named.values()))


def _anchor(heading: str) -> str:
    """The address that other Markdown tools give a heading, and so that imported links use."""
    return "#" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Marker:
    def __init__(
        self, content: Content, anchors: dict[str, str], picture_address: Callable[[str], str]
    ) -> None:
        self.values = {parameter.name: parameter.value for parameter in content.parameters}
        self.anchors = anchors
        self.icons = icons_of(content)
        self.picture_address = picture_address
        self.named: dict[str, Card] = {}
        # By first word, longest name first. "A" or "10" is too likely to mean something else.
        self.cards: dict[str, dict[int, dict[str, Card]]] = {}
        cards = [card for card_list in content.card_lists for card in card_list.cards]
        for card in sorted(cards, key=lambda card: -len(card.name)):
            if len(card.name) > 1 and any(map(str.isalpha, card.name)):
                lengths = self.cards.setdefault(_WORD.findall(card.name)[0], {})
                lengths.setdefault(len(card.name), {}).setdefault(card.name, card)
        self.first_words = {word + end for word in self.cards for end in ("", "s", "es")}

    def marked(self, tokens: list[Token]) -> Iterator[Token]:
        in_link = False
        seen: set[str] = set()
        for token in tokens:
            if token.tag == "a":
                in_link = token.nesting > 0
            if anchor := self.anchors.get(unquote(str(token.attrs.get("href", "")))):
                token.attrs["href"] = anchor
            if PICTURE_KEY.fullmatch(source := str(token.attrs.get("src", ""))):
                token.attrs["src"] = self.picture_address(source)
            if token.type != "text":
                yield token
                continue
            pieces = PLACEHOLDER.split(token.content)
            pieces[1::2] = map(self._value, pieces[1::2])
            pieces[::2] = [self.with_icons(p, None if in_link else seen) for p in pieces[::2]]
            yield Token("html_inline", "", 0, content="".join(pieces))

    def with_icons(self, text: str, seen: set[str] | None = None) -> str:
        """Given the cards that were `seen` already, it also marks the names of others."""
        return "".join(
            run_html(run, self.picture_address)
            if run.icon or seen is None
            else self._with_cards(run.text, seen)
            for run in icon_runs(text, self.icons)
        )

    def _value(self, name: str) -> str:
        if name in self.values:
            return f'<span class="parameter-value">{self.with_icons(self.values[name])}</span>'
        return f'<mark title="No parameter has this name">{{{{{escape(name)}}}}}</mark>'

    def _with_cards(self, text: str, seen: set[str]) -> str:
        """Each card is marked once in a paragraph, which is enough to find it."""
        html, done, skip_to = [], 0, 0
        for word in _WORD.finditer(text) if self.cards else ():
            if word[0] not in self.first_words or word.start() < skip_to:
                continue
            if not (found := self._card_at(text, word)):
                continue
            card, skip_to = found
            if card.key not in seen:
                seen.add(card.key)
                self.named[card.key] = card
                html += [
                    escape(text[done : word.start()]),
                    f'<button type="button" class="card-name" '
                    f'popovertarget="named-{escape(card.key)}">'
                    f"{escape(text[word.start() : skip_to])}</button>",
                ]
                done = skip_to
        return "".join(html) + escape(text[done:])

    def _card_at(self, text: str, word: re.Match[str]) -> tuple[Card, int] | None:
        start = word.start()
        for first in (word[0], word[0].removesuffix("s"), word[0].removesuffix("es")):
            for length, cards in self.cards.get(first, {}).items():
                card = cards.get(text[start : start + length])
                if card and (end := _END_OF_NAME.match(text, start + length)):
                    return card, end.end()
        return None
