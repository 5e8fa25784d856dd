"""Setting up a draft's sheet, one part at a time, so that edits to different parts all stand."""

import hashlib
import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from designlab import limits
from designlab.designs.content import Card, CardList, Content, new_key
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import design_of
from designlab.designs.versions.drafts import edit_draft
from designlab.errors import Refusal
from games.sheet.data.choices import Materials
from games.sheet.data.grammar import NOUNS
from games.sheet.data.parts import ORDINARY_DICE, PARTS, Deck, Ending, Item, Play, Sheet
from games.sheet.data.problems import Problem, problems_of
from games.sheet.data.refs import Ref, key_from, number_in
from games.sheet.data.walking import uses
from games.sheet.data.wording import title_of
from games.sheet.starters import STARTERS

PLAY = "play"
NAME_CHARACTERS = 60
TEXT_CHARACTERS = 500
_POINTS = ("points", "score", "value", "vp")
# So that the deck starter can be tried before any cards are written.
_PLACEHOLDER_CARDS = {"One": (8, 1), "Two": (8, 2), "Three": (8, 3), "Five": (4, 5)}


class ChangedElsewhere(Refusal):
    pass


def materials_of(content: Content) -> Materials:
    design = design_of(content)
    return Materials({name: text.strip() for name, text in design.params.items()}, design.lists)


def sheet_problems(content: Content) -> list[Problem]:
    return problems_of(content.sheet, materials_of(content)) if content.sheet else []


def piece_of(sheet: Sheet | None, part: str, key: str) -> Item | Play | None:
    if sheet is None or part == PLAY:
        return sheet.play if sheet else None
    return next((item for item in getattr(sheet, part) if item.key == key), None)


def fingerprint(piece: Sheet | Item | Play | None) -> str:
    return hashlib.sha256(msgspec.json.encode(piece)).hexdigest()[:20]


def start_sheet(draft: Version, starter: str) -> None:
    if starter not in STARTERS:
        raise Refusal("Choose one of the starter sheets.")

    def change(content: Content) -> Content:
        if content.sheet:
            raise Refusal("This draft has a sheet already. Remove it to start again.")
        lists = content.card_lists
        cards = next((each for each in lists if each.cards), None) or _example_cards()
        sheet = STARTERS[starter].make(cards.name, _points_column(cards))
        if sheet.decks and cards not in lists:
            lists = (*(each for each in lists if each.name != cards.name), cards)
        return replace(content, sheet=sheet, card_lists=lists)

    edit_draft(draft, change)


def remove_sheet(draft: Version, seen: str) -> None:
    def change(content: Content) -> Content:
        if content.sheet and fingerprint(content.sheet) != seen:
            raise ChangedElsewhere("The sheet has just been changed elsewhere. Look at it first.")
        return replace(content, sheet=None)

    edit_draft(draft, change)


def add_item(draft: Version, part: str, name: str) -> Item:
    def change(sheet: Sheet, content: Content) -> Sheet:
        items = getattr(sheet, part)
        return replace(sheet, **{part: (*items, _new_item(sheet, content, part, name.strip()))})

    added: Item = getattr(_edit(draft, change), part)[-1]
    return added


def save_piece(draft: Version, part: str, piece: Item | Play, seen: str) -> None:
    """`seen` is the fingerprint of the piece that the designer was looking at."""

    def change(sheet: Sheet, content: Content) -> Sheet:
        stored = piece_of(content.sheet, part, getattr(piece, "key", ""))
        if stored != piece and fingerprint(stored) != seen:
            what = "changed" if stored else "removed"
            raise ChangedElsewhere(f"This was {what} elsewhere while you were editing it.")
        if isinstance(piece, Play):
            return replace(sheet, play=piece)
        items = [piece if item is stored else item for item in getattr(sheet, part)]
        return replace(sheet, **{part: tuple(items if stored else [*items, piece])})

    _edit(draft, change)


