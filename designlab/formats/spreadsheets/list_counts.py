"""The numbers that a list writes beside its names, and what they mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

# These can only mean copies.
COPIES = re.compile(
    r"^(\d{1,4}) ?[x×] |^[x×](\d{1,4}) |^(\d{1,4})×| [x×*] ?(\d{1,4})$|×(\d{1,4})$| (\d{1,4})[x×]$"
    r"| ?[(\[](?:[x×] ?(\d{1,9})|(\d{1,9}) ?(?:[x×]|cop(?:y|ies)))[)\]]$",
    re.IGNORECASE,
)
LEADING_COUNT = re.compile(r"[(\[]?(\d{1,4})[)\]]? +(?=\S)")
BRACKETED = re.compile(r" ?[(\[](\d{1,4})(?: cards?)?[)\]]$")
TRAILING = re.compile(r"([^\W\d][^\d,;\t|]*?) (\d{1,3})")
# At the start of the text, as in "Fog - 3 copies - Hide a card".
_THEN = r"(?:$|[.,:;] |\s[–—-]\s)"
_COPIES_FIRST = re.compile(rf"(?:[x×] ?(\d{{1,4}})|(\d{{1,4}}) ?(?:[x×]|cop(?:y|ies))){_THEN}")
_NUMBER_FIRST = re.compile(rf"(\d{{1,4}}){_THEN}")


@dataclass
class ListItem:
    line: int
    source: str
    name: str
    text: str
    category: str
    quantity: str = ""
    # One that may be its copies, or else a value on the card.
    number: str = ""
    # The 8 of "8 - Princess (1)".
    value: str = ""


def take_counts(items: Sequence[ListItem]) -> list[str]:
    """Moves numbers out of the names. Gives a notice where they could mean something else."""
    for item in items:
        if copies := COPIES.search(item.name):
            item.name = COPIES.sub("", item.name, count=1).strip()
            item.quantity = next(filter(None, copies.groups()))
        elif copies := _COPIES_FIRST.match(item.text):
            item.quantity, item.text = copies[1] or copies[2], item.text[copies.end() :]
    notices = _take(items, LEADING_COUNT, "before each name")
    if not (notices and any(item.quantity for item in items)):
        notices += _take(items, BRACKETED, "in brackets after a name")
    if any(item.quantity or item.number for item in items):
        return notices
    # "Fog: 3" and "Fog 3" may as well give a cost, so the column is one that is asked about.
    firsts = [found for item in items if (found := _NUMBER_FIRST.match(item.text))]
    if len(firsts) == len(items):
        for item, found in zip(items, firsts, strict=True):
            item.number, item.text = found[1], item.text[found.end() :]
        return notices
    trailing = [found for item in items if (found := TRAILING.fullmatch(item.name))]
    if len({found[1] for found in trailing}) == len(items) > 1:
        for item, found in zip(items, trailing, strict=True):
            item.name, item.number = found[1], found[2]
    return notices


def _take(items: Sequence[ListItem], pattern: re.Pattern[str], where: str) -> list[str]:
    leads = pattern is LEADING_COUNT
    find = pattern.match if leads else pattern.search
    uncounted = [item for item in items if not item.quantity]
    found = [(item, count) for item in uncounted if (count := find(item.name))]
    # Among lines that mostly have no number, "3 Bells" is a name.
    sure = [item for item in uncounted if not item.source.lstrip().startswith("?")]
    if not found or (leads and 2 * len(found) <= len(sure)):
        return []
    numbers = [int(count[1]) for _, count in found]
    counts_up = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    is_place = counts_up and (numbers[0] == 1 or not leads)
    # Beside "x2", a second number is something else.
    is_value = not leads and any(find(item.name) for item in items if item.quantity)
    if is_value:
        return []
    for item, count in found:
        item.name = (item.name[: count.start()] + item.name[count.end() :]).strip()
        if not is_place:
            item.quantity = count[1]
        elif not leads:
            item.number = count[1]
    if is_place:
        return [f"The number {where} was read as its place in the list."]
    return [f"The number {where} was read as its quantity."]
