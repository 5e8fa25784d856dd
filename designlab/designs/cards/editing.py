"""Changing a draft's cards by hand. No change overwrites what its author has not seen."""

from collections.abc import Callable, Collection, Sequence

import msgspec
from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from designlab import limits
from designlab.designs.cards.fields import NAME, QUANTITY, card_from, field, folded, headers, stamp
from designlab.designs.cards.linked_edits import edit_cards
from designlab.designs.content import Card, CardList, Content, new_key
from designlab.designs.models import CardMemory, Version
from designlab.designs.referee.sheet_editing import quickly_checked
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.formats.cards.columns import read_quantity
from designlab.formats.text import trimmed

LIST_NAME_CHARACTERS = 80
Lists = tuple[CardList, ...]


class CellEdit(Struct, frozen=True):
    card: str
    column: str
    # What its author saw in the cell.
    was: str
    text: str


class EditClash(Refusal):
    """Cells changed elsewhere first. Each of `edits` has, as `was`, what its cell holds now."""

    def __init__(self, edits: list[CellEdit]) -> None:
        super().__init__("This was changed in another tab, or by someone else, while you edited.")
        self.edits = edits


class Undo(Struct, frozen=True):
    done: str
    lists: Lists
    # Undoing is offered only while the lists are as that change left them.
    stamp_after: str
    # The import that the change took back, if that is what it did.
    undone_import: int | None = None
    # By the list's key: the name that each renamed column goes back to.
    renamed: dict[str, dict[str, str]] = {}


def find_list(lists: Sequence[CardList], key: str) -> CardList:
    for card_list in lists:
        if card_list.key == key:
            return card_list
    raise Refusal("This list has been removed from the draft.")


def free_list_name(name: str, lists: Sequence[CardList]) -> str:
    taken = {folded(one.name) for one in lists}
    stem = name = " ".join(name.split())[:LIST_NAME_CHARACTERS] or "Cards"
    copy = 1
    while folded(name) in taken:
        copy += 1
        name = f"{stem[: LIST_NAME_CHARACTERS - 5]} {copy}"
    return name


def checked(card_list: CardList) -> CardList:
    """The list within its limits, with every card holding exactly the list's columns."""
    if len(card_list.cards) > limits.CARD_ROWS:
        raise Refusal(f"A list can have at most {limits.CARD_ROWS:,} cards.")
    if len(card_list.columns) > limits.CARD_COLUMNS:
        raise Refusal(f"A list can have at most {limits.CARD_COLUMNS} columns.")
    columns = card_list.columns
    cards = (
        card
        if tuple(card.cells) == columns
        else replace(card, cells={column: card.cells.get(column, "") for column in columns})
        for card in card_list.cards
    )
    return replace(card_list, cards=tuple(cards))


