"""What one cell of a play log says."""

import re
import unicodedata

from designlab.formats.plays.log import Player

NAME = re.compile(r"[^\W\d_][^\W_]*(?:[ .'’-]+[^\W\d_]+){0,2}\.?")
_YES = re.compile(
    r"(?i)y|yes|true|1(?:[.,]0+)?|x|w|win|won|winner|victory|[✓✔✅🏆○〇]|ja|oui|s[íìi]|sim|kyllä|tak"
    r"|ano|igen|да|так|evet|có|ya|ναι|כן|نعم|ใช่|是|はい|예|wahr|vrai|verdadero|sieg|gewonnen"
    r"|victoire|gagné|victoria|vitória|vittoria|победа|勝ち?|[胜赢贏]|승리?"
)
_NO = re.compile(
    r"(?i)n|no|false|0(?:[.,]0+)?|l|loss|lost|lose|loser|defeat|[❌✗]|nein|non|não|nee|nej|nei|ei"
    r"|nie|ne|nem|нет|ні|hayır|không|tidak|όχι|לא|لا|ไม่|否|いいえ|아니[오요]|falsch|faux|falso"
    r"|niederlage|verloren|défaite|perdu|derrota|sconfitta|поражение|負け?|[敗负输輸]|패배?"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
SEAT_WORDS = ("one", "two", "three", "four", "five", "six")
_PLACE = re.compile(
    r"(?:t-?|[=#第]|tied? )?([1-9]\d?)(?:st|nd|rd|th|er|e|[.,]0+|[.=ºªo°位名위등])?"
    r"(?: place)?(?: ?\(?(?:tied?|=)\)?)?"
)
_COUNT = re.compile(
    r"(?i)(\d{1,6})(?:[.,]0+)?[ -]?(?:p|人|명|(?:other |more |new )?(?:players?|people|testers?"
    r"|others?|more|guests?|friends?|strangers?|kids|students|spieler|joueurs|jugadores))?"
)


def yes_or_no(text: str) -> bool | None:
    return True if _YES.fullmatch(text) else False if _NO.fullmatch(text) else None


def is_a_tick(cell: str) -> bool:
    return yes_or_no(cell) is not None


def names_in(text: str) -> list[str]:
    parts = re.split(r"[,;/&+|\n、，；](?![^(]*\))|\s(?:and|und|et|vs\.?)\s", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def number_in(text: str) -> float | None:
    is_plain = re.fullmatch(r"[+\u2212-]?[\d.,]+", text)
    return Player(score_text=text).score if is_plain else None


def numbers_in(text: str) -> list[float | None] | None:
    """One for each player, as in "3; 5; 3". A gap is someone's who has none."""
    parts = [part.strip() for part in re.split(r"[;/]|, ", text)]
    numbers = [number_in(part) for part in parts]
    are_numbers = all(n is not None or not part for n, part in zip(numbers, parts, strict=True))
    return numbers if are_numbers else None


def place_in(text: str) -> int | None:
    text = folded(text)
    if found := _PLACE.fullmatch(text):
        return int(found[1])
    return _ORDINALS.index(text) + 1 if text in _ORDINALS else None


def seat_in(text: str) -> int | None:
    """From 1: "2", "P2" or "Player Two"."""
    said = re.sub(r"^(?:player|seat|p)? ?", "", folded(text))
    if said in SEAT_WORDS:
        return SEAT_WORDS.index(said) + 1
    return int(said) if re.fullmatch(r"\d\d?", said) else None


def count_in(text: str) -> int | None:
    """A number of people: "4", "4p" or "2 others"."""
    found = _COUNT.fullmatch(text)
    return int(found[1]) if found else None


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".!")
