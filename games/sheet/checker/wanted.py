"""Refusing a formula that is sure to be of the wrong kind for its gap."""

from games.sheet.checker import kinds
from games.sheet.checker.doubts import doubt_text_cells
from games.sheet.checker.kinds import items_of, whats
from games.sheet.checker.scope import Scope
from games.sheet.checker.terms import Term, holdings_of
from games.sheet.language.formulas import Formula, Name, Possession


def expect_number(scope: Scope, formula: Formula, term: Term) -> Term:
    found, hint = whats(term.kind), ""
    if "list" in found:
        hint = "Use count( ) for how many there are, or sum( ) for their total."
    elif found & kinds.ITEMS:
        hint = "Say which of its numbers, as in “card's Value”."
    elif term.op == "part":
        hint = "If the cell holds a formula, put this inside result( )."
    scope.expect(formula, term.kind, "A number is", "number", hint=hint)
    doubt_text_cells(scope, formula, term)
    return term


def expect_condition(scope: Scope, formula: Formula, term: Term) -> Term:
    hint = 'Compare it, as in Suit = "Hearts", or add “is not empty”.'
    if term.op == "part":
        hint += " If the cell holds a formula, put this inside result( )."
    scope.expect(formula, term.kind, "Yes or no is", "number", "list", *kinds.ITEMS, hint=hint)
    doubt_text_cells(scope, formula, term)
    return term


def expect_one(scope: Scope, formula: Formula, term: Term, what: str, *others: str) -> Term:
    hint = "Use first( ) to take one from it." if "list" in whats(term.kind) else ""
    scope.expect(formula, term.kind, f"One {what} is", what, *others, hint=hint)
    return term


def expect_players(scope: Scope, formula: Formula, term: Term) -> Term:
    scope.expect(formula, items_of(term.kind), "Players or teams are", "player", "team")
    return term


def expect_cards(scope: Scope, formula: Formula, term: Term) -> Term:
    items = items_of(term.kind)
    hint = "Put the list in a place first: pile deck from …" if "row" in whats(items) else ""
    scope.expect(formula, items, "Cards from a place are", "card", hint=hint)
    return term


def expect_holding(scope: Scope, formula: Formula, term: Term, is_place: bool) -> Term:
    """A declared place, or a declared value."""
    holdings = holdings_of(term)
    is_named = isinstance(formula, Name | Possession)
    if is_named and (not term.kind or (holdings and all(h.is_place == is_place for h in holdings))):
        return term
    if is_place:
        return scope.refuse(formula, "A place is needed here, such as “deck” or “rival's hand”.")
    if holdings:
        return scope.refuse(formula, "This is a place for cards. Use “move” or “draw”.")
    if term.op == "given":
        return scope.refuse(formula, "This name is not declared. Change it with “let … be …”.")
    return scope.refuse(formula, "Only a declared counter, flag, note or pawn can be changed.")
