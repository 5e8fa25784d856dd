"""What the browser needs in order to colour sentences and complete their names."""

from typing import Any

from designlab.designs.content import Content
from designlab.web.sheets.phrases import PHRASES, parts_of
from games.sheet.vocabulary import BUILT_IN_NAMES, FUNCTIONS

_PHRASES = {
    key: {"parts": parts_of(phrase.pattern), "role": phrase.role, "holds": phrase.holds}
    for key, phrase in PHRASES.items()
}
_FUNCTIONS = [
    {"name": name, "about": f"{function.signature}: {function.help}"}
    for name, function in FUNCTIONS.items()
]


def names_for(content: Content) -> dict[str, Any]:
    """For a box that holds a card's cell, which sees the names that the sheet declares."""
    return {**vocabulary_for(content), "sheet": content.sheet}


def vocabulary_for(content: Content) -> dict[str, Any]:
    return {"phrases": _PHRASES, "functions": _FUNCTIONS, "names": undeclared_names(content)}


def undeclared_names(content: Content) -> dict[str, list[str]]:
    """By kind, those that no line of the sheet gives."""
    columns = [column for cards in content.card_lists for column in cards.columns]
    built_in_columns = ["Name", "Rank", "Suit", "Value", "Number", "Column", "Row", "Seat"]
    return {
        "parameter": [parameter.name for parameter in content.parameters],
        "list": [*(cards.name for cards in content.card_lists), "Standard"],
        "column": list(dict.fromkeys([*columns, *built_in_columns])),
        "die": ["d6", "d4", "d8", "d10", "d12", "d20"],
        "people": ["others", "players", "everyone"],
        "answer": ["nobody", "yes", "no", "none"],
        "built-in": [name for name in BUILT_IN_NAMES if name.islower()],
    }
