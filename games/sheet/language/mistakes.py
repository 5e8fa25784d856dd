"""What is wrong with a sheet, and where."""

from dataclasses import dataclass

from games.sheet.language.formulas import Span


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell of a card list that holds sentences or a formula."""

    list_name: str
    card_key: str
    card_name: str
    column: str

    def __str__(self) -> str:
        return f"{self.column} of “{self.card_name}” in {self.list_name}"


@dataclass(frozen=True, slots=True)
class Mistake:
    # Whole sentences in plain words, with the likely fix.
    message: str
    span: Span
    # None if it is in the sheet itself.
    cell: Cell | None = None
    # What to put in place of the span, if one change is likely to be right.
    fix: str | None = None

    def __str__(self) -> str:
        line = self.span.line
        return f"{f'{self.cell}, line' if self.cell else 'Line'} {line}: {self.message}"
