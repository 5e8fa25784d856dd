"""The cells of a card list that the sheet runs, and their mistakes."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from designlab.designs.content import Card, CardList, Content
from designlab.designs.referee.engine_input import has_own_sheet
from designlab.designs.referee.sheet_editing import quickly_checked
from designlab.designs.rules.placeholders import PLACEHOLDER
from designlab.formats.text import trimmed
from games.sheet.language.formulas import Name, Span, folded
from games.sheet.language.mistakes import Mistake

# A sheet with neither word runs no cell, and need not be checked to find that out.
_RUNS_CELLS = re.compile(r"\b(do|result)\b", re.IGNORECASE)


def code_columns(content: Content, card_list: CardList) -> list[str]:
    if not (has_own_sheet(content) and _RUNS_CELLS.search(content.sheet)):
        return []
    # So that a long list which the sheet never names does not wait for the checker.
    if folded(card_list.name).replace("]", "]]") not in folded(content.sheet):
        return []
    checked = quickly_checked(content)
    if card_list.name not in checked.lists:
        return []

    def is_run_here(column: str) -> bool:
        """Another list may have the same column in prose."""
        key = Name(column).key
        rows = [*checked.run_cells.get(key, ()), *checked.formula_cells.get(key, ())]
        is_blank = not any(card.cells.get(column) for card in card_list.cards)
        return is_blank or any(list_name == card_list.name for list_name, _ in rows)

    return [c for c in card_list.columns if c in checked.code_columns and is_run_here(c)]


def mistakes_by_cell(content: Content, card_list: CardList) -> dict[tuple[str, str], list[Mistake]]:
    """By the card's key and the column."""
    found: dict[tuple[str, str], list[Mistake]] = {}
    for mistake in quickly_checked(content).mistakes if code_columns(content, card_list) else ():
        if (cell := mistake.cell) and cell.list_name == card_list.name:
            found.setdefault((cell.card_key, cell.column), []).append(mistake)
    return found


def first_mistakes(content: Content, card_list: CardList) -> dict[tuple[str, str], str]:
    found = mistakes_by_cell(content, card_list)
    return {cell: f"Line {first.span.line}: {first.message}" for cell, (first, *_) in found.items()}


def mistakes_as_typed(
    content: Content, card_list: CardList, card: Card, texts: Mapping[str, str]
) -> dict[str, list[Mistake]]:
    """By column, if the card, which may be a new one, had these cells."""
    typed = replace(card, cells=card.cells | {c: trimmed(text) for c, text in texts.items()})
    cards = {each.key: each for each in card_list.cards} | {card.key: typed}
    changed = replace(card_list, cards=tuple(cards.values()))
    lists = tuple(changed if one.key == card_list.key else one for one in content.card_lists)
    found = mistakes_by_cell(replace(content, card_lists=lists), changed)
    return {
        column: [_placed(mistake, text) for mistake in found.get((card.key, column), ())]
        for column, text in texts.items()
    }


def _placed(mistake: Mistake, typed: str) -> Mistake:
    """It was found in the cell as it is played: trimmed, and with each `{{name}}` filled in."""
    number, start, end = mistake.span
    checked = _line(trimmed(typed), number)
    number += typed[: len(typed) - len(typed.lstrip())].count("\n")
    line = _line(typed, number)
    shift = len(line.rstrip()) - len(checked.rstrip())
    span, fix = Span(number, start + shift, end + shift), mistake.fix
    if (first := PLACEHOLDER.search(line)) and first.start() < span.end:
        span, fix = Span(number, min(first.start(), span.start), len(line)), None
    return Mistake(mistake.message, span, mistake.cell, fix)


def _line(text: str, number: int) -> str:
    return "".join(text.split("\n")[number - 1 : number])
