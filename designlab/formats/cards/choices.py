"""What the designer can decide instead of the reader. None always means: guess."""

from typing import Literal

from msgspec import Struct

NO_HEADER = -1
NO_COLUMN = ""


class SheetChoices(Struct, frozen=True, omit_defaults=True):
    header_row: int | None = None
    # A column is given by its header, its letter or its number.
    name_column: str | None = None
    quantity_column: str | None = None
    # The copies to assume where a quantity is not a whole number.
    unclear_quantity: int | None = None
    # Whether a doubtful row is a card, by its text, which outlasts its row number.
    is_card: dict[str, bool] = {}


class Choices(Struct, frozen=True, omit_defaults=True):
    sheets: tuple[str, ...] | None = None
    by_sheet: dict[str, SheetChoices] = {}
    # For sheets that `by_sheet` does not name.
    otherwise: SheetChoices = SheetChoices()

    def of(self, sheet: str) -> SheetChoices:
        return self.by_sheet.get(sheet, self.otherwise)


class OpenChoice(Struct, frozen=True):
    """Something that would be wrong to guess. `about` is the choice that answers it."""

    about: Literal["sheets", "name_column", "quantity_column", "unclear_quantity"]
    text: str
