"""Numbers as a designer would say them."""

from collections.abc import Sequence
from fractions import Fraction

FRACTIONS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


def number(value: float, places: int = 1) -> str:
    return f"{value:z,.{places}f}".replace("-", "−")


def short_number(value: float) -> str:
    return number(value).removesuffix(".0")


def percent(share: float) -> str:
    """Never rounds something that happened to 0%, or something short of always to 100%."""
    places = 1 if 0 < share < 0.01 or 0.99 < share < 1 else 0
    return number(share * 100, places) + "%"


def wins(share: Fraction) -> str:
    """3½ where there is a sign for the fraction, else 3.4."""
    whole, part = divmod(share, 1)
    if part in FRACTIONS:
        return f"{whole or ''}{FRACTIONS[part]}"
    return short_number(float(share))


def counted(count: int, noun: str) -> str:
    return f"{count or 'no':{',' if count else ''}} {noun}{'' if count == 1 else 's'}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
