"""Clauses, and joining those that belong together into sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import listed
from games.sheet.machine.values import Item, Player
from games.sheet.table.telling.words import capital

MOST_JOINED = 3
UNSEEN = "nothing that you can see changes."
# "Ann takes the 13 and 2 chips".
_SAID_ONCE = ("takes", "gains", "loses")


class Clause(NamedTuple):
    """With a subject it is what they do: "rolls 4". Without, it is whole: "the pot rises to 9"."""

    words: str
    subject: Player | None = None
    # It follows from what was done before it, and may close that sentence.
    is_result: bool = False
    # The player to whom a result happens, and its words if they are the sentence's subject.
    to_subject: tuple[Item, str] | None = None
    # Nothing is joined to it, and it has its own full stop.
    is_verbatim: bool = False
    # A card that it plays. That card's own doings go on in the same sentence.
    plays: Item | None = None
    # It only opens the next sentence.
    is_lead: bool = False
    # It is long enough to begin a sentence of its own.
    stands_alone: bool = False


# Where a turn begins, so that what a player does in two turns is two sentences.
BREAK = Clause("")


class Placed(NamedTuple):
    # Of its first event, among those of the whole tap.
    number: int
    cause: Item | None
    is_secret: bool
    clause: Clause


@dataclass
class _Sentence:
    number: int
    lead: str
    subject: Player | None
    is_secret: bool
    doings: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    # False once its turn is over.
    is_open: bool = True
    plays: Item | None = None

    def takes(self, clause: Clause) -> bool:
        if len(self.doings) + len(self.results) >= MOST_JOINED or clause.stands_alone:
            return False
        if clause.is_result:
            return bool(self.subject or self.results) and (self.is_open or not clause.to_subject)
        is_same = clause.subject is not None and clause.subject is self.subject
        return is_same and self.is_open and not self.results

    def add(self, clause: Clause) -> None:
        self.plays = clause.plays
        verb, _, rest = clause.words.partition(" ")
        if clause.is_result:
            owner, own_words = clause.to_subject or (None, "")
            is_own = owner is not None and owner is self.subject and not self.results
            self.results.append(own_words if is_own else clause.words)
        elif verb in _SAID_ONCE and len(self.doings) == 1 and self.doings[0].startswith(verb):
            self.doings[0] += f" and {rest}"
        else:
            self.doings.append(clause.words)

    def text(self) -> str:
        # A list inside a clause has an "and" of its own.
        has_list = any(" and " in words or ", " in words for words in self.doings[:-1])
        done = ", then ".join(self.doings) if has_list else listed(self.doings)
        done = f"{self.subject.name} {done}" if self.subject else done
        *firsts, last = filter(None, [done, *self.results])
        whole = f"{', '.join(firsts)}, and {last}" if firsts else last
        lead = "In secret: " * self.is_secret + self.lead
        return f"{lead}{whole}." if lead else f"{capital(whole)}."


def sentences(clauses: Iterable[Placed]) -> Iterator[tuple[int, str]]:
    """The first sentence about what a card or space does opens with its name."""
    open_one: _Sentence | None = None
    last_cause: Item | None = None
    opening, opened_at = "", 0
    for number, cause, is_secret, clause in clauses:
        if clause.is_lead:
            opening, opened_at = f"{clause.words}: ", number
        elif clause is BREAK and open_one:
            open_one.is_open = False
        elif clause is not BREAK:
            is_expected = cause in (None, last_cause, open_one and open_one.plays)
            lead = opening or ("" if is_expected or not cause else f"{cause.name}: ")
            opening, last_cause = "", cause
            is_new = lead or clause.is_verbatim or (open_one and open_one.is_secret != is_secret)
            if open_one and (is_new or not open_one.takes(clause)):
                yield open_one.number, open_one.text()
                open_one = None
            if clause.is_verbatim:
                yield number, lead * (cause is None) + clause.words
            else:
                open_one = open_one or _Sentence(number, lead, clause.subject, is_secret)
                open_one.add(clause)
    if open_one:
        yield open_one.number, open_one.text()
    if opening:
        # Or a player could raise their own secret score, and nobody would know.
        yield opened_at, opening + UNSEEN
