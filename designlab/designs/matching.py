"""Telling which old thing each new thing used to be. Pairs map a new index to an old one."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence

Pairs = dict[int, int]

# Scripts written without spaces: each character counts as a word.
UNSPACED = r"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_WORD = re.compile(rf"[^\W_{UNSPACED}]+|[{UNSPACED}]")
# A word in more texts than this says little about which is which, and would cost n² to follow.
_COMMON = 12
_CANDIDATES = 5


def pair_equal(
    old: Sequence[Hashable | None], new: Sequence[Hashable | None], pairs: Pairs
) -> None:
    """Add pairs, in order, of unpaired things with the same mark. None never pairs."""
    taken = set(pairs.values())
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, mark in enumerate(old):
        if mark is not None and index not in taken:
            waiting[mark].append(index)
    for index, mark in enumerate(new):
        if index not in pairs and waiting.get(mark):
            pairs[index] = waiting[mark].popleft()


def pair_similar(old: Sequence[str], new: Sequence[str], pairs: Pairs, at_least: float) -> None:
    """Add pairs, most alike first, of unpaired texts sharing that much of their words."""
    taken = set(pairs.values())
    if len(taken) in (len(old), len(new)):
        return
    old_words = {i: words_of(text) for i, text in enumerate(old) if i not in taken}
    new_words = {i: words_of(text) for i, text in enumerate(new) if i not in pairs}
    for score, new_index, old_index in sorted(_scored(old_words, new_words)):
        if -score >= at_least and new_index not in pairs and old_index not in taken:
            pairs[new_index] = old_index
            taken.add(old_index)


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def likeness(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _scored(
    old: Mapping[int, set[str]], new: Mapping[int, set[str]]
) -> list[tuple[float, int, int]]:
    holders: dict[str, list[int]] = defaultdict(list)
    for index, words in old.items():
        for word in words:
            holders[word].append(index)
    telling = {word for word, held in holders.items() if len(held) <= _COMMON}
    scored = []
    for new_index, words in new.items():
        votes = Counter(index for word in words & telling for index in holders[word])
        for old_index in sorted(votes, key=lambda i: (-votes[i], i))[:_CANDIDATES]:
            scored.append((-likeness(old[old_index], words), new_index, old_index))
    return scored
