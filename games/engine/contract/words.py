"""Sentences never hold a player's name, only a mark that the site replaces when showing them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

_SEAT_MARK = re.compile(r"⟦(\d{1,2})⟧")


def who(seat: int) -> str:
    """Stands for a seat's player in any log line, label, prompt or refusal."""
    return f"⟦{seat}⟧"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def decimal_text(scaled: int | None, places: int) -> str:
    """A scaled number without trailing zeros, or a dash for a blank."""
    return "–" if scaled is None else f"{Decimal(scaled).scaleb(-places).normalize():f}"


def with_names(text: str, names: Sequence[str] = ()) -> str:
    """Plain text, still to be escaped. A seat without a name reads "Seat 1", "Seat 2"..."""

    def name(mark: re.Match[str]) -> str:
        seat = int(mark[1])
        return names[seat] if seat < len(names) else f"Seat {seat + 1}"

    return _SEAT_MARK.sub(name, text)
