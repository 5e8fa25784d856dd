"""What changed between two versions, as values that pages, commands and change notes share."""

from designlab.designs.diff.cards import CardChange, CardListDiff, diff_card_lists
from designlab.designs.diff.content import Diff, Gap, ParameterChange, diff_content
from designlab.designs.diff.notes import draft_change_note, summarise
from designlab.designs.diff.rules import SectionChange
from designlab.designs.diff.words import Run, diff_words

__all__ = [
    "CardChange",
    "CardListDiff",
    "Diff",
    "Gap",
    "ParameterChange",
    "Run",
    "SectionChange",
    "diff_card_lists",
    "diff_content",
    "diff_words",
    "draft_change_note",
    "summarise",
]
