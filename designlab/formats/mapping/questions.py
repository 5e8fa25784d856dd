from msgspec import Struct

from designlab.formats.mapping.choices import TableMapping

UNANSWERED = "Nothing was saved. First answer the question about how to read the file."


class MappingAnswer(Struct, frozen=True):
    label: str
    # What it adds to the mapping. A page offers it as a button, and a command as its options.
    choice: TableMapping


class MappingQuestion(Struct, frozen=True):
    """Something that would be wrong to guess. Nothing is saved while one is open."""

    # The choice that settles it: a field of `TableMapping`, or one of a reader's own.
    about: str
    text: str
    # The likeliest first. Without any, the choice has to be made by hand.
    answers: tuple[MappingAnswer, ...] = ()
