"""Edits to text that has a `{{name}}` in it."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from designlab.designs.content import Card, Content, Parameter
from designlab.designs.diff.alignment import find_edits
from designlab.designs.rules.placeholders import PLACEHOLDER, fill_parameters

_TOKEN = re.compile(r"\w+|\W")


def with_placeholders_renamed(content: Content, old: str, new: str) -> Content:
    def renamed(text: str) -> str:
        return PLACEHOLDER.sub(
            lambda found: f"{{{{{new}}}}}" if found[1] == old else found[0], text
        )

    def on_card(card: Card) -> Card:
        cells = {column: renamed(text) for column, text in card.cells.items()}
        return structs.replace(card, name=renamed(card.name), cells=cells)

    lists = (structs.replace(x, cards=tuple(map(on_card, x.cards))) for x in content.card_lists)
    return structs.replace(content, rules=renamed(content.rules), card_lists=tuple(lists))


def as_written(written: str, edited: str, parameters: Sequence[Parameter]) -> str | None:
    """`written` with the edits that were made to its filled form. None if one changed a value."""
    pieces = list(_pieces(written, parameters))
    new = _TOKEN.findall(edited)
    result = [source for _, source in pieces]
    for edit in reversed(find_edits([shown for shown, _ in pieces], new)):
        result[edit.old_start : edit.old_end] = new[edit.new_start : edit.new_end]
    text = "".join(result)
    is_faithful = PLACEHOLDER.findall(text) == PLACEHOLDER.findall(written)
    return text if is_faithful and fill_parameters(text, parameters) == edited else None


def _pieces(text: str, parameters: Sequence[Parameter]) -> Iterator[tuple[str, str]]:
    """Each word or sign as it is shown, with what is written for it."""
    done = 0
    for found in PLACEHOLDER.finditer(text):
        yield from ((token, token) for token in _TOKEN.findall(text[done : found.start()]))
        first, *rest = _TOKEN.findall(fill_parameters(found[0], parameters)) or [""]
        yield from ((first, found[0]), *((token, "") for token in rest))
        done = found.end()
    yield from ((token, token) for token in _TOKEN.findall(text[done:]))
