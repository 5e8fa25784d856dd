"""A diff as plain data, for scripts."""

from collections.abc import Iterator
from typing import Any

from designlab.designs.content import Card
from designlab.designs.diff.cards import CardChange, CardListDiff
from designlab.designs.diff.content import Diff
from designlab.designs.diff.rules import SectionChange, heading_as_read

Data = dict[str, Any]


def diff_as_data(diff: Diff) -> Data:
    lists = diff.cards
    return {
        "rules": [
            {"section": section.title, "key": section.key, "change": kind, "before": a, "after": b}
            for section in diff.rules
            for kind, a, b in _rule_changes(section)
        ],
        "cards": {
            "added": [_card(cards, card) for cards in lists for card in cards.added],
            "removed": [_card(cards, card) for cards in lists for card in cards.removed],
            "changed": [_changed_card(cards, one) for cards in lists for one in cards.changed],
            "lists": [_card_list(cards) for cards in lists],
        },
        "parameters": [
            {
                "name": change.name,
                "before": change.before and change.before.value,
                "after": change.after and change.after.value,
            }
            for change in diff.parameters
        ],
        "not_entered": [{"version": gap.version, "parts": list(gap.parts)} for gap in diff.gaps],
        "art": list(diff.art),
        "referee": diff.referee and {"before": diff.referee.before, "after": diff.referee.after},
        "sheet": [
            {"item": c.title, "change": c.state, "before": c.before, "after": c.after}
            for c in diff.sheet
        ],
    }


def _rule_changes(section: SectionChange) -> Iterator[tuple[str, str, str]]:
    old, new = section.before, section.after
    if not old or not new or section.state == "reformatted":
        yield section.state, old.text if old else "", new.text if new else ""
    if old and new:
        if section.renamed:
            yield "renamed", heading_as_read(old), heading_as_read(new)
        if section.moved:
            yield "moved", old.heading, new.heading
        yield from ((edit.state, edit.before, edit.after) for edit in section.edits)


def _card(cards: CardListDiff, card: Card) -> Data:
    return {"list": cards.name, "name": card.name, "quantity": card.quantity, "cells": card.cells}


def _changed_card(cards: CardListDiff, change: CardChange) -> Data:
    old, new = change.before, change.after
    before = {cell.column: cell.before for cell in change.cells}
    after = {cell.column: cell.after for cell in change.cells}
    return {
        "list": cards.name,
        "name": new.name,
        "before": {"name": old.name, "quantity": old.quantity, "cells": before},
        "after": {"name": new.name, "quantity": new.quantity, "cells": after},
    }


def _card_list(cards: CardListDiff) -> Data:
    return {
        "name": cards.name,
        "change": cards.state,
        "added_columns": list(cards.added_columns),
        "removed_columns": list(cards.removed_columns),
        "renamed_columns": dict(cards.renamed_columns),
        "reordered": cards.reordered,
    }
