"""A diff in a few plain words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from designlab.designs.diff.cards import CardChange, CardListDiff
from designlab.designs.diff.content import Diff, Gap, ParameterChange
from designlab.designs.diff.rules import SectionChange, heading_as_read
from designlab.designs.diff.sheet import SheetChange

_MOST_NAMED = 4
_LONGEST_QUOTE = 30
_LONGEST_LINES = 200


def summarise(diff: Diff) -> str:
    """One line, such as "2 sections changed, 1 added; 1 parameter changed"."""
    states = [section.state for section in diff.rules]
    only = [section for section in diff.rules if section.state in ("same", "reformatted")]
    lines = [line.state for change in diff.sheet for line in change.lines]
    counts = [
        *((states.count(state), "section", state) for state in ("changed", "added", "removed")),
        (sum(section.renamed for section in only), "section", "renamed"),
        (sum(section.moved for section in only), "section", "moved"),
        (states.count("reformatted"), "section", "reformatted"),
        (sum(len(cards.changed) for cards in diff.cards), "card", "changed"),
        (sum(len(cards.added) for cards in diff.cards), "card", "added"),
        (sum(len(cards.removed) for cards in diff.cards), "card", "removed"),
        (sum(not (c.changed or c.added or c.removed) for c in diff.cards), "card list", "changed"),
        (len(diff.parameters), "parameter", "changed"),
        *((lines.count(state), "sheet line", state) for state in ("changed", "added", "removed")),
        (len(diff.art), "picture", "changed"),
    ]
    parts = []
    for noun, alike in groupby((count for count in counts if count[0]), key=lambda count: count[1]):
        (number, _, what), *others = alike
        rest = (f"{number:,} {what}" for number, _, what in others)
        parts.append(", ".join([f"{_count(number, noun)} {what}", *rest]))
    if diff.referee:
        parts.append("another referee" if parts else "Another referee")
    for gap in diff.gaps:
        parts.append(f"{'the' if parts else 'The'} {_never_entered(gap)}")
    return "; ".join(parts) or "No changes"


def _never_entered(gap: Gap) -> str:
    if gap.is_whole:
        return f"content of {gap.version} was never entered"
    verb = "was" if gap.parts == ("referee",) else "were"
    return f"{_listed(list(gap.parts))} of {gap.version} {verb} never entered"


def draft_change_note(diff: Diff) -> str:
    """A sentence a line, saying what changed, for the designer to add why."""
    lines = [*_parameter_lines(diff.parameters), *_rules_lines(diff.rules)]
    for cards in diff.cards:
        lines += _card_lines(cards)
    lines += _sheet_lines(diff.sheet)
    lines += _named("Changed the art:", diff.art)
    if diff.referee:
        lines.append("Changed the referee.")
    for gap in diff.gaps:
        lines += _named("Entered the", gap.parts if gap.is_before else ())
    return "\n".join(lines)


def _parameter_lines(changes: tuple[ParameterChange, ...]) -> Iterator[str]:
    added, removed, other = [], [], []
    for change in changes:
        if change.before and change.after and change.before.value != change.after.value:
            yield f"{change.title}: {_arrow(change.before.value, change.after.value)}."
        elif change.before and change.after:
            other.append(change.title)
        elif change.after:
            added.append(f"{change.title} ({_brief(change.after.value)})")
        else:
            removed.append(change.title)
    yield from _named("New parameters:", added)
    yield from _named("Removed parameters:", removed)
    yield from _named("Changed the label or choices of", other)


def _sheet_lines(changes: tuple[SheetChange, ...]) -> Iterator[str]:
    lines = [line for change in changes for line in change.lines]
    if len(lines) > _MOST_NAMED or any(len(x.before + x.after) > _LONGEST_LINES for x in lines):
        for state in ("changed", "added", "removed"):
            titles = (change.title for change in changes if change.state == state)
            yield from _named(f"On the sheet, {state}", titles)
        return
    for line in lines:
        old, new = line.before.strip(), line.after.strip()
        if old == new:
            yield f"On the sheet, changed the indenting of “{new}”."
        elif old and new:
            yield f"On the sheet, “{old}” → “{new}”."
        else:
            yield f"On the sheet, {line.state} “{old or new}”."


def _rules_lines(sections: tuple[SectionChange, ...]) -> Iterator[str]:
    changed = [section for section in sections if section.state == "changed"]
    quotes = {s.key: quote for s in changed[:_MOST_NAMED] if (quote := _quoted_edit(s))}
    yield from (f"{s.title}: {quotes[s.key]}." for s in changed if s.key in quotes)
    changed = [section for section in changed if section.key not in quotes]
    yield from _named("Changed the rules under", (s.title for s in changed))
    yield from _named("Added rules:", (s.title for s in sections if s.state == "added"))
    yield from _named("Removed rules:", (s.title for s in sections if s.state == "removed"))
    renamed = (
        " to ".join(f"“{heading_as_read(side) or side.title}”" for side in (s.before, s.after))
        for s in sections
        if s.before and s.after and s.renamed
    )
    yield from _named("Renamed", renamed)
    yield from _named("Moved", (s.title for s in sections if s.moved))
    yield from _named("Reformatted", (s.title for s in sections if s.state == "reformatted"))


def _quoted_edit(section: SectionChange) -> str:
    """A section's only edit with the words around it, if it is small enough to quote."""
    if len(section.edits) != 1 or len(section.edits[0].cells) != 1:
        return ""
    groups = groupby(section.edits[0].cells[0], key=lambda run: run.change)
    pieces = [(change, "".join(run.text for run in runs)) for change, runs in groups]
    lead = pieces.pop(0)[1] if pieces and pieces[0][0] == "same" else ""
    tail = pieces.pop()[1] if pieces and pieces[-1][0] == "same" else ""
    if [change for change, _ in pieces] != ["removed", "added"]:
        return ""
    if max(len(text) for _, text in pieces) > _LONGEST_QUOTE:
        return ""
    lead = " ".join(lead.split(" ")[-2:])[-_LONGEST_QUOTE:]
    tail = " ".join(tail.split(" ")[:2])[:_LONGEST_QUOTE].split(". ")[0].rstrip(".,;:")
    return " → ".join(f"“{lead}{text}{tail}”" for _, text in pieces)


