"""What a sheet left to people."""

from collections.abc import Iterator

from games.sheet.first_format import steps
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.lines import Lines
from games.sheet.first_format.moving import Moving
from games.sheet.first_format.parts import Item, Sheet
from games.sheet.first_format.reach import changes
from games.sheet.first_format.refs import BLANK, refs_in


def why_people_are_needed(moving: Moving) -> Iterator[str]:
    sheet = moving.sheet
    if not any(e.when for e in sheet.endings) and steps.Finish not in map(type, sheet.steps):
        yield "Only a person can say when the game is over."
    if not moving.has_turns:
        yield "Its players do not take turns."
    elif ends_rounds_by_hand(moving):
        yield "Only a person can say when a round is over."
    for item in (*sheet.counters, *sheet.dice, *sheet.tables, *sheet.decks):
        if not _is_used(item, sheet):
            yield f"No step uses “{item.name}”."
    for button in sheet.buttons:
        asks = [step for step in button.steps if isinstance(step, steps.Ask)]
        if asks and button.answers == "judged":
            yield f"The answers to “{button.name}” are for people to judge."
        for step in asks:
            if isinstance(step, steps.AskNumber) and BLANK in (step.least, step.most):
                yield f"“{step.name}” has no lowest or no highest number."


def ends_rounds_by_hand(moving: Moving) -> bool:
    """Where rounds change nothing, ending one would only hand seat 1 an extra turn."""
    is_by_hand = moving.sheet.play.turns != "rounds" and steps.NextRound not in moving.moves
    has_phases = moving.phases_divide_rounds and (
        steps.NextPhase in moving.moves or (moving.sheet.phases and moving.has_turns)
    )
    return is_by_hand and not has_phases and (moving.rounds_matter or not moving.has_turns)


def tools(draft: Draft) -> Iterator[tuple[str, Lines]]:
    """A label and a block for each die and deck that no step uses."""
    sheet = draft.sheet
    for die in (*sheet.dice, *sheet.tables):
        if not _is_used(die, sheet):
            name = draft.names.give("result")
            yield f"Roll {die.name}", [f"roll a {draft.name(die.key)} as {name}"]
    for deck in sheet.decks:
        if not _is_used(deck, sheet):
            has_hands = deck.hands != "none"
            pile = draft.name(f"{deck.key}.pile")
            to = draft.name(f"{deck.key}.{'hand' if has_hands else 'discards'}")
            verb = "Draw from" if has_hands else "Turn over a card of"
            yield f"{verb} {deck.name}", [f"draw 1 from {pile} to {to}"]


def _is_used(item: Item, sheet: Sheet) -> bool:
    if item in sheet.counters:
        return item.key in changes(sheet.steps)
    keyed = (ref for ref in refs_in(sheet.steps) if ref.kind in ("die", "place", "total"))
    return any(ref.of.partition(".")[0] == item.key for ref in keyed)
