"""The role that a column's header gives it, if its cells agree."""

import re
from collections.abc import Callable

from designlab.formats.dates import is_date
from designlab.formats.mapping import (
    LEAVE_OUT,
)
from designlab.formats.mapping.header_words import plain
from designlab.formats.plays.cells import (
    count_in,
    names_in,
    number_in,
    yes_or_no,
)
from designlab.formats.plays.headings import names_a_play
from designlab.formats.plays.role_guess import RoleGuess
from designlab.formats.plays.roles import ROLES

_KEYS = {role.key for role in ROLES}
_TIME_OF_DAY = re.compile(r"(?i)(?:1[3-9]|2[0-3]):\d\d(?::\d\d)?|.*\d ?[ap]\.?m\.?")
_CLOCK = re.compile(r"(?:0?[7-9]|1[0-2]):\d\d")
_IN_TURNS = re.compile(r"(?i)\b(?:turns|rounds|moves|hands|plies)\b")


def role_by_header(guess: RoleGuess, place: int) -> str:
    meaning, seat, rest = guess.headings[place]
    cells = guess.cells[place]
    if not (cells or guess.table.headers[place]):
        return LEAVE_OUT
    if meaning in ("", "player", "players", "people") and not seat:
        if "date" not in (one.meaning for one in guess.headings) and guess.mostly(place, is_date):
            return "date"
        if guess.mostly(place, names_a_play):
            return "play"
    if rest and not seat:
        return ""
    are_counts = guess.mostly(place, lambda cell: count_in(cell) is not None)
    match meaning:
        case "players" | "people" if are_counts:
            return "count"
        case "players" | "people" | "player" if not seat:
            return _one_or_several(guess, place)
        case "player" if are_counts:
            return "score"
        case "game" if are_counts or guess.mostly(place, names_a_play):
            return "play"
        case "player" if seat and _has_a_better(guess, place, _naming_rank):
            return "remark"
        case "date" if _has_a_better(guess, place, _starts_with_a_date):
            return ""
        case "score" if not seat and _has_a_better(guess, place, _is_the_whole_score):
            return ""
        case "minutes" if _is_no_length(guess, place):
            return ""
        case "place" if not guess.holds_places(place):
            return ""
        case "won" if cells and not guess.mostly(place, lambda c: yes_or_no(c) is not None):
            return "" if seat or guess.holds_numbers(place) else "winner"
        case "number" if not guess.holds_numbers(place):
            return ""
        case "score" | "won" | "place" | "role" | "team" | "notes" if not seat:
            # Several alike are one for each name, or else only the first counts.
            names = sum(one.meaning in ("player", "people") for one in guess.headings)
            finishers = sum(one.meaning == "finisher" for one in guess.headings)
            if finishers and not names:
                names = finishers + any(one.meaning == "winner" for one in guess.headings)
            return meaning if guess.roles.count(meaning) < max(names, 1) else ""
        case "finisher" | "measure" | "table" | "year" | "month":
            return ""
    return meaning if meaning in _KEYS else ""


def _has_a_better(guess: RoleGuess, place: int, rank: Callable[[RoleGuess, int], int]) -> bool:
    """Of columns whose headers mean the same, such as "Day" and "Date"."""
    alike = (n for n, one in enumerate(guess.headings) if one == guess.headings[place])
    return any(
        rank(guess, n) > rank(guess, place)
        for n in alike
        if guess.cells[n] and n not in guess.chosen
    )


def _starts_with_a_date(guess: RoleGuess, place: int) -> bool:
    return any(map(is_date, guess.cells[place][:2]))


def _naming_rank(guess: RoleGuess, place: int) -> int:
    return 2 * len(guess.cells[place]) + ("user" not in plain(guess.table.headers[place]))


def _is_the_whole_score(guess: RoleGuess, place: int) -> bool:
    return plain(guess.table.headers[place]).startswith(("total", "final"))


def _is_no_length(guess: RoleGuess, place: int) -> bool:
    header, cells = guess.table.headers[place], guess.cells[place]
    is_morning = plain(header) == "time" and bool(cells) and all(map(_CLOCK.fullmatch, cells))
    return is_morning or any(map(_TIME_OF_DAY.fullmatch, cells)) or bool(_IN_TURNS.search(header))


def _one_or_several(guess: RoleGuess, place: int) -> str:
    cells, meaning = guess.cells[place], guess.headings[place].meaning
    lists = sum(len(names_in(cell)) > 1 for cell in cells)
    scores = [n for n, one in enumerate(guess.headings) if one == ("score", 0, "")]
    # Beside one score on each row, a few cells such as "Lee, Ann" are names and not lists.
    has_own_score = (
        bool(scores)
        and all(
            number_in(cell) is not None or len(names_in(cell)) < 2
            for cell in guess.cells[scores[0]]
        )
        and bool(guess.cells[scores[0]])
    )
    if lists and not (has_own_score and 2 * lists <= len(cells)):
        return "players"
    is_one_each = meaning != "players" or (has_own_score and len(set(cells)) > 1)
    others = [
        n for n in guess.having("player") if guess.table.headers[n] != guess.table.headers[place]
    ]
    return "players" if not is_one_each else "" if others else "player"
