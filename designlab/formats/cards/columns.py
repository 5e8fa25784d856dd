"""Guessing which columns hold the names and the quantities."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from designlab import limits
from designlab.formats.cards import vocabulary
from designlab.formats.cards.choices import KEPT, NAME, QUANTITY
from designlab.formats.mapping import MappingAnswer, MappingQuestion, TableMapping
from designlab.formats.mapping.header_words import plain
from designlab.formats.spreadsheets import HeadedRows
from designlab.formats.spreadsheets.headers import NUMBER
from designlab.formats.spreadsheets.sheets import quoted

# "2.0" is 2 and "1,000" is 1000, but "1.000" is either, so it is left to be asked about.
COUNT = re.compile(
    r"'?[x×+]? ?(\d{1,3}(?:[, \xa0\u202f'’]\d{3})+|\d{1,15})(?:[.,]0{1,2}|\.0{4,})? ?"
    r"(?:[x×]|cop(?:y|ies)|cards?|pcs|[枚张張장]|шт\.?)?",
    re.IGNORECASE,
)
SCIENTIFIC = re.compile(r"\d(\.\d+)?[eE]\+\d\d?")
FILE_NAME = re.compile(r".*\.(png|jpe?g|svg|webp|gif)|https?://.*", re.IGNORECASE)
MOST_ANSWERS = 6


class Guess(NamedTuple):
    column: int | None
    notice: str = ""
    question: MappingQuestion | None = None


def read_quantity(cell: str) -> int | None:
    if SCIENTIFIC.fullmatch(cell):
        return int(float(cell)) if float(cell).is_integer() else None
    match = COUNT.fullmatch(cell)
    return int(re.sub(r"\D", "", match[1])) if match else None


def guess_name_column(table: HeadedRows, free: Sequence[int]) -> Guess:
    """`free` are the columns that the designer has given no role."""
    used = [place for place in free if table.values(place)]
    ranked = [
        (rank, place)
        for place in used
        if (rank := vocabulary.name_rank(table.headers[place])) is not None
    ]
    # "Nombre" heads names in Spanish and quantities in French; "Card" can head serial numbers.
    if worded := [(rank, place) for rank, place in ranked if rank < 2 or _is_words(table, place)]:
        return Guess(min(worded)[1])
    candidates = [place for place in used if _is_words(table, place)]
    if not candidates:
        fallback = min(ranked)[1] if ranked else next(iter(used), None)
        return Guess(fallback, question=None if ranked else _which_names(table, used))
    candidates.sort(key=lambda place: _name_likeness(table, place), reverse=True)
    best = candidates[0]
    names_are_missing = any(plain(h) in ("name", "title") for h in table.headers)
    if names_are_missing or plain(table.headers[best]) in vocabulary.OTHERS:
        return Guess(best, question=_which_names(table, candidates))
    if len(table.columns) == 1:
        return Guess(best)
    if not _tells_cards_apart(table, best):
        ids = [place for place in used if plain(table.headers[place]) in vocabulary.IDS]
        likeliest = list(dict.fromkeys([*ids, *candidates]))
        return Guess(likeliest[0], question=_which_names(table, likeliest))
    column = quoted(table.columns[best])
    return Guess(best, f"No column is headed “Name”, so names were taken from {column}.")


def _tells_cards_apart(table: HeadedRows, column: int) -> bool:
    """Unlike a column of dashes and figures, or of a few words that come again and again."""
    names = {value for value in table.values(column) if value.strip("0123456789-\u2013.,;/+? ")}
    return 2 * len(names) >= len(table.rows)


def _which_names(table: HeadedRows, places: Sequence[int]) -> MappingQuestion:
    return MappingQuestion(
        "name_column", "Which column holds the cards’ names?", _answers(table, places, NAME)
    )


def _answers(table: HeadedRows, places: Sequence[int], role: str) -> tuple[MappingAnswer, ...]:
    return tuple(
        MappingAnswer(
            f"{table.columns[place]} ({', '.join(table.values(place)[:3])[:30]}…)",
            TableMapping(roles={table.columns[place]: role}),
        )
        for place in places[:MOST_ANSWERS]
    )


def _is_words(table: HeadedRows, column: int) -> bool:
    values = table.values(column)
    others = sum(bool(NUMBER.fullmatch(value) or FILE_NAME.fullmatch(value)) for value in values)
    return others <= len(values) / 2


def _name_likeness(table: HeadedRows, column: int) -> tuple[bool, float]:
    """Names are all different, and longer than a code but shorter than a sentence."""
    values = table.values(column)
    like_names = {v for v in values if len(v) <= 40 and not re.fullmatch(r"[A-Z]*[-_]?\d+", v)}
    header = plain(table.headers[column])
    is_something_else = header in vocabulary.IDS or header in vocabulary.OTHERS
    # Among nearly equal columns, the first.
    return not is_something_else, min(len(like_names) / len(table.rows), 0.8) - column / 1000


def guess_quantity_column(table: HeadedRows, name_column: int | None, free: Sequence[int]) -> Guess:
    places = [place for place in free if place != name_column]
    headed = [place for place in places if vocabulary.is_quantity_header(table.headers[place])]
    if table.headers[:2] == vocabulary.OUR_HEADERS and name_column == 0 and 1 in places:
        return Guess(1)
    counting = [place for place in places if _holds_counts(table, place)]
    if len(headed) > 1:
        headed = [place for place in headed if place in counting] or headed
    if len(headed) == 1:
        return Guess(headed[0])
    possible = headed or [
        place
        for place in counting
        if _header_may_count(table.headers[place]) and not _holds_serial_numbers(table, place)
    ]
    if not possible:
        return Guess(None)
    if not any(table.headers) and possible[0] == next(
        n for n, _ in enumerate(table.columns) if table.values(n)
    ):
        return Guess(
            possible[0], "With no header to go by, quantities were taken from the first column."
        )
    if [plain(table.headers[place]) for place in possible] == ["amount"]:
        return Guess(
            possible[0], f"Quantities were taken from {quoted(table.columns[possible[0]])}."
        )
    names = " or ".join(quoted(table.columns[place]) for place in possible[:MOST_ANSWERS])
    text = f"Which column says how many copies there are of each card? Perhaps {names}."
    neither = TableMapping(roles={table.columns[place]: KEPT for place in possible})
    answers = (*_answers(table, possible, QUANTITY), MappingAnswer("None: one of each", neither))
    return Guess(possible[0], question=MappingQuestion("quantity_column", text, answers))


def _header_may_count(header: str) -> bool:
    # Some designers keep the deck's total, a bare number, where the header would be.
    is_total = read_quantity(header) is not None
    return not header or is_total or vocabulary.may_be_quantity_header(header)


def _holds_counts(table: HeadedRows, column: int) -> bool:
    values = table.values(column)
    counts = [n for n in map(read_quantity, values) if n is not None and n <= limits.CARD_QUANTITY]
    return bool(counts) and len(counts) >= max(len(values) * 0.8, len(table.rows) / 3)


def _holds_serial_numbers(table: HeadedRows, column: int) -> bool:
    numbers = [n for n in map(read_quantity, table.values(column)) if n is not None]
    # A few quantities can rise by chance; a long list of serial numbers has gaps.
    largest_step = 1 if len(numbers) < 6 else limits.CARD_QUANTITY
    rises = sum(0 < later - earlier <= largest_step for earlier, later in pairwise(numbers))
    all_different = len(numbers) > 8 and len(set(numbers)) == len(numbers)
    return all_different or (len(numbers) > 1 and rises >= (len(numbers) - 1) * 0.9)
