"""Importing and editing in a line each, for tests."""

from designlab.designs.cards.editing import CellEdit, edit_cells, move_cards
from designlab.designs.cards.fields import field, headers, stamp
from designlab.designs.cards.importing.plans import Decisions, apply_import, plan_import
from designlab.formats.spreadsheets import read_workbook


def plan(draft, file, name="deck.csv", **decisions):
    data = file.encode() if isinstance(file, str) else file
    return plan_import(draft, read_workbook(data), name, Decisions(**decisions))


def bring_in(draft, file, name="deck.csv", **decisions):
    planned = plan(draft, file, name, **decisions)
    apply_import(draft, planned)
    return planned


def first_list(version):
    version.refresh_from_db()
    return version.content.card_lists[0]


def keys(version):
    return {card.name: card.key for card in first_list(version).cards}


def rows(version):
    card_list = first_list(version)
    return [",".join(field(card, h) for h in headers(card_list)) for card in card_list.cards]


def type_in(draft, name, column, text):
    card = next(card for card in first_list(draft).cards if card.name == name)
    edit = CellEdit(card.key, column, field(card, column), text)
    edit_cells(draft, first_list(draft).key, [edit])


def all_rows(version):
    """By list name."""
    version.refresh_from_db()
    return {
        one.name: [",".join(field(card, h) for h in headers(one)) for card in one.cards]
        for one in version.content.card_lists
    }


def move(draft, name, to):
    source = first_list(draft)
    move_cards(draft, source.key, {keys(draft)[name]}, to.key, stamp(source))
