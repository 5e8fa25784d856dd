"""A sheet's questions as fields: what each says, and how its answers are drawn."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal

from msgspec.structs import replace

from games.engine import Choice, Number, Pick, View, decimal_text, who
from games.engine.contract.cards import face_on_screen
from games.sheet.language import tree
from games.sheet.language.formulas import Binary, Call, Formula, Name, Possession, Span
from games.sheet.looks.outline import Outline, key_of, label
from games.sheet.looks.reader import Reader
from games.sheet.looks.stored import PLACES, slot_name

LARGEST = 1_000_000_000
# Naming a card from a longer list needs only its names.
MOST_ROWS_IN_FULL = 4
MOST_WORDS = 16
_PURPOSES = {
    **dict.fromkeys(("played", "play", "in play", "trick", "field", "table", "tableau"), "to play"),
    **dict.fromkeys(("discard", "discards", "discard pile", "discarded"), "to discard"),
    **dict.fromkeys(("trash", "scrap"), "to remove"),
    "aside": "to set aside",
    "hand": "to take",
}


class Questions:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        # Equal questions may stand in several places, and lead to different things.
        self._purposes = dict(_purposes(outline))
        self._axes = dict(_axes(outline))
        self._places = {slot_name(holding.key): holding for holding in outline.holdings}

    def asks(self, question: tree.Question, least: int = 1, most: int = 1) -> str:
        """Such as "Choose a card to play", "Choose up to 2 cards" or "Sheep"."""
        name = label(question.name.text)
        noun = name if name[1:2].isupper() else name[:1].lower() + name[1:]
        purpose = self._purposes.get((question, question.span), "")
        is_plural = noun.endswith("s") and not noun.endswith(("ss", "us"))
        if most > 1 or question.most:
            count = most if least == most else f"{least} to {most}" if least else f"up to {most}"
            if is_plural:
                return f"Choose {count} {noun.removesuffix('s' * (most == 1))} {purpose}".strip()
            return f"{name}: choose {count}"
        if question.source is None or question.amount is None or is_plural:
            return name
        return f"Choose {'an' if noun[:1] in 'aeio' else 'a'} {noun} {purpose}".strip()

    def number(
        self, question: tree.Question, low: int | None, high: int | None, places: int
    ) -> Number:
        title = label(question.name.text)
        notes = ["optional"] * question.is_optional
        if low is not None and high is not None:
            notes.insert(0, f"{decimal_text(low, places)} to {decimal_text(high, places)}")
        limit = LARGEST * 10**places
        return Number(
            -limit if low is None else low,
            limit if high is None else high,
            places,
            question.is_optional,
            f"{title} ({', '.join(notes)})" if notes else title,
        )

    def pick(
        self,
        view: View,
        question: tree.Question,
        answers: Mapping[str, Any],
        least: int,
        most: int,
        default: Any,
    ) -> Pick:
        reader = Reader(self._outline, view)
        choices = {
            token: self._choice(reader, view, question, token, value)
            for token, value in answers.items()
        }
        sources = {token: self._source(view, value) for token, value in answers.items()}
        if len(set(sources.values())) > 1:
            choices = {token: replace(c, caption=sources[token]) for token, c in choices.items()}
        if len(choices) > MOST_ROWS_IN_FULL and all(map(_is_row, answers.values())):
            look: Literal["", "word"] = "word" if len(choices) <= MOST_WORDS else ""
            choices = {token: replace(c, face=None, look=look) for token, c in choices.items()}
        if default is None and least == len(choices) == 1:
            default = next(iter(choices))
        return Pick(
            _numbered_backs(choices),
            least,
            most,
            self.asks(question, least, most),
            default=default,
            skip="None" if (least, most) == (0, 1) else "",
        )

    def _choice(
        self, reader: Reader, view: View, question: tree.Question, token: str, value: Any
    ) -> Choice:
        choice = Choice(token, reader.words(value))
        match value:
            case {"player": int(seat)}:
                return replace(choice, seat=seat)
            case {"card": int(piece_id)} if card := view.card(piece_id):
                spaces = _spaces_of(view.where(card))
                face = face_on_screen(card)
                return replace(choice, face=face, badges=reader.badges(card), spaces=spaces)
            case {"back": str(slot)}:
                return replace(choice, look="back", spaces=_spaces_of(slot))
            case {"card": _}:
                return replace(choice, look="back")
            case {"row": named} if row := reader.row(named):
                return replace(choice, face=row.face)
            case {"space": number}:
                return replace(choice, label=label(choice.label), spaces=(str(number),))
            case {"face": _}:
                return replace(choice, look="die")
            case int() if key_of(question.source) in self._outline.rolled:
                return replace(choice, look="die")
            case int() if question.name.key in self._axes:
                return replace(choice, spaces=self._line(reader, question.name.key, value))
        return choice

    def _line(self, reader: Reader, name: str, value: int) -> tuple[str, ...]:
        """The spaces of the column or row that a number names."""
        grid, axis = self._axes[name]
        return tuple(
            str(board.first + place)
            for board in reader.boards
            if board.declared.name.key == grid
            for place in range(board.width * board.height)
            if (divmod(place, board.width)[axis == "column"] + 1) * 10**PLACES == value
        )

    def _source(self, view: View, value: Any) -> str:
        """Where a card lies, such as "Ann’s field"."""
        match value:
            case {"card": int(piece_id)} if card := view.card(piece_id):
                slot = view.where(card)
            case {"back": str(slot)}:
                pass
            case _:
                return ""
        key, _, owner = slot.partition(".")
        if key not in self._places:
            return ""
        place = self._places[key].label
        return f"{who(int(owner))}’s {place.lower()}" if owner.isdecimal() else place


def sends(questions: Sequence[tree.Question]) -> str:
    """The words on the button of a move that has none of its own."""
    is_typed = all(not each.source or isinstance(each.source, tree.Range) for each in questions)
    return "Enter" if is_typed else "Choose"


def _is_row(value: Any) -> bool:
    return isinstance(value, dict) and "row" in value


def _numbered_backs(choices: dict[str, Choice]) -> dict[str, Choice]:
    seen: Counter[str] = Counter()
    for token, choice in choices.items():
        if choice.look == "back":
            seen[choice.caption] += 1
            choices[token] = replace(choice, label=f"Hidden card {seen[choice.caption]}")
    return choices


def _spaces_of(slot: str) -> tuple[str, ...]:
    owner = slot.partition(".")[2]
    return (owner[1:],) if owner.startswith("s") else ()


def _purposes(outline: Outline) -> Iterator[tuple[tuple[tree.Question, Span], str]]:
    """What a question that asks only for "a card" is for, if the next line moves it."""
    blocks = [node.block for node in outline.nodes if isinstance(node, tree.Line)]
    for block in (outline.sheet.lines, *blocks):
        for line, following in pairwise(block):
            ask, move = line.sentence, following.sentence
            if isinstance(ask, tree.Ask) and isinstance(move, tree.Move) and not following.guard:
                question = ask.question
                if question.name.key in ("card", "cards") and move.cards == question.name:
                    yield (question, question.span), _purpose(move.place)


def _purpose(place: Formula) -> str:
    if isinstance(place, Name):
        return _PURPOSES.get(place.key, f"for {label(place.text)}")
    is_anothers = isinstance(place, Possession) and key_of(place.owner) != "player"
    return "to give away" if is_anothers and key_of(place) == "hand" else ""


def _axes(outline: Outline) -> Iterator[tuple[str, tuple[str, str]]]:
    """Names that the sheet uses as a grid's column or row, each with that grid and axis."""
    grids = [board.name.key for board in outline.boards if isinstance(board, tree.Grid)]
    for node in outline.nodes:
        match node:
            case Call(name=Name(key="at"), arguments=(grid, column, row)):
                for axis, given in (("column", column), ("row", row)):
                    if isinstance(given, Name):
                        yield given.key, (key_of(grid), axis)
            case Binary(operator="=", left=left, right=right) if len(grids) == 1:
                for one, other in ((left, right), (right, left)):
                    if key_of(one) in ("column", "row") and isinstance(other, Name):
                        yield other.key, (grids[0], key_of(one))
