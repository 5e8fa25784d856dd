"""Making a draft's sheet, or one section, card or parameter, what it is in another version."""

from collections.abc import Sequence

from msgspec.structs import replace

from designlab.designs.cards.linked_edits import edit_cards
from designlab.designs.content import CardList, Content
from designlab.designs.diff import diff_card_lists
from designlab.designs.matching import Pairs, pair_equal
from designlab.designs.models import Version
from designlab.designs.rules.sections import (
    keyed_sections,
    pair_sections,
    split_sections,
    with_rules,
)
from designlab.errors import Refusal


def take_from(source: Version, draft: Version, kind: str, key: str) -> None:
    """If the source does not have the item, the draft loses it."""
    edit_cards(draft, lambda content: with_taken(content, source.content, kind, key))


def with_taken(own: Content, source: Content, kind: str, key: str) -> Content:
    if kind == "sheet":
        return replace(own, sheet=source.sheet)
    takers = {"section": _take_section, "card": _take_card, "parameter": _take_parameter}
    if kind not in takers:
        raise Refusal("Only a section, a card, a parameter or the sheet can be taken.")
    return takers[kind](own, source, key)


def _take_parameter(own: Content, source: Content, name: str) -> Content:
    parameters = {parameter.name: parameter for parameter in own.parameters}
    if wanted := next((each for each in source.parameters if each.name == name), None):
        parameters[name] = wanted
    else:
        parameters.pop(name, None)
    return replace(own, parameters=tuple(parameters.values()))


def _take_section(own: Content, source: Content, key: str) -> Content:
    mine, theirs = keyed_sections(own), keyed_sections(source)
    pairs: Pairs = {}
    pair_equal(list(mine), list(theirs), pairs)
    pairs = pair_sections(list(mine.values()), list(theirs.values()), pairs)
    rows = [(own_key, section.text) for own_key, section in mine.items()]
    if key not in theirs:
        rows = [row for row in rows if row[0] != key]
    elif (index := list(theirs).index(key)) in pairs:
        rows[pairs[index]] = (rows[pairs[index]][0], theirs[key].text)
    else:
        earlier = [pairs[other] for other in range(index) if other in pairs]
        # Text that has no heading can only come first, so a heading goes in after it.
        first = int(bool(theirs[key].level) and any(not s.level for s in mine.values()))
        rows.insert(earlier[-1] + 1 if earlier else first, (key, theirs[key].text))
    if rows == [(own_key, section.text) for own_key, section in mine.items()]:
        return own
    return _with_sections(own, rows)


def _with_sections(own: Content, rows: Sequence[tuple[str, str]]) -> Content:
    rules = "\n\n".join(text for _, text in rows) + "\n" * bool(rows)
    if len(split_sections(rules)) != len(rows):
        return with_rules(own, rules)
    return replace(own, rules=rules, section_keys=tuple(key for key, _ in rows))


def _take_card(own: Content, source: Content, key: str) -> Content:
    lists = {card_list.key: card_list for card_list in own.card_lists}
    for diff in diff_card_lists(own.card_lists, source.card_lists):
        mine = diff.before if diff.state != "added" else replace(diff.after, cards=())
        cards = {card.key: card for card in mine.cards}
        for card in diff.removed:
            if card.key == key:
                del cards[key]
        arriving = [(card.key, card) for card in diff.added]
        arriving += [(change.before.key, change.after) for change in diff.changed]
        names = {theirs: ours for ours, theirs in diff.renamed_columns}
        for own_key, card in arriving:
            if card.key == key:
                cells = {names.get(column, column): text for column, text in card.cells.items()}
                cards[own_key] = replace(card, key=own_key, cells=cells)
        if tuple(cards.values()) != mine.cards:
            lists[mine.key] = _with_every_column(replace(mine, cards=tuple(cards.values())))
    return replace(own, card_lists=tuple(lists.values()))


def _with_every_column(card_list: CardList) -> CardList:
    used = (column for card in card_list.cards for column, text in card.cells.items() if text)
    columns = tuple(dict.fromkeys([*card_list.columns, *used]))
    cards = tuple(
        replace(card, cells={column: card.cells.get(column, "") for column in columns})
        for card in card_list.cards
    )
    return replace(card_list, columns=columns, cards=cards)
