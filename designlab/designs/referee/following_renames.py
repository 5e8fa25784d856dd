"""Carrying a new name into the sheet and the cells that it runs, or refusing with the reason."""

import secrets
from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from designlab.designs.content import Card, CardList, Content
from designlab.designs.referee.sheet_editing import materials_of, quickly_checked
from designlab.designs.rules.placeholder_edits import as_written, with_placeholders_renamed
from designlab.errors import Refusal
from designlab.formats.sheet_text import stored_form
from games.sheet import renaming
from games.sheet.language.formulas import folded

# New names by old ones.
Names = Mapping[str, str]


def with_uses_renamed(
    content: Content, meaning: renaming.Meaning, new_name: str, keeps_results: bool = False
) -> Content:
    """Only the sheet and its cells change. A parameter, list or column is left to the caller."""
    if not content.sheet:
        return content
    materials = materials_of(content)
    try:
        result = renaming.renamed(content.sheet, materials, meaning, new_name, keeps_results)
    except renaming.CannotRename as reason:
        raise Refusal(str(reason)) from reason
    cells = {(c.list_name, c.card_key, c.column): (c, text) for c, text in result.cells.items()}

    def card_with_uses(list_name: str, card: Card) -> Card:
        texts = dict(card.cells)
        for column, written in card.cells.items():
            if changed := cells.get((list_name, card.key, column)):
                cell, text = changed
                if not (rewritten := as_written(written, text, content.parameters)):
                    raise Refusal(f"{cell} gets that name from a parameter. Change that first.")
                texts[column] = rewritten
        return replace(card, cells=texts)

    lists = tuple(
        replace(one, cards=tuple(map(partial(card_with_uses, one.name), one.cards)))
        for one in content.card_lists
    )
    return replace(content, sheet=stored_form(result.text), card_lists=lists)


def with_parameters_renamed(content: Content, names: Names) -> Content:
    """Each `{{name}}` in the rules and on the cards follows too."""
    for old, new in _in_turn(names):
        content = with_uses_renamed(content, renaming.parameter_meaning(old), new)
        parameters = (replace(p, name=new) if p.name == old else p for p in content.parameters)
        content = with_placeholders_renamed(replace(content, parameters=(*parameters,)), old, new)
    return content


def with_sheet_following(before: Content, after: Content, columns: Mapping[str, Names]) -> Content:
    """`after` has changed lists, and `columns` gives their renamed columns by the list's key."""
    now = {one.key: one for one in after.card_lists}
    kept = [one for one in before.card_lists if one.key in now]
    lists = {one.name: now[one.key].name for one in kept if one.name != now[one.key].name}
    if not before.sheet or after.sheet != before.sheet or not (lists or any(columns.values())):
        return after
    # What went at the same time does not stand in the way of a new name.
    staying = (_without_lost(one, now[one.key], columns.get(one.key, {})) for one in kept)
    followed = _with_columns_renamed(replace(before, card_lists=tuple(staying)), columns)
    for old, new in _in_turn(lists):
        followed = with_uses_renamed(followed, renaming.list_meaning(old), new)
        named = (replace(x, name=new) if x.name == old else x for x in followed.card_lists)
        followed = replace(followed, card_lists=tuple(named))
    for old_list, new_list in zip(kept, followed.card_lists, strict=True):
        was = with_columns_named(old_list, columns.get(old_list.key, {}))
        now[was.key] = _with_untouched_cells(now[was.key], was, new_list)
    return replace(after, sheet=followed.sheet, card_lists=tuple(now.values()))


def lists_in_use(content: Content) -> set[str]:
    """Their keys."""
    names = {folded(name) for name in quickly_checked(content).lists}
    return {one.key for one in content.card_lists if folded(one.name) in names}


def with_columns_named(card_list: CardList, names: Names) -> CardList:
    """A column whose name is given to another is dropped."""
    lost = set(names.values()) - names.keys()
    columns = {
        column: names.get(column, column) for column in card_list.columns if column not in lost
    }
    cards = (
        replace(card, cells={new: card.cells.get(old, "") for old, new in columns.items()})
        for card in card_list.cards
    )
    return replace(card_list, columns=tuple(columns.values()), cards=tuple(cards))


def _without_lost(before: CardList, after: CardList, names: Names) -> CardList:
    staying = set(after.columns) - set(names.values())
    columns = tuple(column for column in before.columns if column in names or column in staying)
    return with_columns_named(replace(before, columns=columns), {})


def _with_columns_renamed(content: Content, columns: Mapping[str, Names]) -> Content:
    """The sheet knows a column by its name alone, in whichever list it is."""
    in_use = lists_in_use(content)
    used = [one for one in content.card_lists if one.key in in_use]
    names = {old: new for one in used for old, new in columns.get(one.key, {}).items()}
    for old, new in list(names.items()):
        for one in used:
            same = [column for column in one.columns if folded(column) == folded(old)]
            if same and folded(columns.get(one.key, {}).get(same[0], old)) != folded(new):
                _refuse_if_read(content, old, one)
                names.pop(old, None)
    for old, new in _in_turn(names):
        content = with_uses_renamed(content, renaming.column_meaning(old), new)
        lists = (
            with_columns_named(x, {old: new}) if old in x.columns and x.key in in_use else x
            for x in content.card_lists
        )
        content = replace(content, card_lists=tuple(lists))
    return content


def _refuse_if_read(content: Content, column: str, other: CardList) -> None:
    if with_uses_renamed(content, renaming.column_meaning(column), _unused_name()) != content:
        raise Refusal(
            f"The sheet reads “{column}”, which the list “{other.name}” has too. Rename it on "
            "the Referee tab, which renames it in every list."
        )


def _with_untouched_cells(now: CardList, was: CardList, followed: CardList) -> CardList:
    """A cell that was changed along with the name, as by an import, stays as it was given."""
    texts = {
        (old.key, column, text): new.cells[column]
        for old, new in zip(was.cards, followed.cards, strict=True)
        for column, text in old.cells.items()
        if column in new.cells
    }
    cards = (
        replace(card, cells={c: texts.get((card.key, c, t), t) for c, t in card.cells.items()})
        for card in now.cards
    )
    return replace(now, cards=tuple(cards))


def _in_turn(names: Names) -> Iterator[tuple[str, str]]:
    """One at a time. A name that another is still to give up is taken last."""
    later = []
    for old, new in names.items():
        if any(folded(new) == folded(other) for other in names if other != old):
            later.append((meanwhile := _unused_name(), new))
            yield old, meanwhile
        elif old != new:
            yield old, new
    yield from later


def _unused_name() -> str:
    return "n" + secrets.token_hex(8)
