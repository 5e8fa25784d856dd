"""How a table's cells become cards, plays or responses: what is guessed, asked and chosen."""

from designlab.formats.mapping.choices import LEAVE_OUT, ScaleEnds, TableMapping
from designlab.formats.mapping.header_words import FAMILIAR, HeaderWords
from designlab.formats.mapping.mapped import ColumnRole, MappedTable, chosen_roles, chosen_scales
from designlab.formats.mapping.questions import MappingAnswer, MappingQuestion
from designlab.formats.mapping.shaping import TableShape, shape

__all__ = [
    "FAMILIAR",
    "LEAVE_OUT",
    "ColumnRole",
    "HeaderWords",
    "MappedTable",
    "MappingAnswer",
    "MappingQuestion",
    "ScaleEnds",
    "TableMapping",
    "TableShape",
    "chosen_roles",
    "chosen_scales",
    "shape",
]
