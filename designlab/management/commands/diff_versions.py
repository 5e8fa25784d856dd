from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.base import CommandParser

from designlab.designs.diff import Diff, Run, summarise
from designlab.designs.diff.data import diff_as_data
from designlab.designs.lookup import named_game, named_version
from designlab.designs.versions.never_entered import diff_versions
from designlab.management.base import DataCommand, Report, add_json_option

MARKS = {"same": "{}", "added": "{{+{}+}}", "removed": "[-{}-]"}


class Command(DataCommand):
    help = "Show what changed between two versions of a game."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="the game's title, or the name in its address")
        parser.add_argument("a", help="the earlier version's label")
        parser.add_argument("b", help="the later version's label, or draft")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        game = named_game(options["game"])
        a, b = (named_version(game, options[side]) for side in "ab")
        diff = diff_versions(a, b)
        lines = [f"{a} to {b}: {summarise(diff)}.", *_rules(diff), *_cards(diff), *_values(diff)]
        return Report("\n".join(lines), diff_as_data(diff))


def _rules(diff: Diff) -> Iterator[str]:
    for section in diff.rules:
        moved = ", moved" if section.moved else ""
        state = "same text" if section.state == "same" else section.state
        title = _marked(section.title_runs) if section.renamed else section.title
        yield f"\nRules: {title} ({state}{moved})"
        yield from ("  " + " | ".join(map(_marked, edit.cells)) for edit in section.edits)


def _cards(diff: Diff) -> Iterator[str]:
    for cards in diff.cards:
        was = f", was {cards.before.name}" if cards.renamed else ""
        yield f"\nCards: {cards.name} ({cards.state}{was})"
        if cards.reordered:
            yield "  its spaces are in another order"
        yield from (f"  + column {column}" for column in cards.added_columns)
        yield from (f"  - column {column}" for column in cards.removed_columns)
        yield from (f"  column {old} -> {new}" for old, new in cards.renamed_columns)
        yield from (f"  + {card.quantity} x {card.name}" for card in cards.added)
        yield from (f"  - {card.quantity} x {card.name}" for card in cards.removed)
        for change in cards.changed:
            old, new = change.before, change.after
            yield f"  {old.name} -> {new.name}" if change.renamed else f"  {new.name}"
            if change.recounted:
                yield f"    copies: {old.quantity} -> {new.quantity}"
            yield from (f"    {cell.column}: {_marked(cell.runs)}" for cell in change.cells)


def _values(diff: Diff) -> Iterator[str]:
    if diff.parameters:
        yield "\nParameters"
    for change in diff.parameters:
        old, new = (side.value if side else "(none)" for side in (change.before, change.after))
        yield f"  {change.name}: " + (f"{old} -> {new}" if old != new else "new label or choices")
    for part in diff.sheet:
        yield f"\nSheet: {part.title} ({part.state})"
        for line in (*part.within, *part.lines):
            yield f"  {line.number if line.after else '':>4}  {_marked(line.runs)}"
    if diff.referee:
        yield f"\nReferee: {diff.referee.before or 'sheet'} -> {diff.referee.after or 'sheet'}"


def _marked(runs: Iterable[Run]) -> str:
    text = "".join(MARKS[run.change].format(run.text) for run in runs)
    return text.replace("+}{+", "").replace("-][-", "")
