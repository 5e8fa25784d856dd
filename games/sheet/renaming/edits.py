"""The changes to typed text that a renaming takes. Comments and layout are never touched."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.sheet.checker import Checked, Materials
from games.sheet.checker.checked import Meaning
from games.sheet.language import tree
from games.sheet.language.formulas import Name, Span
from games.sheet.language.grammar import fit
from games.sheet.language.mistakes import Cell, Mistake
from games.sheet.language.parser import parse_cell, parse_formula
from games.sheet.language.printer import name_text
from games.sheet.language.tokens import APOSTROPHES, Tokens, is_one_word, tokens_of, typed_lines


class Edit(NamedTuple):
    span: Span
    text: str


# By cell, or None for the sheet itself.
Edits = dict[Cell | None, list[Edit]]


def cell_text(materials: Materials, cell: Cell) -> str:
    card = next(card for card in materials.cards(cell.list_name) if card.key == cell.card_key)
    return materials.cell(cell.list_name, card, Name(cell.column).key)


def edited(text: str, edits: Sequence[Edit]) -> str:
    # Lines are at the even places, and their endings between them.
    pieces = re.split(r"(\r\n|\r|\n)", text)
    for (line, start, end), new in sorted(edits, reverse=True):
        typed = pieces[2 * line - 2]
        pieces[2 * line - 2] = typed[:start] + new + typed[end:]
    return "".join(pieces)


def moved(span: Span, edits: Sequence[Edit]) -> tuple[int, int]:
    """The line and first character of a name, once the edits are made."""
    line, start, _ = span
    before = [each for each in edits if each.span.line == line and each.span.end <= start]
    own = [each.text for each in edits if each.span[:2] == span[:2]]
    padding = sum(text.startswith(" ") for text in own)
    return line, start + padding + sum(len(text) - (at.end - at.start) for at, text in before)


def edits_for(checked: Checked, text: str, meaning: Meaning, new_name: str) -> Edits:
    spans: dict[Cell | None, set[Span]] = {}
    for mention in checked.mentions:
        if mention.meaning == meaning:
            spans.setdefault(mention.cell, set()).add(mention.name.span)
    cells = {mistake.cell for mistake in checked.mistakes}
    if cells:
        cells |= {None, *_cells_to_be_run(checked.materials, text)}
    texts = {
        cell: cell_text(checked.materials, cell) if cell else text for cell in {*cells, *spans}
    }
    for cell in cells:
        unread = _unread_mentions(checked, cell, texts[cell], meaning, spans.get(cell, set()))
        spans.setdefault(cell, set()).update(list(unread))
    edits: Edits = {}
    for cell, found in spans.items():
        lines = typed_lines(texts[cell])
        edits[cell] = [_replacing(lines[span.line - 1], span, new_name) for span in sorted(found)]
    for sentence in checked.declarations.holdings.values():
        is_unnamed = isinstance(sentence, tree.Place) and sentence.name is None
        if is_unnamed and meaning[:2] == ("declared", getattr(sentence, "shape", "")):
            line, start, _ = sentence.span
            end = tokens_of(typed_lines(text)[line - 1][start:])[0].span.end + start
            edits.setdefault(None, []).append(Edit(Span(line, end, end), f" {name_text(new_name)}"))
    return edits


def _cells_to_be_run(materials: Materials, text: str) -> Iterator[Cell]:
    """Going by the words alone, since a mistake can keep the checker from reaching them."""
    lines = ({Name(token.text).key for token in tokens_of(line)} for line in typed_lines(text))
    named = set[str]().union(*(words for words in lines if words & {"do", "result"}))
    for list_name, cards in materials.lists.items():
        for card in cards:
            for title, typed in card.cells.items():
                if Name(title).key in named and _is_code(typed):
                    yield Cell(list_name, card.key, card.name, title)


def _is_code(text: str) -> bool:
    return not parse_cell(text).mistakes or not isinstance(parse_formula(text), Mistake | Name)


def _replacing(typed: str, span: Span, new_name: str) -> Edit:
    """Brackets may have been all that kept the old name apart from its neighbours."""
    new, before, after = name_text(new_name), typed[: span.start], typed[span.end :]
    if is_one_word(f"x{before[-1:]}") and before and is_one_word(new):
        new = f" {new}"
    if after and is_one_word(f"x{after[0]}") and is_one_word(new.strip()):
        new = f"{new} "
    if re.match(f"[{APOSTROPHES}](?![sS])", after) and new[-1] not in "sS]":
        return Edit(span._replace(end=span.end + 1), f"{new}{after[0]}s")
    return Edit(span, new)


def _unread_mentions(
    checked: Checked, cell: Cell | None, text: str, meaning: Meaning, known: set[Span]
) -> Iterator[Span]:
    """Where the name stands in what a mistake kept the checker from reading."""
    read = {each.name.span for each in checked.mentions if each.cell == cell}
    roles = ["block" if meaning.kind == "to" else "name"]
    declared = checked.declarations.named.get(meaning.key) if meaning.kind == "declared" else None
    roles += ["function"] if isinstance(declared, tree.Define) and declared.parameters else []
    parts = {_part_of(checked, span.line) for span in known}
    for number, typed in enumerate(typed_lines(text), 1):
        if meaning.kind == "given" and not (known and (cell or _part_of(checked, number) in parts)):
            continue
        for span, role in _uses(tokens_of(typed, number), meaning.key):
            if span not in read and role in roles:
                yield span


def _uses(tokens: Tokens, key: str, is_gap: bool = False) -> Iterator[tuple[Span, str]]:
    """Each place where the name is written, and whether as a "block", "function" or "name"."""
    terminals = fit(tokens, "whole_formula" if is_gap else "line").terminals
    for at, token in enumerate(tokens):
        for gap in token.parts:
            yield from () if isinstance(gap, str) else _uses(gap[1:-1], key, is_gap=True)
        if token.kind not in ("word", "T_NAME") or Name(token.text).key != key:
            continue
        # Past the mistake there is no telling, and `hand` is more often a name than a keyword.
        terminal = terminals[at] if at < len(terminals) else "T_NAME"
        following = tokens[at + 1].kind if at + 1 < len(tokens) else ""
        if at == 1 and tokens[0].word in ("do", "to") and following != "T_OWNS":
            yield token.span, "block"
        elif terminal in ("T_NAME", "T_FUNCTION"):
            yield token.span, "function" if following == "T_OPEN" else "name"


def _part_of(checked: Checked, number: int) -> int:
    """The line of the declaration that this line is in, or 0 for the flow."""
    above = [line for line in checked.sheet.lines if line.span.line <= number]
    return above[-1].span.line if above and isinstance(above[-1].sentence, tree.Declaration) else 0
