"""Rules text split at its headings, each section with a key that outlives edits."""

import re
from collections import Counter
from collections.abc import Sequence
from threading import Lock

from cachetools import LRUCache, cached
from msgspec import Struct, structs

from designlab.designs.content import Content, new_key
from designlab.designs.matching import Pairs, pair_equal, pair_similar
from designlab.designs.rules.markdown import block_tokens, plain_text
from designlab.formats.rules_size import check_rules_size

_LINE_END = re.compile(r"\r\n?")


class Section(Struct, frozen=True):
    # Without formatting marks. The text before the first heading has no heading and level 0.
    heading: str
    level: int
    # Markdown: `text` is the whole section, `body` what follows its heading.
    text: str
    body: str

    @property
    def title(self) -> str:
        return self.heading or ("Untitled section" if self.level else "Opening")


def _rough_size(sections: tuple[Section, ...]) -> int:
    return 10_000 + sum(200 + 3 * len(section.text) for section in sections)


@cached(LRUCache(20_000_000, getsizeof=_rough_size), lock=Lock())
def split_sections(rules: str) -> tuple[Section, ...]:
    rules = _LINE_END.sub("\n", rules)
    lines = rules.split("\n")
    tokens = block_tokens(rules)
    # Each start is (first line, first line of the body, level, heading).
    starts = [
        (token.map[0], token.map[1], int(token.tag[1]), plain_text(tokens[index + 1].content))
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]
    if "".join(lines[: starts[0][0] if starts else None]).strip():
        starts.insert(0, (0, 0, 0, ""))
    ends = [start[0] for start in starts[1:]] + [len(lines)]
    return tuple(
        Section(heading, level, _joined(lines[first:end]), _joined(lines[body:end]))
        for (first, body, level, heading), end in zip(starts, ends, strict=False)
    )


def keyed_sections(content: Content) -> dict[str, Section]:
    """The sections in order, by key. Content that was given no keys gets positional ones."""
    sections = split_sections(content.rules)
    keys: Sequence[str] = content.section_keys
    if len(keys) != len(sections):
        keys = [f"s{number}" for number in range(1, len(sections) + 1)]
    return dict(zip(keys, sections, strict=True))


def with_rules(content: Content, rules: str) -> Content:
    """The content with new rules text, whose sections keep the keys that they had."""
    rules = normalised(rules)
    check_rules_size(rules)
    old, new = split_sections(content.rules), split_sections(rules)
    pairs = pair_sections(old, new, {}) if len(old) == len(content.section_keys) else {}
    keys = tuple(
        content.section_keys[pairs[index]] if index in pairs else new_key()
        for index in range(len(new))
    )
    return structs.replace(content, rules=rules, section_keys=keys)


def normalised(rules: str) -> str:
    return _LINE_END.sub("\n", rules).removeprefix("\ufeff").replace("\0", "")


def pair_sections(old: Sequence[Section], new: Sequence[Section], known: Pairs) -> Pairs:
    """Which old section each new one was: by heading, then by similar text."""
    pairs = dict(known)
    pair_equal([s.text for s in old], [s.text for s in new], pairs)
    old_headings, new_headings = ([s.heading.casefold() for s in side] for side in (old, new))
    pair_equal(_unless_repeated(old_headings), _unless_repeated(new_headings), pairs)
    # Among several sections called "Example", the text says which is which.
    pair_equal([s.body or None for s in old], [s.body or None for s in new], pairs)
    pair_similar([s.text for s in old], [s.text for s in new], pairs, at_least=0.5)
    pair_equal(old_headings, new_headings, pairs)
    return pairs


def _unless_repeated(headings: list[str]) -> list[str | None]:
    counts = Counter(headings)
    return [heading if counts[heading] == 1 else None for heading in headings]


def _joined(lines: list[str]) -> str:
    return "\n".join(lines).strip("\n").rstrip()
