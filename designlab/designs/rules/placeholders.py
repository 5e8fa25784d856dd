"""`{{name}}` in rules or card text stands for that parameter's value in the same version."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct, structs
from rapidfuzz import fuzz, process

from designlab.designs.content import Card, Content, Parameter
from designlab.designs.rules.sections import split_sections

PLACEHOLDER = re.compile(r"\{\{ *([^{}\s][^{}\n]{0,79}?) *\}\}")
_CODE = re.compile(r"(?<!`)(`+)[^`]+\1")


class UnknownName(Struct, frozen=True):
    name: str
    # The first section or card that uses it.
    where: str
    # The parameter that was probably meant, if any.
    suggestion: str


def fill_parameters(text: str, parameters: Iterable[Parameter]) -> str:
    """The text with each known `{{name}}` replaced by its value. Others stay as typed."""
    if "{{" not in text:
        return text
    values = {parameter.name: parameter.value for parameter in parameters}
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)


def fill_card(card: Card, parameters: tuple[Parameter, ...]) -> Card:
    """The card as players see it."""
    cells = {column: fill_parameters(text, parameters) for column, text in card.cells.items()}
    return structs.replace(card, name=fill_parameters(card.name, parameters), cells=cells)


def unknown_names(content: Content) -> list[UnknownName]:
    known = [parameter.name for parameter in content.parameters]
    places: dict[str, str] = {}
    for where, text in _texts(content):
        for name in PLACEHOLDER.findall(text):
            if name not in known:
                places.setdefault(name, where)
    return [UnknownName(name, where, _nearest(name, known)) for name, where in places.items()]


def _texts(content: Content) -> Iterator[tuple[str, str]]:
    if "{{" in content.rules:
        for section in split_sections(content.rules):
            yield section.title, _CODE.sub("", section.text)
    for card_list in content.card_lists:
        for card in card_list.cards:
            yield f"the card {card.name}", "\n".join([card.name, *card.cells.values()])


def _nearest(name: str, known: list[str]) -> str:
    best = process.extractOne(name, known, scorer=fuzz.ratio, processor=str.lower, score_cutoff=70)
    return best[0] if best else ""