def _card_lines(cards: CardListDiff) -> Iterator[str]:
    if cards.state != "changed":
        size = _count(len(cards.added or cards.removed), "card")
        yield f"{cards.state.capitalize()} the card list {cards.name} ({size})."
        return
    if cards.renamed:
        yield f"Renamed the card list {cards.before.name} to {cards.name}."
    if cards.reordered:
        yield f"Changed the order of the spaces in {cards.name}."
    yield from _named("Added cards:", (card.name for card in cards.added))
    yield from _named("Removed cards:", (card.name for card in cards.removed))
    if len(cards.changed) <= _MOST_NAMED:
        yield from (_card_line(change) for change in cards.changed)
    else:
        yield from _named("Changed cards:", (change.after.name for change in cards.changed))
    yield from _named("Added columns:", cards.added_columns)
    yield from _named("Removed columns:", cards.removed_columns)
    yield from _named("Renamed columns:", (f"{a} to {b}" for a, b in cards.renamed_columns))


def _card_line(change: CardChange) -> str:
    parts = [f"was {change.before.name}"] if change.renamed else []
    if change.recounted:
        parts.append(f"copies {change.before.quantity} → {change.after.quantity}")
    for cell in change.cells:
        short = max(len(cell.before), len(cell.after)) <= _LONGEST_QUOTE
        parts.append(f"{cell.column} {_arrow(cell.before, cell.after) if short else 'changed'}")
    return f"{change.after.name}: {_listed(parts)}."


def _named(lead: str, names: Iterable[str]) -> Iterator[str]:
    if listed := _listed(list(names)):
        yield f"{lead} {listed}."


def _listed(names: list[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _arrow(before: str, after: str) -> str:
    return f"{_brief(before)} → {_brief(after)}"


def _brief(value: str) -> str:
    value = " ".join(value.split()) or "blank"
    return value if len(value) <= _LONGEST_QUOTE else value[: _LONGEST_QUOTE - 1] + "…"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
