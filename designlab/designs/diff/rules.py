"""Differences between two rulebooks, section by section."""

import re
from collections import Counter
from typing import Literal

from msgspec import Struct, structs

from designlab.designs.content import Content
from designlab.designs.diff.alignment import in_order, walk
from designlab.designs.diff.blocks import read_blocks
from designlab.designs.diff.passages import Passage, diff_passages
from designlab.designs.diff.words import Run, diff_words, wording
from designlab.designs.matching import Pairs, pair_equal
from designlab.designs.rules.placeholders import fill_parameters
from designlab.designs.rules.sections import Section, keyed_sections, pair_sections

# Shorter passages, such as "2 points", turn up in two places by chance.
_SHORTEST_MOVE = 20
_MEANINGFUL_MARK = re.compile(r"[~<\[]")
_MARK = re.compile(r"[*_`~<&\[|\\]")


class SectionChange(Struct, frozen=True):
    key: str
    # What happened to the text under the heading. With "same", it was only moved or renamed.
    state: Literal["same", "added", "removed", "changed", "reformatted"]
    before: Section | None
    after: Section | None
    moved: bool = False
    passages: tuple[Passage, ...] = ()

    @property
    def title(self) -> str:
        section = self.after or self.before
        return section.title if section else ""

    @property
    def renamed(self) -> bool:
        if not self.before or not self.after:
            return False
        return wording(heading_as_read(self.before)) != wording(heading_as_read(self.after))

    @property
    def title_runs(self) -> tuple[Run, ...]:
        sides = (self.before, self.after)
        return diff_words(*(heading_as_read(side) or side.title if side else "" for side in sides))

    @property
    def edits(self) -> tuple[Passage, ...]:
        return tuple(passage for passage in self.passages if passage.changes_wording)


def heading_as_read(section: Section) -> str:
    """With strike-outs, powers and addresses, which `Section.heading` leaves out."""
    source = section.text.removesuffix(section.body)
    if not section.level or not _MEANINGFUL_MARK.search(source):
        return section.heading
    return read_blocks(source)[0].plain


def diff_rules(before: Content, after: Content) -> tuple[SectionChange, ...]:
    """The sections that differ, in reading order."""
    if before.rules == after.rules:
        return ()
    old_by_key, new_by_key = keyed_sections(before), keyed_sections(after)
    old_keys, new_keys = list(old_by_key), list(new_by_key)
    old, new = list(old_by_key.values()), list(new_by_key.values())
    pairs: Pairs = {}
    if tuple(old_keys) == before.section_keys and tuple(new_keys) == after.section_keys:
        pair_equal(old_keys, new_keys, pairs)
    pairs = pair_sections(old, new, pairs)
    old_bodies, new_bodies = _as_read(old, before), _as_read(new, after)
    staying = in_order(pairs)
    changes = []
    for i, j in walk(len(old), len(new), pairs):
        if i is not None and j is not None:
            change = SectionChange(new_keys[j], "same", old[i], new[j], moved=j not in staying)
            changes.append(_compared(change, old_bodies[i], new_bodies[j]))
        elif i is not None:
            passages = diff_passages(old_bodies[i], "")
            changes.append(SectionChange(old_keys[i], "removed", old[i], None, False, passages))
        elif j is not None:
            passages = diff_passages("", new_bodies[j])
            changes.append(SectionChange(new_keys[j], "added", None, new[j], False, passages))
    return _with_moved_passages([c for c in changes if c.state != "same" or c.moved or c.renamed])


def _as_read(sections: list[Section], content: Content) -> list[str]:
    """Each section's text with its version's values, so that readers of a diff see no braces."""
    values = [structs.replace(p, value=_MARK.sub(r"\\\g<0>", p.value)) for p in content.parameters]
    return [fill_parameters(section.body, values) for section in sections]


def _compared(change: SectionChange, old_body: str, new_body: str) -> SectionChange:
    """A section whose only news is a parameter's value is left to the list of parameters."""
    old, new = change.before, change.after
    if old and new and (old.text == new.text or (old.body == new.body and change.renamed)):
        return change
    passages = diff_passages(old_body, new_body)
    if any(passage.changes_wording for passage in passages):
        return structs.replace(change, state="changed", passages=passages)
    return structs.replace(change, state="reformatted", passages=passages)


def _with_moved_passages(changes: list[SectionChange]) -> tuple[SectionChange, ...]:
    edits = [passage for change in changes for passage in change.passages]
    removed = Counter(passage.before for passage in edits if passage.state == "removed")
    added = Counter(passage.after for passage in edits if passage.state == "added")
    moved = {
        text for text, n in removed.items() if added[text] == n and len(text) >= _SHORTEST_MOVE
    }

    def marked(passage: Passage) -> Passage:
        if passage.state in ("added", "removed") and (passage.before or passage.after) in moved:
            return structs.replace(passage, moved=True)
        return passage

    return tuple(structs.replace(c, passages=tuple(map(marked, c.passages))) for c in changes)
