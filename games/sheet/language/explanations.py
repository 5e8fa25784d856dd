"""Says why some tokens are not a sentence or a formula."""

from games.sheet.language.grammar import Start, fit
from games.sheet.language.mistakes import Mistake
from games.sheet.language.tokens import Tokens


def explained(tokens: Tokens, start: Start, typed: str, wants_fix: bool = True) -> Mistake:
    index = len(fit(tokens, start).terminals)
    if index == len(tokens):
        return Mistake("This line stops too early.", tokens[-1].span)
    return Mistake(f"“{tokens[index].text}” does not fit here.", tokens[index].span)
