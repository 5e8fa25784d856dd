"""Checking a question about cards, since a slip gives 0%, which looks like an answer."""

from designlab.designs.cards.fields import field, folded, headers
from designlab.designs.cards.finding import COMPARISON, CONDITION, NUMBER, ORDERINGS, matching
from designlab.designs.content import CardList
from designlab.errors import Refusal
from designlab.stats.wording import counted, listed


def remarks_on(card_list: CardList, query: str) -> list[str]:
    """What the odds leave out without showing it. Refuses a condition that cannot be meant."""
    conditions = [part.strip() for part in CONDITION.findall(query) if part.strip()]
    return list(dict.fromkeys(said for one in conditions for said in _remarks(card_list, one)))


def _remarks(card_list: CardList, condition: str) -> list[str]:
    is_met = bool(matching(card_list, condition))
    remarks = [] if is_met else [f"No card matches “{condition}”."]
    is_phrase = condition.count('"') == 2 and condition[0] == condition[-1] == '"'
    if is_phrase or not (parts := COMPARISON.fullmatch(condition)):
        return remarks
    name, sign, wanted = _bare(parts[1]), parts[2], _bare(parts[3])
    column = next((one for one in headers(card_list) if folded(one) == folded(name)), None)
    if not column:
        # Words from a card, such as "Reaction: draw", only look like a condition.
        if is_met:
            return [f"“{name}” is no column, so “{condition}” is looked for as words."]
        raise Refusal(f"There is no column “{name}”. The columns are {listed(headers(card_list))}.")
    if sign in ORDERINGS and not NUMBER.fullmatch(wanted):
        raise Refusal(f"“{condition}” needs a number after {sign}.")
    if sign == "=" and wanted.startswith(tuple("<>=")) and not is_met:
        raise Refusal(f"“{condition}” is not understood. Compare with =, !=, <, <=, > or >=.")
    return remarks + (_passed_over(card_list, column, sign) if wanted else [])


def _passed_over(card_list: CardList, column: str, sign: str) -> list[str]:
    cells = [(folded(field(card, column)), card.quantity) for card in card_list.cards]
    blank = sum(copies for text, copies in cells if not text)
    words = sum(copies for text, copies in cells if text and not NUMBER.fullmatch(text))
    remarks = []
    if blank:
        fate = "count as different" if sign == "!=" else "never match"
        remarks.append(f"{column} is blank on {counted(blank, 'card')}, and blank cells {fate}.")
    if words and sign in ORDERINGS:
        remarks.append(f"{column} is not a number on {counted(words, 'card')}, which cannot match.")
    return remarks


def _bare(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else text
