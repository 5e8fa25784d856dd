"""Names of cards, places and values in a sentence. A reader is one bit of an audience."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from games.engine import listed
from games.sheet.checker.materials import STANDARD_NAME
from games.sheet.looks import label
from games.sheet.machine.layout import Held
from games.sheet.machine.values import Amount, Card, Item, Player, Row, Space, Team, Value, text_of
from games.sheet.table.telling.events import Thing

# With more different cards than this, a sentence only counts them.
MOST_NAMED = 6
MOST_SHOWN = 20
_NOT_NOUNS = {"won", "kept", "held", "sold", "spent", "lost", "shown", "drawn", "aside", "taken"}
_NOT_NOUNS |= {"seen", "chosen", "hidden", "given", "stolen", "bought", "built", "in play", "out"}


@lru_cache(maxsize=1_024)
def noun(name: str) -> str:
    """A declared name inside a sentence. A capital that the designer wrote stays."""
    words = label(name)
    return words if name[:1].isupper() else words[:1].lower() + words[1:]


def is_plural(words: str) -> bool:
    return words.endswith("s") and not words.endswith(("ss", "us", "is"))


@lru_cache(maxsize=1_024)
def is_participle(words: str) -> bool:
    words = words.casefold()
    return words in _NOT_NOUNS or (len(words) > 5 and words.endswith(("ed", "ing")))


def verb(subject: str, singular: str, plural: str) -> str:
    return f"{subject} {plural if is_plural(subject) else singular}"


def counted(number: Amount, plural: str) -> str:
    """Such as "1 coin" and "5 chips"."""
    if number == 1 and is_plural(plural):
        plural = plural[:-3] + "y" if plural.endswith("ies") else plural
        plural = plural[:-3] + "fe" if plural.endswith("lives") else plural.removesuffix("s")
    return f"{text_of(number)} {plural}"


def with_article(words: str) -> str:
    return f"{'an' if words[:1].lower() in 'aeio' else 'a'} {words}"


def name_of(value: Value) -> str:
    if isinstance(value, Space) and value.listed:
        where = f"column {value.column}, row {value.row}"
        return f"{value.name} ({where if value.board.height > 1 else f'space {value.number}'})"
    text = text_of(value)
    if not isinstance(value, Card | Row):
        return text
    # "Ann takes 23" would read as an amount.
    return f"the {text}" if text[:1].isdecimal() or value.list_name == STANDARD_NAME else text


def things_for(reader: int, things: Sequence[Thing], most: int = MOST_NAMED) -> str:
    """Cards that this reader cannot see are only counted."""
    if not things:
        return "none"
    if not all(isinstance(thing.value, Card) for thing in things):
        return listed(_thing_for(reader, thing) for thing in things)
    seen = Counter(name_of(thing.value) for thing in things if thing.audience & reader)
    if not seen or len(seen) > most:
        return cards(len(things))
    words = [name if count == 1 else f"{name} ×{count}" for name, count in seen.items()]
    if hidden := len(things) - seen.total():
        words.append("another card" if hidden == 1 else f"{hidden} other cards")
    return listed(words)


def _thing_for(reader: int, thing: Thing) -> str:
    if thing.audience & reader:
        return name_of(thing.value)
    return "a card" if isinstance(thing.value, Card) else "…"


def cards(count: int) -> str:
    return "a card" if count == 1 else f"{count:,} cards"


def card_at_rest(reader: int, thing: Thing) -> str:
    """With whose it is, since others may have its name."""
    if not (thing.audience & reader and isinstance(thing.holder, Player | Team)):
        return _thing_for(reader, thing)
    return f"{whose(thing.holder)} {thing.value.name}"


def whose(owner: Item | None, subject: Item | None = None) -> str:
    if owner is None:
        return "the"
    if owner is subject:
        return "their"
    return (
        f"{owner.name}’" if isinstance(owner, Team) and is_plural(owner.name) else f"{owner.name}’s"
    )


def place_title(place: Held, subject: Item | None = None) -> str:
    """Such as "the deck", "Ann’s played cards" or, if she is the subject, "their hand"."""
    holding, owner = place
    name = noun(holding.name)
    if is_participle(name):
        name += " pile" if holding.shape == "pile" else " cards"
    if isinstance(owner, Space):
        return f"the {name} on {name_of(owner)}"
    # The card may be one that the reader cannot see.
    return f"a card’s {name}" if isinstance(owner, Card) else f"{whose(owner, subject)} {name}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