def cleaned(column: str, text: str) -> str:
    text = trimmed(text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", ""))
    if len(text) > limits.TEXT_CHARACTERS:
        raise Refusal(
            f"A cell can hold at most {limits.TEXT_CHARACTERS:,} characters.", field=column
        )
    if column == NAME and not text:
        raise Refusal("A card needs a name.", field=column)
    if column != QUANTITY:
        return text
    quantity = read_quantity(text or "1")
    if quantity is None or quantity > limits.CARD_QUANTITY:
        most = f"{limits.CARD_QUANTITY:,}"
        raise Refusal(f"A quantity is a whole number from 0 to {most}.", field=column)
    return str(quantity)


@transaction.atomic
def edit_lists(
    draft: Version,
    change: Callable[[Lists], Lists],
    *,
    done: str = "",
    renamed: dict[str, dict[str, str]] | None = None,
) -> Lists:
    """With `done`, a sentence that says what happened, the change can be undone."""
    before: Lists = ()

    def change_content(content: Content) -> Content:
        nonlocal before
        before = content.card_lists
        return replace(content, card_lists=tuple(map(checked, change(before))))

    was = draft.content
    after = edit_cards(draft, change_content, renamed).card_lists
    if done:
        done += _harm_to_the_sheet(was, draft.content)
        back = {
            key: {new: old for old, new in names.items()} for key, names in (renamed or {}).items()
        }
        offer_undo(draft, Undo(done, before, stamp(after), renamed=back))
    return after


def _harm_to_the_sheet(before: Content, after: Content) -> str:
    """It is said beside Undo, which may be gone by the time that the sheet is next opened."""
    if not after.sheet or not (mistakes := quickly_checked(after).mistakes):
        return ""
    known = {mistake.message for mistake in quickly_checked(before).mistakes}
    new = next((mistake for mistake in mistakes if mistake.message not in known), None)
    if new is None:
        return ""
    return f" The sheet now needs mending. {new.cell or f'Line {new.span.line}'}: {new.message}"


def offer_undo(draft: Version, undo: Undo | None) -> None:
    document = msgspec.json.encode(undo).decode() if undo else ""
    CardMemory.objects.update_or_create(version=draft, defaults={"undo": document})


def edit_list(
    draft: Version, key: str, change: Callable[[CardList], CardList], *, done: str = ""
) -> CardList:
    def change_lists(lists: Lists) -> Lists:
        changed = change(find_list(lists, key))
        return tuple(changed if one.key == key else one for one in lists)

    return find_list(edit_lists(draft, change_lists, done=done), key)


def require_unchanged(card_list: CardList, seen: str) -> None:
    if stamp(card_list) != seen:
        raise Refusal(
            "This list was changed in another tab, or by someone else, so nothing was done. "
            "Check it as it is now, and try again."
        )


def _stored_undo(draft: Version) -> Undo | None:
    stored = CardMemory.objects.filter(version=draft).values_list("undo", flat=True).first()
    return msgspec.json.decode(stored, type=Undo) if stored else None


def waiting_undo(draft: Version) -> Undo | None:
    undo = _stored_undo(draft)
    is_current = undo and undo.done and undo.stamp_after == stamp(draft.content.card_lists)
    return undo if is_current else None


@transaction.atomic
def undo_last_change(draft: Version, seen: str) -> None:
    lock_history(draft.game)
    # What an undo leaves behind, so that someone who asks for the same one is not refused.
    spent = Undo("", (), seen)
    if (stored := _stored_undo(draft)) == spent:
        return

    def change(_: Lists) -> Lists:
        undo = waiting_undo(draft)
        if not undo or undo.stamp_after != seen:
            raise Refusal("The cards have changed since then, so that can no longer be undone.")
        if undo.undone_import:
            draft.card_imports.filter(pk=undo.undone_import).update(is_undone=False)
        return undo.lists

    edit_lists(draft, change, renamed=stored.renamed if stored else None)
    offer_undo(draft, spent)


def add_card(draft: Version, list_key: str, fields: dict[str, str]) -> Card:
    fields = {NAME: "", QUANTITY: ""} | fields
    card = card_from(new_key(), {column: cleaned(column, text) for column, text in fields.items()})

    def change(card_list: CardList) -> CardList:
        _require_columns(card_list, [column for column, text in card.cells.items() if text])
        return replace(card_list, cards=(*card_list.cards, card))

    return edit_list(draft, list_key, change).cards[-1]


def edit_cells(draft: Version, list_key: str, edits: Sequence[CellEdit]) -> CardList:
    """All of the edits or, if a cell no longer holds what its author saw, none."""

    def change(card_list: CardList) -> CardList:
        _require_columns(card_list, [edit.column for edit in edits])
        cards = {card.key: card for card in card_list.cards}
        clashes = []
        for edit in edits:
            if edit.card not in cards:
                raise Refusal("This card has been removed from the list.")
            now, text = field(cards[edit.card], edit.column), cleaned(edit.column, edit.text)
            if now not in (edit.was, text):
                clashes.append(replace(edit, was=now))
            cards[edit.card] = _with(cards[edit.card], edit.column, text)
        if clashes:
            raise EditClash(clashes)
        return replace(card_list, cards=tuple(cards.values()))

    return edit_list(draft, list_key, change)


def set_cells(
    draft: Version, list_key: str, keys: Collection[str], column: str, text: str, seen: str
) -> None:
    def change(card_list: CardList) -> CardList:
        require_unchanged(card_list, seen)
        _require_columns(card_list, [column])
        value = cleaned(column, text)
        cards = (_with(c, column, value) if c.key in keys else c for c in card_list.cards)
        return replace(card_list, cards=tuple(cards))

    edit_list(draft, list_key, change, done=f"{column} was set for {_cards(keys)}.")


def remove_cards(draft: Version, list_key: str, keys: Collection[str], seen: str) -> None:
    def change(card_list: CardList) -> CardList:
        require_unchanged(card_list, seen)
        return _without(card_list, keys)

    edit_list(draft, list_key, change, done=f"Removed {_cards(keys)}.")


def move_cards(draft: Version, list_key: str, keys: Collection[str], to: str, seen: str) -> None:
    def change(lists: Lists) -> Lists:
        source, target = find_list(lists, list_key), find_list(lists, to)
        require_unchanged(source, seen)
        if source is target:
            raise Refusal("Choose another list to move the cards to.")
        moved = tuple(card for card in source.cards if card.key in keys)
        used = [column for column in source.columns if any(field(c, column) for c in moved)]
        columns = tuple(dict.fromkeys((*target.columns, *used)))
        changed = {
            list_key: _without(source, keys),
            to: replace(target, columns=columns, cards=target.cards + moved),
        }
        return tuple(changed.get(one.key, one) for one in lists)

    edit_lists(draft, change, done=f"Moved {_cards(keys)} to another list.")


def _cards(keys: Collection[str]) -> str:
    return "1 card" if len(keys) == 1 else f"{len(keys):,} cards"


def _without(card_list: CardList, keys: Collection[str]) -> CardList:
    return replace(card_list, cards=tuple(c for c in card_list.cards if c.key not in keys))


def _with(card: Card, column: str, text: str) -> Card:
    return card_from(
        card.key, {NAME: card.name, QUANTITY: str(card.quantity), **card.cells, column: text}
    )


def _require_columns(card_list: CardList, columns: Sequence[str]) -> None:
    if missing := set(columns) - set(headers(card_list)):
        raise Refusal(f"The list no longer has the column “{min(missing)}”.")
