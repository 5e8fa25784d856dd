"""Remembering what a row said without keeping its words.

A fingerprint is a short hash of each fact, strung together. It can tell whether a row said a
given thing, and cannot be read.
"""

import hashlib
import re
from collections.abc import Iterable
from typing import Any

# What a playtest, a response or a row says, by name. What is unknown is left out.
Facts = dict[str, Any]

_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
_PAIRS = [first + second for first in _LETTERS for second in _LETTERS]
_HASH_CHARACTERS = 5
# With a letter in front, no spreadsheet takes it for a number.
_START = "f"
# These differ between a form's download and its linked sheet's, and between spreadsheets.
_SEPARATORS = re.compile(r"[\s,;]+")


def plain(value: Any) -> str:
    if isinstance(value, str):
        return _SEPARATORS.sub(" ", value).strip()
    return f"{value:.12g}" if isinstance(value, int | float) else repr(value)


def hash_of(fact: str, value: Any) -> str:
    digest = hashlib.blake2s(f"{fact}\0{plain(value)}".encode(errors="replace"), digest_size=4)
    number = int.from_bytes(digest.digest())
    return _PAIRS[number & 1023] + _PAIRS[number >> 10 & 1023] + _LETTERS[number >> 20 & 31]


def clue_of(sort: str, value: Any) -> str:
    """A hash to search by, which is never taken for a fact's."""
    return hash_of(f"~{sort}", value)


def hashes_of(facts: Facts) -> set[str]:
    """A seat with no name is noted as such, to tell it later from one whose name was removed."""
    unnamed = {f"name {seat}": "" for seat in facts.get("seats", ())}
    return {hash_of(fact, value) for fact, value in (unnamed | facts).items()}


def fingerprint_of(hashes: Iterable[str]) -> str:
    return _START + "".join(sorted(hashes))


def hashes_in(fingerprint: str) -> set[str]:
    starts = range(len(_START), len(fingerprint), _HASH_CHARACTERS)
    return {fingerprint[start : start + _HASH_CHARACTERS] for start in starts}


def digest_of(anything: object) -> str:
    return hashlib.blake2s(repr(anything).encode(errors="replace"), digest_size=16).hexdigest()
