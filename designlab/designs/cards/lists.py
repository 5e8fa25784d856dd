"""Adding, reshaping and removing a draft's card lists."""

from collections.abc import Collection, Sequence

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
from designlab.designs.referee.following_renames import with_columns_named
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

    names = {old: new for old, new in kept.items() if old != new}
    edit_lists(draft, change, done="The list was saved.", renamed={key: names})


def rename_column(draft: Version, keys: Collection[str], old: str, new: str) -> None:
    """In each of these lists that has it, whatever its case."""
    names = {
        one.key: {column: " ".join(new.split())}
        for one in draft.content.card_lists
        for column in one.columns
        if one.key in keys and folded(column) == folded(old)
    }

    def renamed(card_list: CardList) -> CardList:
        own = names.get(card_list.key, {})
        _checked_columns([own.get(column, column) for column in card_list.columns])
        return with_columns_named(card_list, own)

    edit_lists(draft, lambda lists: tuple(map(renamed, lists)), renamed=names)


def rename_list(draft: Version, old: str, new: str) -> None:
    def change(lists: Lists) -> Lists:
        others = [one for one in lists if folded(one.name) != folded(old)]
        name = _checked_name(new, others)
        return tuple(one if one in others else replace(one, name=name) for one in lists)

    edit_lists(draft, change)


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
