"""The cards and parameters to offer, narrowed by whatever has been typed so far."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from designlab.designs.cards.fields import QUANTITY, folded
from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.rules.placeholders import fill_card

CARDS_SHOWN = 30
WORDS_READ = 30
# In a sentence, these would match half the names in a game.
SMALL_WORDS = frozenset({"the", "and", "for", "from", "now", "are", "has", "with"})

T = TypeVar("T")


class CardRow(NamedTuple):
    list_key: str
    list_name: str
    card: Card
    # Each column and its text, the quantity last.
    values: list[tuple[str, str]]


class PatchTargets(NamedTuple):
    parameters: list[Parameter]
    cards: list[CardRow]
    more_cards: int


def targets_in(content: Content, typed: str) -> PatchTargets:
    listed = [(one, card) for one in content.card_lists for card in one.cards]
    cards = _matching(listed, lambda pair: pair[1].name, typed)
    return PatchTargets(
        _matching(content.parameters, lambda each: f"{each.label} {each.name}", typed),
        [_row(one, fill_card(card, content.parameters)) for one, card in cards[:CARDS_SHOWN]],
        max(0, len(cards) - CARDS_SHOWN),
    )


def _row(card_list: CardList, card: Card) -> CardRow:
    values = [(column, card.cells.get(column, "")) for column in card_list.columns]
    return CardRow(card_list.key, card_list.name, card, [*values, (QUANTITY, str(card.quantity))])


def _matching(items: Sequence[T], name_of: Callable[[T], str], typed: str) -> list[T]:
    """Those whose names are in the typed words, or begin with one, the best fit first."""
    words = _words(typed)[:WORDS_READ]
    if not words:
        return list(items)
    if len(words) > 1:
        words = [word for word in words if word not in SMALL_WORDS]
    whole = folded(typed)

    def fit(item: T) -> int:
        name = folded(name_of(item))
        own = _words(name)
        begun = (word for word in words if len(word) > 2 or len(words) == 1)
        found = sum(any(each.startswith(word) for each in own) for word in begun)
        # Some scripts have no spaces between their words.
        return found + (whole in name) + (len(name) > 1 and name in whole)

    scored = [(fit(item), item) for item in items]
    return [item for score, item in sorted(scored, key=lambda pair: -pair[0]) if score]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))
