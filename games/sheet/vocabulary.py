"""The words that every sheet has, for the editor to colour, complete and explain."""

from typing import NamedTuple

from games.sheet.language.forms import FORMS
from games.sheet.language.grammar import keywords

__all__ = ["BUILT_IN_NAMES", "FORMS", "FUNCTIONS", "KEYWORDS", "Function"]


class Function(NamedTuple):
    signature: str
    help: str


# In lower case. Each is a name wherever it does not fit as a keyword.
KEYWORDS: frozenset[str] = keywords()

BUILT_IN_NAMES: dict[str, str] = {
    "player": "The current player.",
    "players": "The players who are still in, in seat order.",
    "others": "The players who are still in, without the current one.",
    "everyone": "All the players, in or out.",
    "teams": "The teams, as declared.",
    "round": "The number of the round, from 1.",
    "turn": "How many turns have begun in the game.",
    "it": "The item that “where” or a function is looking at.",
    "this": "In a cell, the card or space that the cell belongs to.",
    "that": "In a cell, what “do” or “result” passed to it.",
    "yes": "The same as 1.",
    "no": "The same as 0.",
    "none": "A blank, which acts as 0 or an empty list.",
    "nobody": "The same as none.",
    "Standard": "The 52 playing cards, with Name, Rank (2 to 14) and Suit.",
    "Seat": "A player's seat, from 1.",
    "Name": "The name of a card, space or face.",
    "Number": "The position of a space or face, from 1.",
    "Column": "A space's column, from 1 at the left.",
    "Row": "A space's row, from 1 at the bottom.",
    "d6": "A die with the numbers 1 to 6. So are d4, d20 and the like.",
}

FUNCTIONS: dict[str, Function] = {
    signature.partition("(")[0]: Function(signature, help)
    for signature, help in {
        "count(items)": "How many items there are.",
        "any(items)": "Yes if there is at least one item.",
        "first(items)": "The first item.",
        "top(items)": "The last item, which is the top card of a place.",
        "item(items, number)": "The item at that position, from 1.",
        "list(one, another, …)": "Items and lists joined into one list.",
        "sum(items, formula)": "The total of the items, or of the formula for each.",
        "highest(items, formula)": "The highest of the items, or of the formula for each.",
        "lowest(items, formula)": "The lowest of the items, or of the formula for each.",
        "best(items, formula)": "The first item for which the formula is highest.",
        "worst(items, formula)": "The first item for which the formula is lowest.",
        "groups(items, formula)": "Lists of the items for which the formula is equal.",
        "runs(items, formula)": "The longest lists in which the formula rises by 1.",
        "if(condition, one, other)": "One value if the condition holds, or else the other.",
        "min(one, another, …)": "The smallest of the numbers.",
        "max(one, another, …)": "The largest of the numbers.",
        "abs(number)": "The number without its minus sign.",
        "round(number)": "The nearest whole number.",
        "roundup(number)": "The next whole number away from zero.",
        "rounddown(number)": "The next whole number towards zero.",
        "result(card's Column, that)": "That cell, worked out as a formula.",
        "left(player)": "The nearest player to the left who is still in.",
        "right(player)": "The nearest player to the right who is still in.",
        "owner(card)": "The player whose place last held the card.",
        "at(grid, column, row)": "That space, or none outside the grid.",
        "neighbours(space)": "The spaces that share an edge with it.",
        "line(space, formula)": "The length of the longest line through it with the same value.",
    }.items()
}
