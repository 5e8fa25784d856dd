"""Cards that are only ranks of one another, such as those worth 1, 2 and 3.

Whoever is denied the threes loses, and nobody chooses a one, but that is what their designer meant.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby, pairwise

from games.engine import Card
from games.sheet.checker.checked import Checked
from games.sheet.language.formulas import Name, folded

_NUMBER = re.compile(r"-?\d{1,10}(?:\.\d{1,3})?")
FEWEST_RANKS = 3


def ranks_in(checked: Checked, text: str, list_name: str) -> Iterator[str]:
    """The names of cards that differ in one number alone, which rises in even steps above 0."""
    materials, text = checked.materials, folded(text)
    read = [
        key for title in checked.columns if (key := Name(title).key) not in ("name", "quantity")
    ]
    families: dict[str, list[tuple[Card, list[Decimal]]]] = defaultdict(list)
    for card in materials.cards(list_name):
        cells = "\0".join(materials.cell(list_name, card, key) for key in read)
        families[_NUMBER.sub("#", cells)].append((card, [*map(Decimal, _NUMBER.findall(cells))]))
    for family in families.values():
        columns = [c for c in zip(*(row for _, row in family), strict=False) if len(set(c)) > 1]
        ladder = _ladder(sorted({n for n in columns[0] if n > 0})) if len(columns) == 1 else set()
        for (card, _), number in zip(family, columns[0] if ladder else (), strict=False):
            if number in ladder and not _is_singled_out(text, card, number):
                yield card.name


def _ladder(numbers: list[Decimal]) -> set[Decimal]:
    steps = groupby(pairwise(numbers), key=lambda pair: pair[1] - pair[0])
    longest = max(({n for pair in run for n in pair} for _, run in steps), key=len, default=set())
    return longest if len(longest) >= FEWEST_RANKS else set()


def _is_singled_out(text: str, card: Card, number: Decimal) -> bool:
    is_compared = re.search(rf"(?<![<>])= *{re.escape(str(number))}\b", text)
    return bool(is_compared) or f'"{folded(card.name)}"' in text
