"""Card lists, read from whatever table the designer keeps."""

from designlab.formats.cards.card_files import Reading, ReadList, read_cards
from designlab.formats.cards.choices import Choices, SheetChoices
from designlab.formats.cards.rows import ReadCard

__all__ = ["Choices", "ReadCard", "ReadList", "Reading", "SheetChoices", "read_cards"]