def remove_item(draft: Version, part: str, key: str, seen: str) -> None:
    def change(sheet: Sheet, content: Content) -> Sheet:
        stored = piece_of(sheet, part, key)
        if stored and fingerprint(stored) != seen:
            raise ChangedElsewhere("This was changed elsewhere while you were editing it.")
        if users := [title_of(i) for i in sheet.items() if i is not stored and uses(i, key)]:
            raise Refusal(f"It is used by {', '.join(users)}. Change that first.")
        return replace(sheet, **{part: tuple(i for i in getattr(sheet, part) if i is not stored)})

    _edit(draft, change)


def move_item_up(draft: Version, part: str, key: str) -> None:
    def change(sheet: Sheet, content: Content) -> Sheet:
        items = list(getattr(sheet, part))
        if index := next((n for n, item in enumerate(items) if item.key == key), 0):
            items.insert(index - 1, items.pop(index))
        return replace(sheet, **{part: tuple(items)})

    _edit(draft, change)


def check_sheet(sheet: Sheet) -> None:
    """What cannot even be stored. A sheet that only cannot be played yet has `sheet_problems`."""
    keys = [item.key for item in sheet.items()]
    for item in sheet.items():
        is_taken = keys.count(item.key) > 1 or item.key in ORDINARY_DICE
        if is_taken or not re.fullmatch(r"\w{1,50}", item.key):
            raise Refusal(f"The key of {title_of(item)} must be one word that nothing else uses.")
        if not item.name.strip() or len(item.name) > NAME_CHARACTERS:
            noun = NOUNS[type(item)]
            raise Refusal(f"Give the {noun} a name of 1 to {NAME_CHARACTERS} characters.")
    for refusal in _over_limits(msgspec.to_builtins(sheet), ""):
        raise Refusal(refusal)


def _over_limits(value: Any, field: str) -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _over_limits(inner, name)
    elif isinstance(value, list | tuple):
        most = {"steps": limits.SHEET_STEPS, "when": limits.SHEET_CONDITIONS}.get(field)
        most = most or (limits.SHEET_ITEMS if field in PARTS else limits.SHEET_WORDS)
        if len(value) > most:
            what = {"when": "conditions", "exits": "knock-outs"}.get(field, field)
            yield f"That is over the limit of {most} {what}."
        for inner in value:
            yield from _over_limits(inner, field)
    elif isinstance(value, str) and (len(value) > TEXT_CHARACTERS or "\0" in value):
        yield f"Words on a sheet are plain text of at most {TEXT_CHARACTERS} characters."


def _edit(draft: Version, change: Callable[[Sheet, Content], Sheet]) -> Sheet:
    def checked(content: Content) -> Content:
        sheet = change(content.sheet or Sheet(), content)
        check_sheet(sheet)
        return replace(content, sheet=sheet)

    return edit_draft(draft, checked).sheet or Sheet()


def _new_item(sheet: Sheet, content: Content, part: str, name: str) -> Item:
    if any(item.name.casefold() == name.casefold() for item in getattr(sheet, part)):
        raise Refusal(f"Another {NOUNS[PARTS[part]]} is called {name} already.")
    taken, word = {item.key for item in sheet.items()} | set(ORDINARY_DICE), key_from(name)
    keys = (word if number == 1 else f"{word}_{number}" for number in count(1))
    item = PARTS[part](next(key for key in keys if key not in taken), name)
    if isinstance(item, Deck) and content.card_lists:
        lists = sorted(content.card_lists, key=lambda each: key_from(each.name) != word)
        return replace(item, cards=Ref("list", lists[0].name))
    if isinstance(item, Ending):
        ranked = [Ref("counter", c.key) for c in sheet.counters if c.kept != "shared"]
        return replace(item, ranked_by=ranked[0]) if ranked else replace(item, winners="last_in")
    return item


def _points_column(cards: CardList) -> str:
    for column in cards.columns:
        cells = filter(None, (card.cells.get(column, "").strip() for card in cards.cards))
        if key_from(column) in _POINTS and all(number_in(cell) is not None for cell in cells):
            return column
    return ""


def _example_cards() -> CardList:
    cards = (
        Card(new_key(), name, quantity, {"Points": str(points)})
        for name, (quantity, points) in _PLACEHOLDER_CARDS.items()
    )
    return CardList(new_key(), "Example cards", ("Points",), tuple(cards))
