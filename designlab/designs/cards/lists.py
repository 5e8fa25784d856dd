"""Adding, reshaping and removing a draft's card lists."""

from collections.abc import Sequence

from msgspec.structs import replace

from designlab.designs.cards.editing import (
    LIST_NAME_CHARACTERS,
    Lists,
    edit_lists,
    find_list,
    require_unchanged,
)
from designlab.designs.cards.fields import NAME, QUANTITY, folded
from designlab.designs.content import CardList, new_key
from designlab.designs.models import Version
from designlab.errors import Refusal


def add_list(draft: Version, name: str, columns: Sequence[str]) -> CardList:
    def change(lists: Lists) -> Lists:
        return (*lists, CardList(new_key(), _checked_name(name, lists), _checked_columns(columns)))

    return edit_lists(draft, change)[-1]


def reshape_list(
    draft: Version, key: str, name: str, renamed: dict[str, str], added: Sequence[str], seen: str
) -> None:
    """`renamed` gives each column its new name; one that it leaves out or blank is removed."""
    kept = {old: " ".join(new.split()) for old, new in renamed.items() if new.strip()}

    def change(lists: Lists) -> Lists:
        old = find_list(lists, key)
        require_unchanged(old, seen)
        cards = (
            replace(card, cells={new: card.cells.get(was, "") for was, new in kept.items()})
            for card in old.cards
        )
        others = [one for one in lists if one is not old]
        columns = _checked_columns([*kept.values(), *added])
        new = CardList(key, _checked_name(name, others), columns, tuple(cards))
        return tuple(new if one is old else one for one in lists)

    edit_lists(draft, change, done="The list was saved.")


def remove_list(draft: Version, key: str, seen: str) -> None:
    def change(lists: Lists) -> Lists:
        require_unchanged(find_list(lists, key), seen)
        return tuple(one for one in lists if one.key != key)

    edit_lists(draft, change, done="The list was removed.")


def _checked_name(name: str, others: Sequence[CardList]) -> str:
    name = " ".join(name.split())
    if not 1 <= len(name) <= LIST_NAME_CHARACTERS:
        most = LIST_NAME_CHARACTERS
        raise Refusal(f"A list needs a name, of at most {most} characters.", field="name")
    if any(folded(one.name) == folded(name) for one in others):
        raise Refusal(f"There is already a list called “{name}”.", field="name")
    return name


def _checked_columns(columns: Sequence[str]) -> tuple[str, ...]:
    names = [" ".join(column.split()) for column in columns if column.strip()]
    seen = {NAME, QUANTITY}
    for name in names:
        if name in seen:
            raise Refusal(f"The list already has a column “{name}”.")
        seen.add(name)
    return tuple(names)
